"""How each unit is used, from a sample of its occurrences: its room for clues, and its neighbours."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from delearn.corpus.arrays import Array
from delearn.discovery.contexts import Statements
from delearn.discovery.scope import Scope
from delearn.discovery.units import Units

SAMPLE = 1000
HASHES = 2**16 - 1
BATCH_SENTENCES = 20_000
THREADS = 4


class Usage:
    """Up to about SAMPLE occurrences of each unit. A sentence's own words decide whether it is drawn."""

    def __init__(self, statements: Statements, units: Units, scope: Scope) -> None:
        self.index = index = statements.index
        self.units = units
        self.scope = scope
        quotas = np.ceil(HASHES * SAMPLE / np.maximum(units.frequencies, SAMPLE)).astype(np.uint16)
        quotas[0] = 0
        hashes = np.where(statements.usable, np.minimum(index.sentence_hashes, HASHES - 1), HASHES)

        def draw(first: int) -> tuple[Array, Array, Array]:
            bounds = index.sentence_starts[first : first + BATCH_SENTENCES + 1]
            owners = units.between(bounds[0], bounds[-1])
            token_hashes = np.repeat(hashes[first : first + BATCH_SENTENCES], np.diff(bounds))
            drawn = np.flatnonzero(token_hashes < quotas.take(owners))
            positions = drawn + int(bounds[0])
            return positions.astype(np.uint32), owners[drawn], scope.exposure(positions)

        counts, exposure = np.zeros((2, len(units)))
        self._batches = []
        with ThreadPoolExecutor(THREADS) as pool:
            for positions, owners, room in pool.map(draw, range(0, len(hashes), BATCH_SENTENCES)):
                np.add.at(counts, owners, 1.0)
                np.add.at(exposure, owners, room)
                self._batches.append((positions, owners))
        scale = HASHES / np.maximum(quotas, 1)
        self.words = max(float(np.sum(counts * scale)), 1)
        """How many words the usable sentences hold."""
        self.exposure = exposure * scale
        """Each unit's room for clues in the usable sentences."""

    def occurrences(self, units: Array) -> tuple[Array, Array]:
        """For each drawn occurrence of these units: its unit's place among them, and its position."""
        places = np.full(len(self.units), -1)
        places[units] = np.arange(len(units))
        wanted = places >= 0
        found = []
        for positions, owners in self._batches:
            chosen = np.flatnonzero(wanted.take(owners))
            found.append((places[owners[chosen]], positions[chosen]))
        owners, positions = np.hstack(found)
        return owners, positions

    def neighbours(self, positions: Array, step: int, count: int) -> Array:
        """For each position, a column of the words after it (step 1) or before (-1); 0 past its clause."""
        words = self.index.tokens.take(positions + step * np.arange(1, count + 1)[:, None], mode="wrap")
        return words * np.logical_and.accumulate(words > 0)
