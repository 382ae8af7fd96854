"""Which sentences give contexts, and the contexts of Danescu-Niculescu-Mizil and Lee (2010)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, distinct, packed, ranges, run_starts, unpacked


@dataclass(frozen=True)
class Occurrences:
    """Where some words or phrases start and end."""

    starts: Array
    ends: Array

    def __getitem__(self, chosen: Array) -> "Occurrences":
        return Occurrences(self.starts[chosen], self.ends[chosen])

    def __len__(self) -> int:
        return len(self.starts)


def locate(index: Index, terms: Iterable[str]) -> Occurrences:
    """Every occurrence of any of these terms, in corpus order."""
    phrases = sorted({index.numbers(term) for term in terms})
    found = [index.find(phrase) for phrase in phrases]
    starts = np.concatenate([np.empty(0, np.int64), *found])
    lengths = np.repeat(np.array(list(map(len, phrases)), np.int64), list(map(len, found)))
    return Occurrences(starts, starts + lengths)[np.argsort(starts, kind="stable")]


def single_words(index: Index, terms: Iterable[str]) -> list[int]:
    """The numbers of those terms that are one word."""
    return [numbers[0] for numbers in map(index.numbers, terms) if len(numbers) == 1]


@dataclass(frozen=True)
class Contexts:
    """Sets of words, as pairs of a context's number and a word's."""

    count: int
    owners: Array
    words: Array


class Statements:
    """The sentences that give contexts: no question, and no known operator to explain a clue."""

    def __init__(self, index: Index, known: Iterable[str], *, repeats: bool = True) -> None:
        self.index = index
        self.known = locate(index, known)
        self.usable = ~(index.questions if repeats else index.questions | index.repeats)
        self.usable[index.sentences_at(self.known.starts)] = False

    def locate(self, terms: Iterable[str]) -> Occurrences:
        found = locate(self.index, terms)
        return found[self.usable[self.index.sentences_at(found.starts)]]

    def left_of(self, terms: Iterable[str]) -> Contexts:
        """For each clause that holds a term, the words left of its last one."""
        positions = self.locate(terms).starts[::-1]
        starts, _ = self.index.clauses_at(positions)
        last = run_starts(starts)
        return self._contexts(starts[last], positions[last])

    def right_of(self, terms: Iterable[str]) -> Contexts:
        """For each clause that holds a term, the words right of its first one."""
        found = self.locate(terms)
        _, ends = self.index.clauses_at(found.starts)
        first = run_starts(ends)
        return self._contexts(found.ends[first], ends[first])

    def _contexts(self, starts: Array, ends: Array) -> Contexts:
        filled = ends > starts
        starts, lengths = starts[filled], (ends - starts)[filled]
        owners = np.repeat(np.arange(len(starts)), lengths)
        pairs = distinct(packed(owners, self.index.tokens[ranges(starts, lengths)]))
        return Contexts(len(starts), *unpacked(pairs))
