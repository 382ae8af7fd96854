"""Finding words, phrases and sentences in an index's arrays. They never change, so threads can share them."""

import mmap
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from delearn.corpus.arrays import Array, gathered, ranges
from delearn.corpus.reading import Reading
from delearn.corpus.tokeniser import Tokeniser

ARRAYS = {
    "tokens": "<u4",  # the words' numbers in corpus order, with a 0 after each clause
    "clause_ends": "<u4",  # the positions of those zeros
    "sentence_starts": "<u4",  # the position of each sentence's first token, and the total
    "questions": "?",  # for each sentence, whether it holds a question mark
    "repeats": "?",  # for each sentence, whether an earlier one has the same words
    "sentence_hashes": "<u2",  # of their words, to draw samples that ignore the order of the corpus
    "text": "u1",
    "text_spans": "<i8",  # each sentence's first byte and end in `text`
    "spellings": "u1",  # the words in code-point order, each followed by a newline
    "spelling_starts": "<i8",
    "frequencies": "<i8",
    "postings": "<u4",  # positions, in one run for each word of each shard
    "run_starts": "<u4",  # the runs, ordered by word and then by shard
    "run_lengths": "<u4",
    "word_runs": "<i8",  # each word's first run, and the total
}


class Lookup:
    def __init__(self, reading: Reading, maps: dict[str, mmap.mmap]) -> None:
        arrays = {name: np.frombuffer(maps[name], kind) for name, kind in ARRAYS.items()}
        self.reading = reading
        self.profile = reading.profile
        self.tokeniser = Tokeniser(self.profile, tokenized=reading.tokenized)
        self.tokens = arrays["tokens"]
        self.clause_ends = arrays["clause_ends"]
        self.sentence_starts = arrays["sentence_starts"]
        self.questions = arrays["questions"]
        self.repeats = arrays["repeats"]
        self.sentence_hashes = arrays["sentence_hashes"]
        self.frequencies = arrays["frequencies"]
        self.sentence_count = len(self.questions)
        self.distinct_word_count = len(self.frequencies) - 1
        self._arrays = arrays
        self._maps = maps
        # A memory view gives one number several times faster than an array does.
        self._spelling_starts = arrays["spelling_starts"].data
        self._text_spans = arrays["text_spans"].data

    def frequency(self, term: str) -> int:
        """How often a word or phrase occurs, however it is typed."""
        numbers = self.numbers(term)
        return int(self.frequencies[numbers[0]]) if len(numbers) == 1 else len(self.find(numbers))

    def vocabulary(self, min_frequency: int = 1) -> dict[str, int]:
        """Each word that starts with a letter, and its frequency, in code-point order."""
        numbers = np.flatnonzero(self.frequencies >= max(min_frequency, 1))
        pairs = zip(self.spell(numbers), self.frequencies[numbers].tolist(), strict=True)
        return {word: frequency for word, frequency in pairs if word[0].isalpha()}

    def _spelling(self, number: int) -> bytes:
        return self._maps["spellings"][self._spelling_starts[number] : self._spelling_starts[number + 1] - 1]

    def word(self, number: int) -> str:
        return self._spelling(number).decode()

    def spell(self, numbers: Array) -> list[str]:
        starts = self._arrays["spelling_starts"]
        letters = ranges(starts[numbers], starts[numbers + 1] - starts[numbers])
        return self._arrays["spellings"][letters].tobytes().decode().split("\n")[:-1]

    def starting_with(self, prefix: str) -> Array:
        """The numbers of the words that start with a normalised prefix."""
        first = prefix.encode(errors="replace")
        return np.arange(self._place(first), self._place(first + b"\xff"))

    def _place(self, spelling: bytes) -> int:
        return bisect_left(range(len(self.frequencies)), spelling, key=self._spelling)

    def number(self, word: str) -> int:
        """The number of a normalised word, or 0 if it never occurs."""
        wanted = word.encode(errors="replace")
        place = self._place(wanted)
        return place if place < len(self.frequencies) and self._spelling(place) == wanted else 0

    def numbers(self, term: str) -> tuple[int, ...]:
        """The numbers of the words of a typed term, or nothing if one of them never occurs."""
        numbers: list[int] = []
        for typed in self.profile.normalise(term).split():
            # A clitic, typed alone, is a word as it stands; "don't" and Chinese phrases need splitting.
            if number := self.number(typed):
                numbers.append(number)
            elif typed in self.profile.proclitics + self.profile.enclitics:
                return ()
            else:
                numbers.extend(map(self.number, self.tokeniser.words(typed)))
        return tuple(numbers) if all(numbers) else ()

    def runs(self, numbers: Sequence[int] | Array) -> tuple[Array, Array]:
        """The start and length of each run of postings of these words."""
        words, firsts = np.asarray(numbers, np.int64), self._arrays["word_runs"]
        runs = ranges(firsts[words], firsts[words + 1] - firsts[words])
        return self._arrays["run_starts"][runs], self._arrays["run_lengths"][runs]

    def postings(self, places: Array) -> Array:
        found = self._arrays["postings"][places].astype(np.int64)
        self._release_postings()
        return found

    def _release_postings(self) -> None:
        """The system maps megabytes around each read, and they would soon add up to the whole file."""
        if hasattr(mmap, "MADV_DONTNEED"):
            self._maps["postings"].madvise(mmap.MADV_DONTNEED)

    def positions(self, numbers: Sequence[int] | Array) -> Array:
        """Where any of these words occurs, in corpus order."""
        found = gathered(self._arrays["postings"], *self.runs(numbers))
        self._release_postings()
        if len(numbers) > 1:
            found.sort()
        return found.astype(np.int64)

    def find(self, phrase: Sequence[int]) -> Array:
        """Where these words start to occur one after another within a clause, in corpus order."""
        return self.find_any([[number] for number in phrase])

    def find_any(self, choices: Sequence[list[int]]) -> Array:
        """`find`, with a choice of words for each place."""
        if not choices:
            return np.empty(0, np.int64)
        rarest = int(np.argmin([self.frequencies[words].sum() for words in choices]))
        starts = self.positions(choices[rarest])
        starts -= rarest
        for offset, words in enumerate(choices):
            if offset != rarest:
                is_chosen = np.zeros(len(self.frequencies), bool)
                is_chosen[words] = True
                starts = starts.compress(is_chosen.take(self.tokens.take(starts + offset, mode="wrap")))
        return starts

    def sentences_at(self, positions: Array) -> Array:
        # Keys of another type would make NumPy convert the whole mapped array.
        return np.searchsorted(self.sentence_starts, positions.astype(np.uint32), side="right") - 1

    def clauses_at(self, positions: Array) -> tuple[Array, Array]:
        """The start and end of the clause around each position."""
        clauses = np.searchsorted(self.clause_ends, positions.astype(np.uint32))
        starts = np.where(clauses > 0, self.clause_ends[clauses - 1].astype(np.int64) + 1, 0)
        return starts, self.clause_ends[clauses].astype(np.int64)

    def sentence(self, number: int) -> str:
        """A sentence as it was written."""
        start, end = self._text_spans[2 * number : 2 * number + 2]
        return " ".join(self._maps["text"][start:end].decode().split())

    def sentence_words(self, number: int) -> list[int]:
        """The numbers of a sentence's words, with a 0 after each clause."""
        start, end = self.sentence_starts.data[number : number + 2]
        return self.tokens[start:end].tolist()
