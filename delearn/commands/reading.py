"""The options that say how a corpus is read, and the account of how it was."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from delearn.errors import InputError

if TYPE_CHECKING:
    from delearn.corpus import Index, Reading

CHOICES = {
    "read_as": ("FORMAT", "such as text, table, jsonl, xml or vertical; skip leaves files out"),
    "column": ("NAME", "the heading, number, JSON field or XML element that holds the text"),
    "lines": ("join|keep", "whether lines are wrapped paragraphs, or each stands alone"),
}


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading", "FILES= limits a choice to a name, or a pattern such as '*.csv'."
    )
    add = group.add_argument
    add("--tokenized", action="store_true", help="one sentence a line, with spaces between tokens")
    add("--encoding", default="utf-8", metavar="E")
    for name, (value, meaning) in CHOICES.items():
        add(f"--{name.replace('_', '-')}", action="append", metavar=f"[FILES=]{value}", help=meaning)


def reading_of(args: Namespace) -> "Reading":
    from delearn.corpus import Choice, Reading

    given = ((name, *each.rpartition("=")) for name in CHOICES for each in getattr(args, name) or ())
    choices = tuple(Choice(files or "*", **{name: value}) for name, files, _, value in given)
    return Reading(args.language, args.tokenized, args.encoding, choices)


def how_read(index: "Index") -> Iterator[str]:
    from delearn.corpus import summarised

    for record in summarised(index.files()):
        count = f"; {record.sentences:,} sentence{'s' * (record.sentences != 1)}" if record.sentences else ""
        yield f"{record.name}: {record.how}{count}."
        yield from (f"  | {sentence}" for sentence in record.sample)


@contextmanager
def saying_how_read(index: "Index") -> Iterator[None]:
    """After the work, on standard error. If that fails, the reading may be why, so its one line tells too."""
    from delearn.corpus import summarised

    try:
        yield
    except InputError as error:
        readings = "; ".join(f"{record.name}: {record.how}" for record in summarised(index.files())[:3])
        raise InputError(f"{error} (Read {readings}.)") from error
    print(*how_read(index), sep="\n", file=sys.stderr)
