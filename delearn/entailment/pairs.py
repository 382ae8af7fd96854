"""A text and a hypothesis."""

from dataclasses import dataclass

from delearn.errors import InputError
from delearn.tables.records import NOT_TEXT

MAX_CHARACTERS = 3_000


@dataclass(frozen=True)
class Pair:
    text: str
    hypothesis: str
    label: bool | None = None
    id: str = ""

    def __post_init__(self) -> None:
        for name, sentence in (("text", self.text), ("hypothesis", self.hypothesis)):
            if len(sentence) > MAX_CHARACTERS:
                raise InputError(f"The {name} is over the limit of {MAX_CHARACTERS:,} characters.")
            if not any(map(str.isalnum, sentence)):
                raise InputError(f"The {name} has no words.")
        for name, value in (("text", self.text), ("hypothesis", self.hypothesis), ("id", self.id)):
            if NOT_TEXT.search(value):
                raise InputError(f"The {name} holds a character that is not text.")
