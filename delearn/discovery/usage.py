"""How each lemma is used, from a sample of its occurrences: its room for clues, and its neighbours."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from delearn.corpus.arrays import Array
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.contexts import Statements
from delearn.discovery.scope import Scope

SAMPLE = 1000
LOTS = 2**16 - 1
BATCH_SENTENCES = 20_000
THREADS = 4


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

        def draw(first: int) -> tuple[Array, Array, Array]:
            bounds = index.sentence_starts[first : first + BATCH_SENTENCES + 1]
            tokens = index.tokens[bounds[0] : bounds[-1]]
            token_lots = np.repeat(lots[first : first + BATCH_SENTENCES], np.diff(bounds))
            drawn = np.flatnonzero(token_lots < word_quotas.take(tokens))
            positions = drawn + int(bounds[0])
            return positions.astype(np.uint32), lemmas.of.take(tokens[drawn]), scope.exposure(positions)

        counts, exposure = np.zeros((2, len(lemmas)))
        self._batches = []
        with ThreadPoolExecutor(THREADS) as pool:
            for positions, owners, room in pool.map(draw, range(0, len(lots), BATCH_SENTENCES)):
                np.add.at(counts, owners, 1.0)
                np.add.at(exposure, owners, room)
                self._batches.append((positions, owners))
        scale = LOTS / np.maximum(quotas, 1)
        self.words = max(float(np.sum(counts * scale)), 1)
        """How many words the usable sentences hold."""
        self.exposure = exposure * scale
        """Each lemma's room for clues in the usable sentences."""

    def occurrences(self, lemmas: Array) -> tuple[Array, Array]:
        """For each drawn occurrence of these lemmas: its lemma's place among them, and its position."""
        places = np.full(len(self.lemmas), -1)
        places[lemmas] = np.arange(len(lemmas))
        wanted = places >= 0
        found = [positions[wanted.take(owners)] for positions, owners in self._batches]
        positions = np.concatenate(found, dtype=np.int64)
        return places[self.lemmas.of[self.index.tokens[positions]]], positions

    def neighbours(self, positions: Array, step: int, count: int) -> Array:
        """For each position, a column of the words after it (step 1) or before (-1); 0 past its clause."""
        words = self.index.tokens.take(positions + step * np.arange(1, count + 1)[:, None], mode="wrap")
        return words * np.logical_and.accumulate(words > 0)
