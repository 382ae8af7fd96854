"""A language's words for "any" and for plain negation, from its corpus alone."""

from dataclasses import dataclass
from heapq import nlargest
from typing import Literal

import numpy as np

from delearn.corpus import Example, Index
from delearn.discovery.teacher import familiarity
from delearn.encoder import Encoder, open_encoder
from delearn.errors import InputError
from delearn.seeds.licensing import Licensing
from delearn.seeds.meanings import Meanings, spread

TOP = 8
VOCABULARY = 6000
MIN_FAMILIARITY = 0.5
COMMONEST = 60
NEAREST = 30
SIEVES = ((6, 0.04), (32, 0.15))
"""How many of a word's uses are read, and how much they must negate. A few rule most words out."""
MIN_LIKENESS = 0.33
LIFT_WEIGHT = 0.1
MAX_LIFT = 4
SENTENCES = 3
NATIVE_WORDS = 30
NATIVE_SAMPLE = 100
NATIVE_WINDOW = np.array([-4, -3, -2, -1, 1, 2, 3, 4])


@dataclass(frozen=True)
class Suggestion:
    kind: Literal["any", "negation"]
    word: str
    count: int
    sentences: list[Example]


def _commonest(index: Index) -> list[str]:
    numbers = np.argsort(-index.frequencies[1:], kind="stable")[:VOCABULARY] + 1
    return [word for word in index.spell(numbers) if any(map(str.isalpha, word))]


def _native(index: Index, words: list[str], commonest: list[str]) -> list[str]:
    """Leave out the words of quotations in another language: the corpus's commonest are scarce near them."""
    marks = [index.number(word) for word in commonest[:NATIVE_WORDS]]
    usual = index.frequencies[marks].sum() / index.word_count

    def is_native(word: str) -> bool:
        near = index.tokens.take(spread(index, word, NATIVE_SAMPLE)[:, None] + NATIVE_WINDOW, mode="clip")
        return bool(np.isin(near, marks).sum() >= usual / 2 * np.count_nonzero(near))

    return list(filter(is_native, words))


def _negations(index: Index, meanings: Meanings, commonest: list[str]) -> list[str]:
    """Many words negate, and the plainest are the commonest."""
    tried = {*commonest[:COMMONEST], *nlargest(NEAREST, commonest, key=meanings.like_not.__getitem__)}
    words = _native(index, [word for word in commonest if word in tried], commonest)
    for uses, least in SIEVES:
        words = [word for word, move in meanings.negating(words, uses).items() if move >= least]
    return words


def _indefinites(index: Index, meanings: Meanings, commonest: list[str], negations: list[str]) -> list[str]:
    """Of words that are about as like "any", those that negation and questions attract come first."""
    licensing, likeness = Licensing(index, negations), meanings.like_any

    def score(word: str) -> float:
        return likeness[word] + LIFT_WEIGHT * float(np.log(np.clip(licensing.lift(word) or 1, 1, MAX_LIFT)))

    near = [word for word in nlargest(NEAREST, commonest, key=likeness.__getitem__) if word not in negations]
    alike = [word for word in near if likeness[word] >= MIN_LIKENESS]
    return sorted(_native(index, alike, commonest), key=score, reverse=True)


def suggest_seeds(index: Index, top: int = TOP, encoder: Encoder | None = None) -> list[Suggestion]:
    """Up to `top` words for "any", and then as many negations, each best first. No profile is consulted."""
    encoder, commonest = encoder or open_encoder(), _commonest(index)
    if not commonest or familiarity(index, commonest, encoder) < MIN_FAMILIARITY:
        raise InputError(
            f"Cannot tell which words mean “any” or “not”: the encoder {encoder.name} does not know this "
            "language, or the corpus is too small. Ask a speaker for them."
        )
    meanings = Meanings(index, encoder, commonest)
    negations = _negations(index, meanings, commonest)
    indefinites = _indefinites(index, meanings, commonest, negations[:3])

    def described(kind: Literal["any", "negation"], words: list[str]) -> list[Suggestion]:
        return [
            Suggestion(kind, word, index.frequency(word), index.examples(word, SENTENCES))
            for word in words[:top]
        ]

    return described("any", indefinites) + described("negation", negations)
