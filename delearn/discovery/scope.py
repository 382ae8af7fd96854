"""Where an operator stands in relation to the clue that it licenses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, ranges
from delearn.discovery.contexts import Occurrences, Statements, locate

REACH = 12
NEARNESS = np.exp(-np.arange(REACH) / REACH)
"""The weight of a word by how many words stand between it and the clue."""
LATENESS = np.array([0.5, 0.25])
"""The weight of a word after the clue by how many words follow it in the clause."""
LEAST_BEFORE = 0.25


@dataclass(frozen=True)
class Links:
    """Pairs of a clue's occurrence and the position of a word that may license it, with their weights."""

    owners: Array
    positions: Array
    weights: Array


@dataclass(frozen=True)
class Scope:
    """An operator comes before its clue or, where verbs come last, closes the clue's clause."""

    index: Index
    before: float
    """How much a word before the clue counts: less than 1 in a head-final language."""
    closing: bool
    """Whether the words that close the clause count too."""

    @classmethod
    def of(cls, statements: Statements, seeds: Iterable[str]) -> "Scope":
        """The known operators show which side of the seeds a language puts its operators on."""
        index = statements.index
        found = locate(index, seeds)
        starts, ends = index.clauses_at(found.starts)
        bounds = np.searchsorted(statements.known.starts, [starts, found.starts, found.ends, ends])
        before, _, after = np.count_nonzero(np.diff(bounds, axis=0), axis=1) + 1
        if after > 2 * before:
            return cls(index, max(float(before / after), LEAST_BEFORE), closing=True)
        return cls(index, 1.0, closing=index.profile.verb_final)

    def links(self, clues: Occurrences) -> Links:
        starts, ends = self.index.clauses_at(clues.starts)
        owners, gaps = _spread(np.minimum(clues.starts - starts, REACH))
        before = owners, clues.starts[owners] - 1 - gaps, self.before * NEARNESS[gaps]
        if not self.closing:
            return Links(*before)
        owners, following = _spread(np.minimum(ends - clues.ends, len(LATENESS)))
        positions = ends[owners] - 1 - following
        gaps = positions - clues.ends[owners]
        near = (gaps > 0) & (gaps < REACH)  # the very next word is the noun of "any doubt", not an operator
        after = owners[near], positions[near], NEARNESS[gaps[near]] * LATENESS[following[near]]
        return Links(*map(np.concatenate, zip(before, after, strict=True)))

    def coverage(self, operators: Occurrences) -> float:
        """About what share of all words are within reach of these operators."""
        starts, ends = self.index.clauses_at(operators.starts)
        reached = np.minimum(ends - operators.ends, REACH).sum()
        if self.closing:
            closes = ends - operators.starts <= len(LATENESS)
            reached += np.minimum(operators.starts - starts, REACH)[closes].sum()
        return float(reached / self.index.word_count)

    def exposure(self, positions: Array) -> Array:
        """For the word at each position, the weight of its links if every other word were a clue."""
        starts, ends = self.index.clauses_at(positions)
        following = np.minimum(ends - positions - 1, REACH)
        total = np.concatenate(([0], np.cumsum(NEARNESS)))
        exposure = self.before * total[following]
        if self.closing:
            lateness = np.pad(LATENESS, (0, REACH))[following]
            exposure += lateness * (total[np.clip(positions - starts, 1, REACH)] - total[1])
        return exposure


def _spread(lengths: Array) -> tuple[Array, Array]:
    """For rows of these lengths, each item's row and its place in the row."""
    return np.repeat(np.arange(len(lengths)), lengths), ranges(np.zeros_like(lengths), lengths)
