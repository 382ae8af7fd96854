"""A verdict and its reasons, as plain data. Numbers in `text` and `hypothesis` fields index the tokens."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, get_args

Polarity = Literal["up", "down", "neither"]
# How the hypothesis's side of an edit stands to the text's.
Relation = Literal["equivalent", "more general", "more specific", "different", "unknown"]
Decider = Literal["proof", "refutation", "checks", "threshold", "maxent", "model"]
# The rows of Table 2 in Vanderwende, Menezes and Snow (2006).
CheckName = Literal[
    "unaligned entity",
    "negation",
    "modal",
    "antonym",
    "prepositional antonym",
    "verb-subject",
    "verb-object",
    "verb-location",
    "superlative",
    "counter-factual",
    "conditional",
    "is-a",
]
CHECK_NAMES: tuple[CheckName, ...] = get_args(CheckName)


@dataclass(frozen=True)
class Token:
    text: str
    polarity: Polarity


@dataclass(frozen=True)
class Link:
    """Two aligned tokens. Every heuristic but "similarity" scores 1."""

    text: int
    hypothesis: int
    heuristic: str
    score: float


@dataclass(frozen=True)
class Mismatch:
    """A check that fired. `part` tells which of its conditions did."""

    check: CheckName
    part: str
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]


@dataclass(frozen=True)
class Operator:
    """A word or phrase that sets the polarity of its scope. `lexicon` is None for built-in grammar."""

    word: str
    lexicon: str | None
    effect: Polarity
    sentence: Literal["text", "hypothesis"]
    tokens: tuple[int, ...]
    scope: tuple[int, ...]


def name_all(operators: tuple[Operator, ...]) -> str:
    return " and ".join(
        f"“{operator.word}”" + (f" (lexicon {operator.lexicon})" if operator.lexicon else "")
        for operator in operators
    )


@dataclass(frozen=True)
class Step:
    """One edit on the way from the text to the hypothesis, with the operators that govern its place."""

    edit: Literal["delete", "insert", "substitute"]
    before: str
    after: str
    text: tuple[int, ...]
    hypothesis: tuple[int, ...]
    relation: Relation
    polarity: Polarity
    operators: tuple[Operator, ...]
    allowed: bool

    def __str__(self) -> str:
        action = {
            "delete": f"deleting “{self.before}”",
            "insert": f"inserting “{self.after}”",
            "substitute": f"replacing “{self.before}” with “{self.after}”",
        }[self.edit]
        place = {"up": "an upward", "down": "a downward", "neither": "a non-monotone"}[self.polarity]
        under = name_all(self.operators)
        relation = "not known to be equivalent" if self.relation == "unknown" else self.relation
        return f"{action} is {relation}, in {place} place" + (f" under {under}" if under else "")


@dataclass(frozen=True)
class Verdict:
    entails: bool
    confidence: float  # that the verdict is right
    system: str
    decided_by: Decider
    summary: str
    text: tuple[Token, ...]
    hypothesis: tuple[Token, ...]
    links: tuple[Link, ...]
    alignment_score: float
    mismatches: tuple[Mismatch, ...]
    operators: tuple[Operator, ...]  # all that were found; those that mattered are in the steps
    steps: tuple[Step, ...]  # empty unless a proof or refutation decided

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Verdict":
        """The inverse of `as_dict`, also after a trip through JSON."""
        return rebuilt(cls, stored)


def rebuilt(kind: Any, stored: Any) -> Any:
    if isinstance(stored, dict):
        return kind(**{field.name: rebuilt(field.type, stored[field.name]) for field in fields(kind)})
    if isinstance(stored, list | tuple):
        return tuple(rebuilt(get_args(kind)[0], item) for item in stored)
    return stored
