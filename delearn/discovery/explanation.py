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
from delearn.discovery.methods import METHODS
from delearn.discovery.settings import Settings
from delearn.discovery.tally import Tally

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
        frequency=tally.frequency,
        contexts=tally.contexts,
        forms=_by_count(tally.forms),
        clues=_by_count({clue: tally.clauses(tally.usable[near]) for clue, near in tally.reached.items()}),
        follower=follower,
        follower_share=share,
        sentences=_evidence(index, word, tally.with_clue, clues, count),
    )
