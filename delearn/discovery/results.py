"""What a run yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from delearn.operators.record import Operator


@dataclass(frozen=True)
class Candidate:
    word: str
    """A word, a phrase or a separated phrase, as `delearn.corpus.terms` reads it."""
    score: float
    contexts: int
    """How many of the clues' contexts hold it."""
    frequency: int
    forms: tuple[str, ...]
    """The forms that were counted as this word, the most frequent first."""
    operator: Operator | None = None
    """Its citation form and frame, if it was framed."""

    def as_dict(self) -> dict[str, Any]:
        operator = self.operator and self.operator.as_dict()
        return vars(self) | {"forms": list(self.forms), "operator": operator}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Candidate":
        operator = Operator.from_dict(data["operator"]) if data.get("operator") else None
        return cls(
            data["word"], data["score"], data["contexts"], data["frequency"], tuple(data["forms"]), operator
        )


@dataclass(frozen=True)
class Iteration:
    """`dataclasses.asdict` turns it into JSON."""

    number: int
    clues: tuple[str, ...]
    """The seeds and pseudo-NPIs that gave this ranking."""
    learned: tuple[str, ...]
    """The pseudo-NPIs learned from this ranking, for the next iteration. The last one learns none."""
    ranking: tuple[Candidate, ...] = field(repr=False)
