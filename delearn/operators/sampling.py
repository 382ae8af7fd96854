"""The sentences from which a term's frame is read: short ones, drawn by the term's text alone."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.corpus.terms import mark_places

DRAWS = 2000
LENGTHS = (8, 22)
"""A shorter sentence seldom has room for a complement, and a longer one is slow and hard to parse."""
NEIGHBOURS = 30


@dataclass(frozen=True)
class Occurrence:
    text: str
    places: tuple[int, ...]
    """The position in the index of each of the term's words."""
    spans: dict[int, list[int]]
    """For those positions and the ones around them, where the word is in the text."""

    def written(self, place: int) -> str:
        return self.text[slice(*self.spans[place])]

    def place_at(self, offset: int) -> int | None:
        return next((place for place, (start, end) in self.spans.items() if start <= offset < end), None)


def sample(index: Index, rows: Array, seed: str) -> Iterator[Occurrence]:
    """From rows of positions, one in each different sentence, at random. Those of a good length lead."""
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(seed.encode(errors="replace")).digest()[:8]))
    rows = rows[rng.choice(len(rows), min(len(rows), DRAWS), replace=False)]
    sentences = index.sentences_at(rows[:, 0])
    lengths = index.sentence_starts[sentences + 1].astype(np.int64) - index.sentence_starts[sentences]
    awkwardness = np.abs(lengths - lengths.clip(*LENGTHS))
    seen = set()
    for drawn in np.argsort(awkwardness, kind="stable").tolist():
        sentence = int(sentences[drawn])
        words = tuple(index.sentence_words(sentence))
        if words not in seen and (occurrence := _occurrence(index, rows[drawn].tolist(), sentence)):
            seen.add(words)
            yield occurrence


def _occurrence(index: Index, places: list[int], sentence: int) -> Occurrence | None:
    start, end = index.sentence_starts[sentence : sentence + 2].tolist()
    around = range(max(start, places[0] - NEIGHBOURS), min(end, places[-1] + NEIGHBOURS))
    text, (_, *marked) = mark_places(index, places, *([place] for place in around))
    spans = {place: found[0] for place, found in zip(around, marked, strict=True) if found}
    return Occurrence(text, tuple(places), spans) if spans.keys() >= set(places) else None
