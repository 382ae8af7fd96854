"""How the user wants a corpus read, and the record of how each file was."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from delearn.corpus.document import Question
from delearn.corpus.formats import FORMATS
from delearn.corpus.profiles import Profile, load_profile
from delearn.errors import InputError

ALL_FILES = "*"
SKIP = "skip"
OPTIONS = {"read_as": (*FORMATS, SKIP), "column": (), "lines": ("join", "keep")}
"""What can be chosen for a file, with the values allowed where there is a list."""
FEW_FILES = 3
NO_MATCH = "matches none of the files"


@dataclass(frozen=True)
class Choice:
    """What the user says of the files whose names match a pattern. What is left empty is found out."""

    files: str = ALL_FILES
    read_as: str = ""
    column: str = ""
    """A table's heading or number, a JSON field, or an XML element."""
    lines: str = ""

    def __post_init__(self) -> None:
        for option, allowed in OPTIONS.items():
            if allowed and (value := getattr(self, option)) not in ("", *allowed):
                raise InputError(f"{value[:40]!r} is not one of: {', '.join(allowed)}.")

    @property
    def given(self) -> dict[str, str]:
        return {option: value for option in OPTIONS if (value := getattr(self, option))}

    def covers(self, name: str) -> bool:
        names = (name, name.rpartition("/")[2])
        return self.files in names or any(fnmatchcase(each, self.files) for each in names)


@dataclass(frozen=True)
class Reading:
    """How to turn files into words. `tokenized` means a sentence a line, with spaces between tokens."""

    language: str
    tokenized: bool = False
    encoding: str = "utf-8"
    choices: tuple[Choice, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", load_profile(self.language).code)
        general_first = sorted(self.choices, key=lambda choice: choice.files != ALL_FILES)
        object.__setattr__(self, "choices", tuple(choice for choice in general_first if choice.given))
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except (LookupError, ValueError):
            raise InputError(f"{self.encoding[:40]!r} is not a text encoding; try utf-8 or cp1250.") from None

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Reading":
        choices = tuple(Choice(**choice) for choice in data["choices"])
        return cls(data["language"], data["tokenized"], data["encoding"], choices)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"choices": list(map(asdict, self.choices))}

    @property
    def profile(self) -> Profile:
        return load_profile(self.language)

    def chosen_for(self, name: str) -> dict[str, str]:
        """A choice for some files overrules one for all, and a later one an earlier."""
        return {key: value for each in self.choices if each.covers(name) for key, value in each.given.items()}

    def is_same(self, other: "Reading") -> bool:
        """Whether the two say the same, however their choices are grouped."""
        patterns = {choice.files for choice in self.choices + other.choices}
        is_alike = replace(self, choices=()) == replace(other, choices=())
        return is_alike and all(self.chosen_for(each) == other.chosen_for(each) for each in patterns)

    def check_choices(self, names: Sequence[str]) -> None:
        """A choice for none of the files that were read is a slip, and its file was read some other way."""
        for choice in self.choices:
            if names and not any(map(choice.covers, names)):
                some = ", ".join(names[:FEW_FILES]) + " and more" * (len(names) > FEW_FILES)
                raise Question(f"A choice is for “{choice.files}”, which {NO_MATCH}: {some}.")

    def choosing(self, choice: Choice) -> "Reading":
        """This reading, with `choice` in place of any for the same files."""
        return replace(self, choices=(*(each for each in self.choices if each.files != choice.files), choice))


@dataclass(frozen=True)
class FileRecord:
    """How one file was read."""

    name: str
    format: str = ""
    """A key of `FORMATS`, or empty if the file was skipped unread."""
    column: str = ""
    joined: bool | None = None
    """Whether wrapped lines were joined, in a format where they might be."""
    skipped: str = ""
    """Why it gave no text."""
    sentences: int = 0
    sample: tuple[str, ...] = ()
    """A few of its sentences, from the index."""

    @property
    def how(self) -> str:
        if self.skipped:
            return f"skipped, as {self.skipped}"
        known = FORMATS[self.format]
        column = self.column and f"{known.part} “{self.column}”"
        lines = {True: "lines joined", False: "lines not joined", None: ""}[self.joined]
        return ", ".join(filter(None, [known.title, column, lines]))


def summarised(records: Iterable[FileRecord]) -> list[FileRecord]:
    """The records, with one in place of any that are many and alike."""
    alike = defaultdict(list)
    for record in records:
        alike[record.how].append(record)
    summary = []
    for group in alike.values():
        if len(group) > FEW_FILES:
            name = f"{group[0].name} and {len(group) - 1:,} more files"
            group = [replace(group[0], name=name, sentences=sum(record.sentences for record in group))]
        summary += group
    return summary
