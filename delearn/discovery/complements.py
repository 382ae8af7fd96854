"""Complement clauses that the spelling puts behind a comma: "Wir verhindern, dass …"."""

from itertools import product

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.discovery.function_words import function_words_of, places_in
from delearn.syntax import grammar_of


def _close_with_an_infinitive(index: Index, ends: Array) -> Array:
    """As in "zu helfen" and "mitzuhelfen"."""
    grammar = grammar_of(index.profile.code)
    is_infixed = np.zeros(len(index.frequencies), dtype=bool)
    for particle, marker in product(grammar.particles, grammar.infinitives):
        is_infixed[index.starting_with(particle + marker)] = True
    is_marker = places_in(grammar.infinitives, index) > 0
    return is_marker[index.tokens[ends - 2]] | is_infixed[index.tokens[ends - 1]]


def domain_ends(index: Index) -> Array:
    """The ends of the clauses that no complement follows. An operator can reach as far as the next one."""
    listed, ends = function_words_of(index.profile.code), index.clause_ends
    if not listed.complement_openers:
        return ends
    starts = ends[:-1] + 1
    is_complement = places_in(listed.complement_openers, index)[index.tokens[starts]] > 0
    if listed.adjunct_openers:
        is_adjunct = places_in(listed.adjunct_openers, index)[index.tokens[starts]] > 0
        is_complement |= _close_with_an_infinitive(index, ends[1:]) & ~is_adjunct
    is_complement[np.searchsorted(starts, index.sentence_starts[1:-1])] = False
    return ends[np.append(~is_complement, True)]
