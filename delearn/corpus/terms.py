"""Where a typed term occurs: a word, a phrase ("ohne, dass"), or a separated phrase ("lehnt … ab")."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from delearn.corpus import concordance
from delearn.corpus.arrays import Array, run_starts
from delearn.corpus.concordance import Example, Spans, readable_first
from delearn.corpus.lookup import Lookup
from delearn.corpus.tokeniser import CLAUSE

GAP = "…"
"""Stands between the parts of a separated phrase, as in "lehnt … ab"."""
MAX_GAP = 12
"""How many words a gap may hold. It may also hold none, and it never holds a comma."""
JOINT = re.compile(rf"({GAP}|\.\.\.|[,，、،](?!\d))")


def spelled(index: Lookup, term: str) -> str:
    """A term as candidates are written: "Lehnt...ab" is "lehnt … ab"."""
    pieces = (
        index.profile.normalise(text) if not joint else f"{joint} {index.profile.normalise(text)}"
        for joint, text in _pieces(index, term)
    )
    return " ".join(pieces).replace(f" {CLAUSE} ", f"{CLAUSE} ")


def _pieces(index: Lookup, term: str) -> list[tuple[str, str]]:
    """Each run of adjacent words, after what joins it to the run before: GAP, CLAUSE, or nothing."""
    # Text that came tokenised may have a comma inside a word.
    split = [term] if index.number(term) else JOINT.split(term)
    joints = ["", *(GAP if joint in (GAP, "...") else CLAUSE for joint in split[1::2])]
    pieces = [(joint, text) for joint, text in zip(joints, split[::2], strict=True) if text.strip()]
    return [(joint if place else "", text) for place, (joint, text) in enumerate(pieces)]


def occurrences(index: Lookup, term: str) -> Array:
    """A row for each occurrence, in corpus order, with the position of each of the term's words.

    Words stand side by side in one clause. Where the term has a comma, the text may have one too.
    """
    found = np.empty((0, 1), np.int64)
    for joint, text in _pieces(index, term):
        words = index.numbers(text)
        piece = index.find(words)[:, None] + np.arange(max(len(words), 1))
        found = _joined(index, found, piece, joint) if joint else piece
    return found


def _joined(index: Lookup, left: Array, right: Array, joint: str) -> Array:
    """Each left piece with the nearest right one, where no other left piece is nearer to that."""
    lefts, rights = _neighbours(left[:, -1], right[:, 0])
    last, first = left[lefts, -1], right[rights, 0]
    near = np.flatnonzero(first - last - 1 <= (MAX_GAP if joint == GAP else 1))
    last, first = last[near], first[near]
    if joint == GAP:
        fits = first < index.clauses_at(last)[1]
    else:
        fits = (first == last + 1) | (index.tokens[last + 1] == 0)
        fits &= index.sentences_at(last) == index.sentences_at(first)
    return np.hstack((left[lefts[near[fits]]], right[rights[near[fits]]]))


def _neighbours(lefts: Array, rights: Array) -> tuple[Array, Array]:
    """The places of each left and later right that have no other between them. The fewer do the searching."""
    if len(lefts) <= len(rights):
        after = rights.searchsorted(lefts, side="right")
        kept = np.flatnonzero(run_starts(after[::-1])[::-1] & (after < len(rights)))
        return kept, after[kept]
    before = lefts.searchsorted(rights) - 1
    kept = np.flatnonzero(run_starts(before) & (before >= 0))
    return before[kept], kept


def mark_places(index: Lookup, *groups: Sequence[int]) -> tuple[str, list[Spans]]:
    """The sentence that holds these positions, and each group's spans. Adjacent words share a span."""
    sentence = int(index.sentences_at(np.array(groups[0][:1]))[0])
    text, first = index.sentence(sentence), int(index.sentence_starts[sentence])
    positions = (first + np.flatnonzero(index.sentence_words(sentence))).tolist()
    written = ([start, end] for word, start, end in index.tokeniser.spans(text) if word != CLAUSE)
    span_at = dict(zip(positions, written, strict=False))
    marked: list[Spans] = []
    for group in map(set, groups):
        marked.append([])
        for position in sorted(group & span_at.keys()):
            start = marked[-1].pop()[0] if position - 1 in group else span_at[position][0]
            marked[-1].append([start, span_at[position][1]])
    too_long = len(text) > concordance.MAX_CHARACTERS and marked[0]
    return concordance.shorten(text, marked) if too_long else (text, marked)


def mark_sentence(index: Lookup, sentence: int, *groups: Array) -> tuple[str, list[Spans]]:
    """`mark_places` for those of each group's positions that are in one sentence."""
    start, end = index.sentence_starts[sentence : sentence + 2]
    return mark_places(index, *(group[(start <= group) & (group < end)].tolist() for group in groups))


def examples(index: Lookup, terms: Iterable[str], count: int = 5, seed: int | str = 0) -> list[Example]:
    """Distinct sentences drawn evenly from all occurrences of these terms, with each part marked."""
    terms = sorted({spelled(index, term) for term in terms})
    if not any(map(JOINT.search, terms)):
        return concordance.examples(index, terms, count, seed)
    found = [occurrences(index, term) for term in terms]
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(f"{seed} {terms}".encode()).digest()[:8]))
    starts = rng.permutation(np.concatenate([rows[:, 0] for rows in found]))
    places = np.concatenate([rows.ravel() for rows in found])
    sentences = islice(readable_first(index, starts), count)
    marked = (mark_sentence(index, sentence, places) for _, sentence in sentences)
    return [Example(text=text, spans=spans) for text, (spans,) in marked]
