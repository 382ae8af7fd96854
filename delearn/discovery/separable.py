"""Separable verbs, found without a parser: "lehnt … ab" is a form of the verb that also has "abgelehnt"."""

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, ranges, run_starts, totals_by
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.contexts import locate
from delearn.discovery.function_words import function_words_of, places_in
from delearn.syntax import Grammar, grammar_of

REACH = 30


def _joined_verbs(index: Index, lemmas: Lemmas, grammar: Grammar) -> dict[int, int]:
    """For a plain verb's lemma and a particle, as one key, the lemma of the verb that they make."""
    numbers = {word: n for n, word in enumerate(index.spell(np.arange(1, len(index.frequencies))), 1)}
    joined = {}
    for place, particle in enumerate(grammar.particles, 1):
        infixed = [index.starting_with(particle + infix) for infix in grammar.particle_infixes]
        words = index.starting_with(particle)
        words = words[np.isin(lemmas.of[words], lemmas.of[np.concatenate(infixed)])]
        # The commonest comes last, and so decides where the lemmatiser has split a verb.
        words = words[np.argsort(lemmas.frequencies[lemmas.of[words]], kind="stable")]
        for word, lemma in zip(index.spell(words), lemmas.of[words].tolist(), strict=True):
            plain = word.removeprefix(particle)
            if plain in numbers:
                joined[int(lemmas.of[numbers[plain]]) << 8 | place] = lemma
    return joined


def separated_verbs(index: Index, lemmas: Lemmas) -> tuple[Array, Array]:
    """Where verbs have parted from their particles, as `phrases.by_form` takes it, and each one's lemma."""
    grammar = grammar_of(index.profile.code)
    joined = _joined_verbs(index, lemmas, grammar) if grammar.joins_particles else {}
    if not joined:
        return np.empty((0, 3), np.int64), np.empty(0, np.int64)
    keys, verbs = np.array(sorted(joined.items())).T
    particle_of = places_in(grammar.particles, index)
    coordinators = locate(index, function_words_of(index.profile.code).coordinators).starts
    lasts = np.concatenate((index.clause_ends, coordinators)) - 1
    particles = np.sort(lasts[particle_of[index.tokens[lasts]] > 0])

    # A relative clause may stand between the two, so the search passes commas.
    lengths = np.minimum(particles - index.sentence_starts[index.sentences_at(particles)], REACH)
    heads, particles = ranges(particles - lengths, lengths), np.repeat(particles, lengths)
    pairs = lemmas.of[index.tokens[heads]].astype(np.int64) << 8 | particle_of[index.tokens[particles]]
    places = np.searchsorted(keys[:-1], pairs)
    fits = keys[places] == pairs
    heads, particles, pairs, verbs = heads[fits], particles[fits], pairs[fits], verbs[places[fits]]

    # Where several words could take a particle, it goes to the one that most often does.
    habit = totals_by(pairs) / lemmas.frequencies[pairs >> 8]
    best = np.lexsort((-heads, -habit, particles))
    best = best[run_starts(particles[best])]
    best = best[np.unique(heads[best], return_index=True)[1]]
    return np.column_stack((heads, heads, particles))[best], verbs[best]
