"""Why a word ranked in a run."""

from dataclasses import asdict
from typing import Any

from delearn.discovery import explain
from delearn.errors import InputError
from runs.models import Run
from runs.services.corpora import open_index


def word_report(run: Run, word: str, number: int | None = None) -> dict[str, Any]:
    """The word's rank in each iteration, and its evidence in iteration `number` (by default its last)."""
    iterations, word = list(run.iterations.all()), run.corpus.profile.normalise(word)
    places = {
        iteration.number: (rank, candidate)
        for iteration in iterations
        for rank, candidate in enumerate(iteration.ranking, 1)
        if word == candidate["word"] or word in candidate["forms"]
    }
    if not places:
        raise InputError(f"“{word}” is in none of this run's rankings.")
    shown = number if number is not None and number in places else max(places)
    rank, candidate = places[shown]
    index, settings = open_index(run.corpus), run.full_settings()
    explanation = explain(index, settings, candidate["word"], candidate["forms"], iterations[shown].clues)
    return asdict(explanation) | {
        "iteration": shown,
        "rank": rank,
        "score": candidate["score"],
        "ranks": [places[each.number][0] if each.number in places else None for each in iterations],
    }
