"""Sentences as they were written, with chosen words marked."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypedDict

import numpy as np

from delearn.corpus.arrays import Array
from delearn.corpus.lookup import Lookup

READABLE_TOKENS = range(6, 41)
DRAWS_AN_EXAMPLE = 4
MAX_CHARACTERS = 600
PLAIN_EDGES = ' ,;:.!?()"“”„«»'

Phrase = tuple[int, ...]
Spans = list[list[int]]


class Example(TypedDict):
    text: str
    spans: Spans
    """The [start, end) of each occurrence, in code points."""


def readable_first(index: Lookup, positions: Array) -> Iterator[tuple[int, int]]:
    """The first position in each distinct sentence, with that sentence's number; readable ones lead."""
    seen, awkward = set(), []
    for position, sentence in zip(positions.tolist(), index.sentences_at(positions).tolist(), strict=True):
        words = index.sentence_words(sentence)
        if (content := tuple(words)) not in seen:
            seen.add(content)
            if len(words) in READABLE_TOKENS:
                yield position, sentence
            else:
                awkward.append((position, sentence))
    yield from awkward


def _phrase_spans(index: Lookup, text: str, phrase: Phrase) -> Spans:
    tokens, wanted = list(index.tokeniser.spans(text)), list(map(index.word, phrase))
    words = [word for word, _, _ in tokens]
    return [
        [tokens[place][1], tokens[place + len(wanted) - 1][2]]
        for place, word in enumerate(words)
        if word == wanted[0] and words[place : place + len(wanted)] == wanted
    ]


def _plain_spans(text: str, word: str) -> Spans:
    """Where a word stands apart, written as the index spells it."""
    spans, padded, end = [], f" {text} ".lower(), 0
    while len(padded) == len(text) + 2 and (start := padded.find(word, end)) >= 0:
        end = start + len(word)
        if padded[start - 1] in PLAIN_EDGES and padded[end] in PLAIN_EDGES:
            spans.append([start - 1, end - 1])
    return spans


def _spans(index: Lookup, text: str, words: list[int], phrase: Phrase) -> Spans:
    if not (count := words.count(phrase[0])):
        return []
    # Tokenising a whole sentence takes ten times as long as all else that an example needs.
    if len(phrase) == 1 and len(spans := _plain_spans(text, index.word(phrase[0]))) == count:
        return spans
    return _phrase_spans(index, text, phrase)


def mark(index: Lookup, sentence: int, *groups: Sequence[Phrase]) -> tuple[str, list[Spans]]:
    """A sentence, and the spans of each group's phrases. A very long one is cut to around the first span."""
    text, words, marked = index.sentence(sentence), index.sentence_words(sentence), []
    for group in groups:
        spans = [span for phrase in set(group) for span in _spans(index, text, words, phrase)]
        marked.append(sorted(spans))
    return shorten(text, marked) if len(text) > MAX_CHARACTERS and marked[0] else (text, marked)


def shorten(text: str, marked: list[Spans]) -> tuple[str, list[Spans]]:
    first_start, first_end = marked[0][0]
    start, end = max(0, first_start - MAX_CHARACTERS // 2), first_end + MAX_CHARACTERS // 2
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    inside = [[[a + shift, b + shift] for a, b in spans if start <= a and b <= end] for spans in marked]
    return before + text[start:end] + after, inside


def _draw(index: Lookup, phrases: Sequence[Phrase], count: int, rng: np.random.Generator) -> Array:
    """Up to `count` positions, in random order. A common word's postings are not all read for it."""
    if any(len(phrase) > 1 for phrase in phrases):
        found = np.concatenate([index.find(phrase) for phrase in phrases])
        return rng.choice(found, min(count, len(found)), replace=False)
    starts, lengths = index.runs([phrase[0] for phrase in phrases])
    ends = lengths.cumsum(dtype=np.int64)
    drawn = rng.choice(ends[-1], min(count, ends[-1]), replace=False)
    runs = ends.searchsorted(drawn, side="right")
    return index.postings(drawn + (starts + lengths - ends)[runs])


def examples(index: Lookup, terms: list[str], count: int, seed: int | str) -> list[Example]:
    if not (phrases := sorted({index.numbers(term) for term in terms} - {()})):
        return []
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(f"{seed} {phrases}".encode()).digest()[:8]))
    draws = count * DRAWS_AN_EXAMPLE
    while True:
        positions = _draw(index, phrases, draws, rng)
        sentences = [sentence for _, sentence in islice(readable_first(index, positions), count)]
        # Boilerplate can fill a whole draw with one sentence.
        if len(sentences) == count or len(positions) < draws:
            break
        draws *= DRAWS_AN_EXAMPLE
    marked = (mark(index, sentence, phrases) for sentence in sentences)
    return [Example(text=text, spans=spans) for text, (spans,) in marked]
