"""An entry of a lexicon: an operator, with the evidence for it and where it came from."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from delearn.operators import Operator

Thing = TypeVar("Thing")

EXAMPLE_PARTS = ("sentence", "general", "specific")
ATTESTED = 3
"""How many corpus sentences an entry starts with."""


@dataclass(frozen=True)
class Entry:
    operator: Operator
    examples: list[dict[str, str]] = field(default_factory=list)
    """Annotators' inferences: a `sentence`, a `general` phrase in it, and a `specific` one."""
    attested: list[dict[str, Any]] = field(default_factory=list)
    """Corpus sentences: their `text`, and the `spans` of the operator."""
    votes: dict[str, int] = field(default_factory=dict)
    """The labels that its word was given."""
    settled_by: str = ""
    """"annotators" or "conference", if a study confirmed it."""
    found_by: list[dict[str, Any]] = field(default_factory=list)
    """Its best `rank` in a `ranking` of each system."""
    history: list[str] = field(default_factory=list)
    """What has been done to it by hand, oldest first."""

    def __str__(self) -> str:
        return str(self.operator)

    @property
    def key(self) -> str:
        """It changes with the entry, so an edit that names it cannot overwrite another unseen."""
        return hashlib.sha256(json.dumps(self.as_dict(), sort_keys=True).encode()).hexdigest()[:16]

    @property
    def identity(self) -> tuple[str, ...]:
        """Entries that share it are the same operator."""
        return str(self).casefold(), self.operator.part_of_speech, self.operator.marker

    def covers(self, other: "Entry") -> bool:
        """Whether it may be this operator, as far as the less described of the two can tell."""
        ours, theirs = self.operator, other.operator
        if ours.part_of_speech and theirs.part_of_speech:
            return self.identity == other.identity
        return str(self).casefold() == str(other).casefold() or theirs.word in ours.spellings

    def noting(self, note: str, **changes: Any) -> "Entry":
        return replace(self, history=[*self.history, note], **changes)

    def as_dict(self) -> dict[str, Any]:
        return self.operator.as_dict() | {name: getattr(self, name) for name in EVIDENCE}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Entry":
        return cls(Operator.from_dict(data), **{name: data[name] for name in EVIDENCE if data.get(name)})


EVIDENCE = [each.name for each in fields(Entry) if each.name != "operator"]


def distinct(things: Iterable[Thing]) -> list[Thing]:
    return list({repr(each): each for each in things}.values())


def votes_text(votes: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {label}" for label, count in sorted(votes.items()))


def joined(first: Entry, *others: Entry) -> Entry:
    """One entry with the first's description and votes, and the forms and evidence of all."""
    everyone = [first, *others]
    forms = [*first.operator.forms, *(form for each in others for form in each.operator.spellings)]
    notes = [
        f"Joined by “{each.operator.word}”"
        + (f", which was judged {votes_text(each.votes)}." if each.votes else ".")
        for each in others
    ]
    return replace(
        first,
        operator=replace(first.operator, forms=tuple(distinct(forms))),
        examples=distinct(example for each in everyone for example in each.examples),
        attested=distinct(sentence for each in everyone for sentence in each.attested),
        found_by=distinct(place for each in everyone for place in each.found_by),
        history=[*(note for each in everyone for note in each.history), *notes],
    )
