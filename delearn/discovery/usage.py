"""How each lemma is used, from a sample of its occurrences: its room for clues, and its neighbours."""

from itertools import pairwise

import numpy as np

from delearn.corpus.arrays import Array, offsets, ranges, stable_order
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.contexts import Statements
from delearn.discovery.scope import Scope

SAMPLE = 1000
LOTS = 2**16 - 1
BATCH_SENTENCES = 20_000


class Usage:
    """Up to about SAMPLE occurrences of each lemma. A sentence's own words decide whether it is drawn."""

    def __init__(self, statements: Statements, lemmas: Lemmas, scope: Scope) -> None:
        self.index = index = statements.index
        self.lemmas = lemmas
        self.scope = scope
        quotas = np.ceil(LOTS * SAMPLE / np.maximum(lemmas.frequencies, SAMPLE)).astype(np.uint16)
        quotas[0] = 0
        word_quotas = quotas[lemmas.of]
        lots = np.where(statements.usable, np.minimum(index.lots, LOTS - 1), LOTS)
        places, exposures = [], []
        for first, last in pairwise([*range(0, len(lots), BATCH_SENTENCES), len(lots)]):
            bounds = index.sentence_starts[first : last + 1]
            tokens = index.tokens[bounds[0] : bounds[-1]]
            drawn = np.flatnonzero(np.repeat(lots[first:last], np.diff(bounds)) < word_quotas.take(tokens))
            positions = drawn + int(bounds[0])
            places.append(positions.astype(np.uint32))
            exposures.append(scope.exposure(positions))
        positions = np.concatenate(places)
        owners = lemmas.of.take(index.tokens.take(positions))
        scale = LOTS / np.maximum(quotas, 1)
        self._counts = np.bincount(owners, minlength=len(lemmas))
        self.words = max(float(np.sum(self._counts * scale)), 1)
        """How many words the usable sentences hold."""
        self.exposure = np.bincount(owners, np.concatenate(exposures), len(lemmas)) * scale
        """Each lemma's room for clues in the usable sentences."""
        self._positions = positions[stable_order(owners)]
        self._starts = offsets(self._counts)

    def neighbours(self, lemmas: Array, step: int, count: int) -> tuple[Array, Array]:
        """For each drawn occurrence of these lemmas: its place among them, and a column of `count` words.

        Those are the words after it (step 1) or before it (step -1), nearest first, with 0 past the clause.
        """
        positions = self._positions[ranges(self._starts[lemmas], self._counts[lemmas])].astype(np.int64)
        words = self.index.tokens.take(positions + step * np.arange(1, count + 1)[:, None], mode="wrap")
        words *= np.logical_and.accumulate(words > 0)
        return np.repeat(np.arange(len(lemmas)), self._counts[lemmas]), words
