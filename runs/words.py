"""Why a word ranked in a run, or did not."""

from dataclasses import asdict
from typing import Any

from delearn.corpus import terms
from delearn.corpus.kwic import MAX_TERMS, OR
from delearn.discovery import Candidate, explain, why_unranked
from delearn.discovery.settings import MAX_TERM_CHARACTERS
from delearn.errors import InputError
from runs.models import Iteration, Run
from runs.services.corpora import open_index


class WordLookup:
    """A typed word, phrase or citation form in a run's rankings."""

    def __init__(self, run: Run, typed: str) -> None:
        self.index, self.settings = open_index(run.corpus), run.full_settings()
        self.iterations, self.word = list(run.iterations.all()), terms.spelled(self.index, typed)
        if not 0 < len(self.word) <= MAX_TERM_CHARACTERS:
            raise InputError(f"Give a word or phrase of at most {MAX_TERM_CHARACTERS} characters.")
        if not self.iterations:
            raise InputError("This run has no ranking yet.")
        self.places = {each.number: place for each in self.iterations if (place := self._place(each))}
        """Its rank and candidate in each iteration that ranks it."""

    def _place(self, iteration: Iteration) -> tuple[int, Candidate] | None:
        """Operators may share a form, so one that goes by this very word comes first."""
        matches = [
            (each["word"] != self.word, rank)
            for rank, each in enumerate(iteration.ranking, 1)
            if self.word in (each["word"], *each["forms"], self._citation(each))
        ]
        if not matches:
            return None
        _, rank = min(matches)
        return rank, Candidate.from_dict(iteration.ranking[rank - 1])

    def _citation(self, candidate: dict[str, Any]) -> str:
        operator = candidate.get("operator")
        return self.index.profile.normalise(operator["citation"]) if operator else ""

    @property
    def term(self) -> str:
        """What finds its sentences in a concordance: its forms, the commonest first."""
        forms = (form for _, candidate in self.places.values() for form in candidate.forms)
        return f" {OR} ".join(list(dict.fromkeys(forms))[:MAX_TERMS]) or self.word

    def iteration(self, number: int | None) -> Iteration:
        """By default, the last."""
        return next((each for each in self.iterations if each.number == number), self.iterations[-1])

    def why_unranked(self, number: int | None) -> str:
        return why_unranked(self.index, self.settings, self.word, self.iteration(number).clues)

    def report(self, number: int | None) -> dict[str, Any]:
        """Its rank in each iteration, and its evidence in iteration `number`, or else in its last."""
        shown = self.iteration(number if number in self.places else max(self.places))
        rank, candidate = self.places[shown.number]
        explanation = explain(self.index, self.settings, candidate.word, candidate.forms, shown.clues)
        ranks = {number: rank for number, (rank, _) in self.places.items()}
        return asdict(explanation) | {
            "iteration": shown.number,
            "rank": rank,
            "score": candidate.score,
            "operator": candidate.as_dict()["operator"],
            "like": candidate.like,
            "corpus_only": candidate.corpus_only,
            "ranks": [ranks.get(each.number) for each in self.iterations],
        }
