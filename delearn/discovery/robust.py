"""The default method: words compete for each clue, and are ranked by a lower bound on their rate."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus import Index
from delearn.discovery.contexts import Statements, single_words
from delearn.discovery.results import Candidate
from delearn.discovery.settings import Settings

KERNEL = np.exp(-np.arange(12) / 6)
PRIOR = 0.3


class Robust:
    stops_when_nothing_is_learned = True

    def __init__(self, index: Index, settings: Settings) -> None:
        self.index = index
        self.settings = settings
        self.statements = Statements(index, settings.known or ())
        self.statements.usable &= ~index.repeats

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        from scipy.special import gammaincinv

        index, size = self.index, len(self.index.frequencies)
        places = self.statements.locate(clues).starts
        window = index.tokens.take(places[:, None] - np.arange(1, 13), mode="wrap")
        owners, distances = np.nonzero(np.logical_and.accumulate(window > 0, axis=1))
        if not len(owners):
            return []
        words, kernel = window[owners, distances], KERNEL[distances]
        exposure = index.frequencies * KERNEL.sum() / 2
        mean = len(places) / exposure.sum()
        rates = np.full(size, mean)
        for _ in range(30):
            parts = kernel * rates[words]
            credit = np.bincount(words, parts / (mean + np.bincount(owners, parts))[owners], size)
            rates = (credit + PRIOR) / (exposure + PRIOR / mean)
        hits = np.bincount(words, minlength=size)
        hits[single_words(index, clues)] = 0
        enough = (hits >= (self.settings.min_contexts or 1)) & (
            index.frequencies >= (self.settings.min_frequency or 0)
        )
        found = np.flatnonzero(enough)
        scores = gammaincinv(credit[found] + PRIOR, 0.1) / (exposure[found] * mean + PRIOR)
        order = np.argsort(-scores, kind="stable")[: self.settings.depth]
        return [
            Candidate(word, float(score), int(hits[n]), int(index.frequencies[n]), (word,))
            for word, score, n in zip(index.spell(found[order]), scores[order], found[order], strict=True)
            if word[0].isalpha()
        ]

    def learn(self, operators: Sequence[str], clues: Sequence[str]) -> list[str]:
        return []
