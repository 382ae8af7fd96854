"""Why a candidate ranked: its counts, its forms, what follows it, and its sentences with a clue."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from delearn.corpus import Index, terms
from delearn.corpus.arrays import Array, ranges
from delearn.corpus.concordance import Spans, readable_first
from delearn.discovery.contexts import locate
from delearn.discovery.method import Method
from delearn.discovery.methods import METHODS
from delearn.discovery.settings import Settings

USUAL_SHARE = 0.3


@dataclass(frozen=True)
class Evidence:
    text: str
    operator: Spans
    clue: Spans


@dataclass(frozen=True)
class Explanation:
    word: str
    frequency: int
    contexts: int
    """Its usable clauses from which it reaches a clue."""
    forms: dict[str, int]
    clues: dict[str, int]
    """From how many of those clauses it reaches each clue."""
    follower: str | None
    """The word that usually comes next, if there is one: "to" after "refused"."""
    follower_share: float
    sentences: list[Evidence]


class Tally:
    """The occurrences of a candidate's forms, as a method counts them."""

    def __init__(self, method: Method, forms: Sequence[str], clues: Sequence[str]) -> None:
        self.index = index = method.index
        found: dict[str, Array] = {}
        taken = np.empty(0, np.int64)
        # Where two forms overlap, the occurrence is the longer one's.
        for form in sorted(set(forms), key=lambda form: (-len(form), form)):
            places = method.places(terms.spelled(index, form))
            found[form] = places[~np.isin(places, taken).any(axis=1)]
            taken = np.append(taken, places)
        self.forms = {form: len(found[form]) for form in forms}
        width = max(places.shape[1] for places in found.values())
        self.places = np.vstack(
            [np.pad(p, ((0, 0), (0, width - p.shape[1])), "edge") for p in found.values()]
        )
        self.usable = self.places[method.statements.usable[index.sentences_at(self.places[:, 0])]]
        self.reached = {clue: method.reaches(self.usable, clue) for clue in clues}
        self.with_clue = self.usable[np.logical_or.reduce(list(self.reached.values()))]

    def clauses(self, places: Array) -> int:
        return len(np.unique(self.index.clauses_at(places[:, 0])[1]))


def _follower(index: Index, ends: Array) -> tuple[str | None, float]:
    words, counts = np.unique(index.tokens[ends], return_counts=True)
    counts[words == 0] = 0
    if not counts.any() or counts.max() < max(2, USUAL_SHARE * len(ends)):
        return None, 0.0
    return index.word(words[counts.argmax()]), float(counts.max() / len(ends))


def _by_count(counts: dict[str, int]) -> dict[str, int]:
    return {term: count for term, count in sorted(counts.items(), key=lambda pair: -pair[1]) if count}


def _evidence(index: Index, word: str, places: Array, clues: Sequence[str], count: int) -> list[Evidence]:
    starts = sorted(places[:, 0].tolist())
    random.Random(word).shuffle(starts)
    found = locate(index, clues)
    groups = places.ravel(), ranges(found.starts, found.ends - found.starts)
    sentences = islice(readable_first(index, np.array(starts, np.int64)), count)
    marked = (terms.mark_sentence(index, sentence, *groups) for _, sentence in sentences)
    return [Evidence(text, *spans) for text, spans in marked]


def explain(
    index: Index,
    settings: Settings,
    word: str,
    forms: Sequence[str] = (),
    clues: Sequence[str] = (),
    count: int = 10,
) -> Explanation:
    """Explain a candidate, given its `forms` and its iteration's `clues` (by default, the seeds)."""
    settings = settings.resolve(index)
    clues = clues or settings.seeds
    tally = Tally(METHODS[settings.method](index, settings), forms or [word], clues)
    follower, share = _follower(index, tally.places[:, -1] + 1)
    return Explanation(
        word=word,
        frequency=len(tally.places),
        contexts=tally.clauses(tally.with_clue),
        forms=_by_count(tally.forms),
        clues=_by_count({clue: tally.clauses(tally.usable[near]) for clue, near in tally.reached.items()}),
        follower=follower,
        follower_share=share,
        sentences=_evidence(index, word, tally.with_clue, clues, count),
    )
