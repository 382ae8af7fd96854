"""Key word in context: every occurrence of a term, in corpus order, read a page at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from delearn.corpus import terms
from delearn.corpus.arrays import Array, distinct, ranges
from delearn.corpus.concordance import Spans
from delearn.corpus.index import Index
from delearn.corpus.lemmas import Lemmas
from delearn.corpus.lookup import Lookup
from delearn.errors import InputError

OR = "|"
MAX_TERMS = 200
MAX_TERM_CHARACTERS = 100


@dataclass(frozen=True)
class Line:
    sentence: int
    text: str
    term: Spans
    """The parts of this one occurrence. Another in the same sentence has a line of its own."""
    clue: Spans


class AllForms(Lookup):
    """An index in which a word finds every form of its lemma."""

    def __init__(self, index: Index) -> None:
        super().__init__(index.reading, index._maps)
        self.lemmas = Lemmas(index).of

    def forms(self, number: int) -> list[int]:
        if not self.word(number)[0].isalpha():  # numerals all share one lemma
            return [number]
        return np.flatnonzero(self.lemmas == self.lemmas[number]).tolist()

    def find(self, phrase: Sequence[int]) -> Array:
        return self.find_any(list(map(self.forms, phrase)))


class Matches:
    """The occurrences of several terms. Where two start at one word, the longer counts."""

    def __init__(self, index: Lookup, typed: Iterable[str]) -> None:
        wanted = dict.fromkeys(each.strip() for term in typed for each in term.split(OR))
        if len(wanted) > MAX_TERMS or any(len(term) > MAX_TERM_CHARACTERS for term in wanted):
            raise InputError(f"Give at most {MAX_TERMS} terms, of {MAX_TERM_CHARACTERS} characters each.")
        found = {term: terms.occurrences(index, term) for term in wanted if term}
        self.absent = [term for term, rows in found.items() if not len(rows)]
        self.tables = sorted(found.values(), key=lambda rows: -rows.shape[1])
        starts = [np.ascontiguousarray(rows[:, 0]) for rows in self.tables]
        self._starts_by_table = starts
        self.starts = starts[0] if len(starts) == 1 else distinct(np.concatenate([np.empty(0, int), *starts]))

    def between(self, start: int, end: int) -> list[list[int]]:
        """The positions of each occurrence that starts in this range."""
        return [
            row
            for rows, starts in zip(self.tables, self._starts_by_table, strict=True)
            for row in rows[starts.searchsorted(start) : starts.searchsorted(end)].tolist()
        ]


def _share_a_sentence(index: Lookup, positions: Array, others: Array) -> Array:
    """Which positions are in a sentence with one of the others. The shorter list does the searching."""
    if len(positions) <= len(others):
        sentences = index.sentences_at(positions)
        starts, ends = (others.searchsorted(index.sentence_starts[sentences + step]) for step in (0, 1))
        return starts < ends
    sentences = distinct(index.sentences_at(others))
    starts, ends = (positions.searchsorted(index.sentence_starts[sentences + step]) for step in (0, 1))
    shares = np.zeros(len(positions), bool)
    shares[ranges(starts, ends - starts)] = True
    return shares


class Concordance(Sequence[Line]):
    """The lines of a word, a phrase or a separated phrase, or of several with `|` between them.

    With `clues`, only sentences that hold one of them count or, if `without`, only those that hold none.
    With `all_forms`, each word of the term may be any form of its lemma.
    """

    def __init__(
        self,
        index: Index,
        term: str,
        clues: Iterable[str] = (),
        *,
        without: bool = False,
        all_forms: bool = False,
    ) -> None:
        self._index = index
        self._term = Matches(AllForms(index) if all_forms else index, [term])
        self._clues = Matches(index, clues)
        self._starts = self._term.starts
        self.total = len(self._starts)
        """How often the term occurs, whatever the clues."""
        self.absent_clues = self._clues.absent
        if self._clues.tables:
            self._starts = self._starts[_share_a_sentence(index, self._starts, self._clues.starts) != without]

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, place: int) -> Line: ...
    @overload
    def __getitem__(self, place: slice) -> list[Line]: ...
    def __getitem__(self, place: int | slice) -> Line | list[Line]:
        starts = self._starts[place].tolist()
        return list(map(self._line, starts)) if isinstance(place, slice) else self._line(starts)

    def _line(self, position: int) -> Line:
        sentence = int(self._index.sentences_at(np.array(position)))
        clues = self._clues.between(*self._index.sentence_starts[sentence : sentence + 2].tolist())
        term = self._term.between(position, position + 1)[0]
        text, spans = terms.mark_places(self._index, term, [place for row in clues for place in row])
        return Line(sentence, text, *spans)
