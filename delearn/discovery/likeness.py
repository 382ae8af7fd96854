"""Words that are used alike lend each other evidence: "avert" gains from "avoid" and "prevent"."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus.arrays import Array
from delearn.discovery.usage import Usage

SHORTLIST = 800
FEATURES = 1000
WINDOWS = ((1, 1), (1, 4), (-1, 1), (-1, 2))
"""Where a word's neighbours are counted: a direction and a number of words."""
BEGINNINGS = (2, 5)
"""Words that share this many first letters may share a negative prefix, or a stem."""
BEGINNING_LIKENESS = 0.1
NOISE = 3
GAIN = 2


class Likeness:
    def __init__(self, usage: Usage, seeds: Sequence[int]) -> None:
        self.usage = usage
        lemmas = usage.units.lemmas
        frequencies = lemmas.frequencies.copy()
        frequencies[lemmas.of[list(seeds)]] = 0  # the scores hold that evidence already
        common = np.argsort(-frequencies, kind="stable")[: min(FEATURES, np.count_nonzero(frequencies))]
        columns = np.full(len(lemmas), len(common))
        columns[common] = np.arange(len(common))
        self._columns = columns[lemmas.of]
        self._shares = frequencies[common] / frequencies.sum()
        self._vectors: dict[int, Array] = {}

    def describe(self, units: Array) -> Array:
        """Unit vectors of positive pointwise mutual information with the commonest lemmas."""
        width = len(self._shares) + 1
        owners, positions = self.usage.occurrences(units)
        blocks = []
        for step, count in WINDOWS:
            words = self.usage.neighbours(positions, step, count)
            cells = (owners * width + self._columns[words])[words > 0]
            seen = np.bincount(cells, minlength=len(units) * width).reshape(-1, width)
            expected = seen.sum(axis=1, keepdims=True) * self._shares
            blocks.append(np.maximum(np.log((seen[:, :-1] + 0.5) / (expected + 0.5)), 0))
        vectors = np.hstack(blocks)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)

    def _between(self, units: Array) -> Array:
        if new := [unit for unit in units.tolist() if unit not in self._vectors]:
            self._vectors.update(zip(new, self.describe(np.array(new)), strict=True))
        vectors = np.array([self._vectors[unit] for unit in units.tolist()])
        likeness = vectors @ vectors.T
        words = self.usage.index.spell(self.usage.units.heads[units])
        for letters in BEGINNINGS:
            kinds = np.unique([word[:letters] for word in words], return_inverse=True)[1]
            likeness += BEGINNING_LIKENESS * (kinds[:, None] == kinds)
        return likeness

    def support(self, units: Array, scores: Array) -> Array:
        """A factor for each score: above 1 if the words that are most like this one score well.

        It comes from kernel ridge regression on the shortlist, in which each word is predicted from the
        others alone. Words past the shortlist get the least factor, and so stay below it.
        """
        best = np.argsort(-scores, kind="stable")[:SHORTLIST]
        logs = np.log(scores[best])
        merit = np.maximum(logs - logs[len(logs) // 3], 0)  # differences among poor scores are noise
        merit -= merit.mean()
        precision = np.linalg.inv(self._between(units[best]) + NOISE * np.eye(len(best)))
        predicted = merit - precision @ merit / np.diag(precision)
        support = np.full(len(scores), predicted.min())
        support[best] = predicted
        return np.exp(GAIN * support)
