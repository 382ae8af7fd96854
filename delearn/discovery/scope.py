"""Where an operator stands in relation to the clue that it licenses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, ranges
from delearn.discovery.complements import domain_ends
from delearn.discovery.contexts import Occurrences, Statements, locate

REACH = 12
NEARNESS = np.exp(-np.arange(REACH) / REACH)
"""The weight of a word by how many words stand between it and the clue."""
ROOM = np.concatenate(([0], np.cumsum(NEARNESS)))


@dataclass(frozen=True)
class WordOrder:
    before: float
    """How much a word before the clue counts."""
    after: tuple[float, ...]
    """How much a word after it counts, by how many more words follow. The last stands for the rest."""


HEAD_INITIAL = WordOrder(1, (0,))
VERB_FINAL = WordOrder(1, (0.5, 0.25, 0))
HEAD_FINAL = WordOrder(0.25, (1,))


@dataclass(frozen=True)
class Links:
    """Pairs of a clue's occurrence and the position of a word that may license it, with their weights."""

    owners: Array
    positions: Array
    weights: Array


@dataclass(frozen=True)
class Scope:
    index: Index
    order: WordOrder
    domain_ends: Array
    """The ends of the clauses that no complement clause follows. An operator reaches as far as the next."""

    @classmethod
    def of(cls, statements: Statements, seeds: Iterable[str]) -> "Scope":
        """The known operators show whether a language puts its operators after their clues."""
        index = statements.index
        found = locate(index, seeds)
        starts, ends = index.clauses_at(found.starts)
        bounds = np.searchsorted(statements.known.starts, [starts, found.starts, found.ends, ends])
        before, _, after = np.count_nonzero(np.diff(bounds, axis=0), axis=1) + 1
        usual = VERB_FINAL if index.profile.verb_final else HEAD_INITIAL
        return cls(index, HEAD_FINAL if after > 2 * before else usual, domain_ends(index))

    def links(self, clues: Occurrences) -> Links:
        _, ends = self.index.clauses_at(clues.starts)
        domains = np.searchsorted(self.domain_ends, clues.starts.astype(np.uint32))
        starts = np.where(domains > 0, self.domain_ends[domains - 1].astype(np.int64) + 1, 0)
        owners, gaps = _spread(np.minimum(clues.starts - starts, REACH))
        positions = clues.starts[owners] - 1 - gaps
        before = owners, positions, self.order.before * NEARNESS[gaps] * (self.index.tokens[positions] > 0)
        owners, gaps = _spread(np.minimum(ends - clues.ends, REACH * any(self.order.after)))
        positions = clues.ends[owners] + gaps
        # The very next word is the noun of "any doubt", and no operator.
        weights = NEARNESS[gaps] * self._after(ends[owners] - positions - 1) * (gaps > 0)
        after = owners, positions, weights
        owners, positions, weights = map(np.concatenate, zip(before, after, strict=True))
        return Links(owners[weights > 0], positions[weights > 0], weights[weights > 0])

    def exposure(self, positions: Array) -> Array:
        """The room that the word at each position has for clues: the nearness of all that it could reach."""
        ends = self.domain_ends[np.searchsorted(self.domain_ends, positions.astype(np.uint32))]
        room = ROOM.take(ends - positions - 1, mode="clip")
        if any(self.order.after):
            starts, ends = self.index.clauses_at(positions)
            behind = ROOM[np.clip(positions - starts, 1, REACH)] - ROOM[1]
            room += self._after(ends - positions - 1) * behind
        return room

    def coverage(self, operators: Occurrences) -> float:
        """About what share of all words these operators reach."""
        starts, ends = self.index.clauses_at(operators.starts)
        following = ends - operators.ends
        preceding = (operators.starts - starts)[self._after(following) > 0]
        return float(np.minimum(np.concatenate((following, preceding)), REACH).sum() / self.index.word_count)

    def _after(self, following: Array) -> Array:
        return np.take(self.order.after, following, mode="clip")


def _spread(lengths: Array) -> tuple[Array, Array]:
    """For rows of these lengths, each item's row and its place in the row."""
    return np.repeat(np.arange(len(lengths)), lengths), ranges(np.zeros_like(lengths), lengths)
