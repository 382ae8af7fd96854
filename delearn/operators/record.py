"""The record of an operator, which candidates, cards, lexicons and entailment all carry."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from delearn.errors import InputError

PARTS_OF_SPEECH = (
    "verb",
    "noun",
    "adjective",
    "adverb",
    "adposition",
    "conjunction",
    "determiner",
    "pronoun",
)
REACHES = {
    "object": "its object",
    "complement": "the phrase after its marker",
    "clause": "its complement clause",
    "subject": "its subject",
    "rest": "the rest of its clause",
}


@dataclass(frozen=True)
class Operator:
    """Any field but `word` may be empty, which says that nothing is known of it."""

    word: str
    """Its head, or the whole of a fixed phrase, as the corpus's index spells it."""
    citation: str = ""
    """As speakers would look it up: "ablehnen", "se abține de la"."""
    forms: tuple[str, ...] = ()
    """The attested forms of `word`."""
    part_of_speech: str = ""
    particle: str = ""
    reflexive: str = ""
    marker: str = ""
    """The preposition or complementiser that brings in what it reaches: "auf", "de la", "to"."""
    reaches: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.word:
            raise InputError("An operator needs a word.")
        if self.part_of_speech:
            _require(self.part_of_speech, PARTS_OF_SPEECH, f"the part of speech of “{self}”")
        for value in self.reaches:
            _require(value, tuple(REACHES), f"what “{self}” reaches")

    def __str__(self) -> str:
        return self.citation or self.word

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.word, *self.forms]))

    def as_dict(self) -> dict[str, Any]:
        return {name: list(v) if isinstance(v, tuple) else v for name, v in asdict(self).items()}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Operator":
        """Other keys are passed over, so a stored candidate or a lexicon's entry reads as it is."""
        given: dict[str, Any] = {"word": ""}
        for field in fields(cls):
            if value := data.get(field.name):
                is_list = field.default == ()
                texts = value if is_list and isinstance(value, list | tuple) else [value]
                if is_list == isinstance(value, str) or not all(isinstance(text, str) for text in texts):
                    kind = "a list of texts" if is_list else "text"
                    raise InputError(f"An operator's {field.name} must be {kind}.")
                given[field.name] = tuple(texts) if is_list else value
        return cls(**given)


def _require(value: str, allowed: tuple[str, ...], subject: str) -> None:
    if value not in allowed:
        raise InputError(f"“{value[:40]}” cannot be {subject}. Use one of: {', '.join(allowed)}.")
