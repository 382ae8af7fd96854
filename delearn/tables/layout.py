"""How a table was read, and how a user overrules that. Every reader, command and form shares these."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from shlex import quote
from typing import Any, Generic, TypeVar

from delearn.errors import InputError
from delearn.tables.writing import format_cell

IGNORED = "ignored"
MISSING = "missing"
# A role, meaning or setting that only the user can decide.
OPEN = ""

Content = TypeVar("Content")


@dataclass(frozen=True)
class Choices:
    """What the user decided. Whatever is left out, the reader decides or asks."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Roles, by a column's heading or by its number, as in "#2"."""
    values: Mapping[str, str] = field(default_factory=dict)
    """Meanings, by the text of a label."""
    header: int | None = None
    """The header's line, or 0 if there is none."""
    annotators: str | None = None
    """Whether annotators are "rows" or "columns"."""
    sheet: str | None = None
    separator: str | None = None

    @classmethod
    def parse(cls, options: Mapping[str, Any]) -> "Choices":
        """From the OPTIONS of a command, form or request, of which `column` and `value` are lists."""
        given = {name: options[name] for name in OPTIONS if options.get(name) not in (None, "")}
        return cls(_assigned(given.pop("column", ())), _assigned(given.pop("value", ())), **given)


OPTIONS = {
    "column": "a column's role, by its heading or number: label=verdict, ignored=#4",
    "value": "what a label means: missing=-, Hard=maybe, yes=0",
    "header": "the header's line, or 0 if there is none",
    "annotators": "whether each annotator has one of the rows or one of the columns",
    "sheet": "the name of a workbook's sheet",
    "separator": "comma, semicolon, tab, bar, space or none",
}


def _assigned(assignments: Iterable[str]) -> dict[str, str]:
    parts = [assignment.partition("=") for assignment in assignments]
    for written, _, subject in parts:
        if not subject.strip():
            raise InputError(f"“{written}” is not a choice. Write it as label=verdict or missing=NA.")
    return {subject.strip(): decision.strip() for decision, _, subject in parts}


@dataclass(frozen=True)
class Column:
    number: int
    heading: str
    examples: tuple[str, ...]
    role: str
    is_chosen: bool


@dataclass(frozen=True)
class Value:
    text: str
    count: int
    meaning: str
    is_chosen: bool


@dataclass(frozen=True)
class Setting:
    name: str
    value: str
    offered: dict[str, str]
    """Each value that it may have, with what that says about the file."""
    is_chosen: bool


@dataclass(frozen=True)
class Layout:
    """All that was decided about a file, and what else could have been."""

    file: str
    format: str
    settings: tuple[Setting, ...]
    columns: tuple[Column, ...]
    roles: tuple[str, ...]
    values: tuple[Value, ...]
    meanings: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Read(Generic[Content]):
    content: Content
    layout: Layout


class LayoutError(InputError):
    """A refusal, with how far the reading got, since another reading may be the cure."""

    def __init__(self, problem: str, layout: Layout, answers: Sequence[tuple[str, str]] = ()) -> None:
        """Where the problem is a question, any one of `answers`, an option and its argument, settles it."""
        self.problem, self.layout, self.answers = problem, layout, answers
        super().__init__(self.with_options())

    def with_options(self, prefix: str = "--") -> str:
        options = [f"{prefix}{option} {quote(format_cell(argument))}" for option, argument in self.answers]
        return f"{self.problem} Give {' or '.join(options)}." if options else self.problem


@contextmanager
def showing(layout: Layout) -> Iterator[None]:
    """For checks on what was read: a file that they refuse may only have been misread."""
    try:
        yield
    except InputError as error:
        raise LayoutError(str(error), layout) from error
