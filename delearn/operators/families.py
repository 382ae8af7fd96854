"""Whether two terms are forms of one word, as far as their spelling and a lemmatiser can tell."""

import unicodedata
from collections.abc import Sequence
from itertools import chain

from delearn.corpus import Profile
from delearn.corpus.terms import JOINT
from delearn.operators.record import Operator
from delearn.syntax import Grammar, grammar_of


def root(word: str, profile: Profile) -> str:
    """The lemma of the lemma, and so on: a lemmatiser takes "afectate" only as far as "afectat"."""
    lemmas = [word]
    while (lemma := profile.lemma(lemmas[-1])) not in lemmas:
        lemmas.append(lemma)
    return min(lemmas[lemmas.index(lemma) :])


def family_keys(operator: Operator | str, profile: Profile) -> frozenset[str]:
    """Two operators are of one family if they share a key. A particle parts families; a marker does not."""
    operator = Operator(operator) if isinstance(operator, str) else operator
    grammar, keys = grammar_of(profile.code), set()
    markers = (*grammar.markers, *profile.normalise(operator.marker).split())
    for text in filter(None, (operator.citation, operator.word)):
        *before, last = (profile.normalise(piece).split() for piece in JOINT.split(text)[::2])
        words, particle = [*chain(*before), *last], profile.normalise(operator.particle)
        # German "auf" is a particle in "hört … auf", and a marker in "verzichten auf".
        if before and last and last[0] in grammar.particles and not operator.marker:
            particle = last[0]
        words = _bare(words, grammar, markers)
        if len(words) == 2 and words[1] in (particle, *grammar.particles):
            particle = words.pop()
        keys.add(_key(words, particle, grammar, profile))
    return frozenset(keys - {""})


def _bare(words: list[str], grammar: Grammar, markers: Sequence[str]) -> list[str]:
    """The words without a reflexive, the sign of the infinitive, or markers at the end."""
    words = [word for word in words if word not in grammar.reflexives] or words
    if len(words) > 1 and words[0] in grammar.infinitives:
        words = words[1:]
    while len(words) > 1 and words[-1] in markers:
        words = words[:-1]
    return words


def _key(words: list[str], particle: str, grammar: Grammar, profile: Profile) -> str:
    head = " ".join(root(word, profile) for word in words)
    if particle and not (grammar.joins_particles and head.startswith(particle)):
        head = grammar.cite(head, particle)
    if profile.often_unaccented:
        return "".join(sign for sign in unicodedata.normalize("NFD", head) if not unicodedata.combining(sign))
    return head
