"""Sentences as they were written, with chosen words marked."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from delearn.corpus.arrays import Array, offsets

if TYPE_CHECKING:
    from delearn.corpus.index import Index

READABLE_TOKENS = range(6, 41)
DRAWS_AN_EXAMPLE = 20
MAX_CHARACTERS = 600

Spans = list[list[int]]


class Example(TypedDict):
    text: str
    spans: Spans
    """The [start, end) of each occurrence, in code points."""


def readable_first(index: "Index", positions: Array) -> Iterator[tuple[int, str]]:
    """The distinct sentences at these positions, each with its first position; readable ones lead."""
    sentences = index.sentences_at(positions)
    lengths = index.sentence_starts[sentences + 1] - index.sentence_starts[sentences]
    awkward = (lengths < READABLE_TOKENS.start) | (lengths >= READABLE_TOKENS.stop)
    seen = set()
    for place in np.argsort(awkward, kind="stable"):
        sentence = sentences[place]
        words = index.tokens[index.sentence_starts[sentence] : index.sentence_starts[sentence + 1]].tobytes()
        if words not in seen:
            seen.add(words)
            yield int(positions[place]), index.sentence(sentence)


def mark(index: "Index", text: str, *groups: Sequence[Sequence[int]]) -> tuple[str, list[Spans]]:
    """The spans of each group's phrases in a sentence. A very long one is cut to around the first span."""
    tokens = list(index.tokeniser.spans(text))
    words = [word for word, _, _ in tokens]
    marked = []
    for group in groups:
        phrases = [[index.word(number) for number in phrase] for phrase in group]
        spans = {
            (tokens[place][1], tokens[place + len(phrase) - 1][2])
            for phrase in phrases
            for place, word in enumerate(words)
            if word == phrase[0] and words[place : place + len(phrase)] == phrase
        }
        marked.append([list(span) for span in sorted(spans)])
    return _shorten(text, marked) if len(text) > MAX_CHARACTERS and marked[0] else (text, marked)


def _shorten(text: str, marked: list[Spans]) -> tuple[str, list[Spans]]:
    first_start, first_end = marked[0][0]
    start, end = max(0, first_start - MAX_CHARACTERS // 2), first_end + MAX_CHARACTERS // 2
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    inside = [[[a + shift, b + shift] for a, b in spans if start <= a and b <= end] for spans in marked]
    return before + text[start:end] + after, inside


def _draw(index: "Index", phrases: list[tuple[int, ...]], count: int, rng: random.Random) -> Array:
    """Up to `count` positions, in random order. A common word's postings are not all read for it."""
    if any(len(phrase) > 1 for phrase in phrases):
        found = np.concatenate([index.find(phrase) for phrase in phrases])
        return found[rng.sample(range(len(found)), min(count, len(found)))]
    starts, lengths = index.runs([phrase[0] for phrase in phrases])
    bounds = offsets(lengths)
    drawn = np.array(rng.sample(range(bounds[-1]), min(count, bounds[-1])), np.int64)
    runs = np.searchsorted(bounds, drawn, side="right") - 1
    return index.postings(starts[runs] + drawn - bounds[runs])


def examples(index: "Index", terms: list[str], count: int, seed: int | str) -> list[Example]:
    phrases = sorted({index.numbers(term) for term in terms} - {()})
    rng = random.Random(f"{seed} {phrases}")
    draws = count * DRAWS_AN_EXAMPLE
    while True:
        positions = _draw(index, phrases, draws, rng)
        texts = [text for _, text in islice(readable_first(index, positions), count)]
        # Boilerplate can fill a whole draw with one sentence.
        if len(texts) == count or len(positions) < draws:
            break
        draws *= DRAWS_AN_EXAMPLE
    marked = (mark(index, text, phrases) for text in texts)
    return [Example(text=text, spans=spans) for text, (spans,) in marked]
