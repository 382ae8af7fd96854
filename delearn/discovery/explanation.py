"""Why a word ranked: its counts, its forms, what follows it, and its sentences with a clue."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.corpus.concordance import Spans, mark, readable_first
from delearn.discovery.contexts import Statements, locate
from delearn.discovery.scope import Scope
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
    """Its usable clauses that also hold a clue."""
    forms: dict[str, int]
    clues: dict[str, int]
    """How many of those clauses hold each clue."""
    follower: str | None
    """The word that usually comes next, if there is one: "to" after "reluctant"."""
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
    forms, clues = forms or [word], clues or settings.seeds
    statements = Statements(index, settings.known or (), repeats=settings.method != "robust")
    usable = statements.locate(forms)
    _, clause_ends = index.clauses_at(usable.starts)
    scope = Scope.of(statements, settings.seeds)
    beside = {}
    for clue in clues:
        found = statements.locate([clue])
        if settings.method == "robust":
            beside[clue] = np.isin(usable.starts, scope.links(found).positions)
        else:
            places = np.append(found.starts, len(index.tokens))
            beside[clue] = places[np.searchsorted(places, usable.ends)] < clause_ends
    with_clue = np.logical_or.reduce(list(beside.values()))

    positions = usable.starts[with_clue].tolist()
    random.Random(word).shuffle(positions)
    phrases = [[phrase for phrase in map(index.numbers, terms) if phrase] for terms in (forms, clues)]
    texts = islice(readable_first(index, np.array(positions, np.int64)), count)
    marked = [mark(index, text, *phrases) for _, text in texts]
    everywhere = locate(index, forms)
    follower, share = _follower(index, everywhere.ends)
    return Explanation(
        word=word,
        frequency=len(everywhere),
        contexts=len(np.unique(clause_ends[with_clue])),
        forms=_by_count({form: index.frequency(form) for form in forms}),
        clues=_by_count({clue: len(np.unique(clause_ends[near])) for clue, near in beside.items()}),
        follower=follower,
        follower_share=share,
        sentences=[Evidence(text, *spans) for text, spans in marked],
    )
