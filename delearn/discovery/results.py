"""What a run yields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from delearn.operators.record import Operator

SCORE_DIGITS = 6


def rounded(scores: Iterable[float]) -> list[float]:
    """The last bits depend on the order of the sentences and on the linear algebra library."""
    return [float(f"{score:.{SCORE_DIGITS}g}") for score in scores]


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
    like: tuple[str, ...] = ()
    """The teacher's operators that it is most like in meaning, if the method has a teacher."""
    corpus_only: bool = False
    """Whether a teacher was asked, and only the corpus vouches for it. Translation would miss it."""

    def as_dict(self) -> dict[str, Any]:
        operator = self.operator and self.operator.as_dict()
        return vars(self) | {"forms": list(self.forms), "operator": operator, "like": list(self.like)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Candidate":
        operator = Operator.from_dict(data["operator"]) if data.get("operator") else None
        given = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        given |= {name: tuple(data.get(name, ())) for name in ("forms", "like")}
        given["operator"] = operator
        return cls(**given)


@dataclass(frozen=True)
class Iteration:
    """`dataclasses.asdict` turns it into JSON."""

    number: int
    clues: tuple[str, ...]
    """The seeds and pseudo-NPIs that gave this ranking."""
    learned: tuple[str, ...]
    """The pseudo-NPIs learned from this ranking, for the next iteration. The last one learns none."""
    ranking: tuple[Candidate, ...] = field(repr=False)
