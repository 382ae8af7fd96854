"""A lexicon's files. The reader also takes a word list, and the CSV or JSON of `delearn discover`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from delearn.errors import InputError
from delearn.lexicon.entries import EXAMPLE_PARTS, Entry, votes_text
from delearn.operators import Operator
from delearn.tables import Cell, Choices, Layout, Read, Table, csv_bytes, read_table, word_list
from delearn.tables.cells import tidy
from delearn.tables.files import is_json, read_bytes
from delearn.tables.words import LIST_COLUMNS, WORD, find_words, words_of

SHAPE = '{"name": …, "language": "en", "operators": [{"word": …, "forms": […]}]}'
FRAME = ["citation", "part_of_speech", "particle", "reflexive", "marker", "reaches"]
EVIDENCE = ["votes", "settled_by", "found_by", *(f"example_{part}" for part in EXAMPLE_PARTS)]
WRITTEN = [WORD, "forms", *EVIDENCE, *FRAME, "attested", "history"]
READ = {**LIST_COLUMNS, **dict.fromkeys(["forms", "iteration", *FRAME], ())}
PRINTED_TABLE = re.compile(rb"^ *rank  +word  +", re.MULTILINE)


def as_json(about: Mapping[str, Any], entries: Iterable[Entry]) -> bytes:
    return json.dumps(
        {**about, "operators": [each.as_dict() for each in entries]}, ensure_ascii=False
    ).encode()


def as_csv(entries: Iterable[Entry]) -> bytes:
    """An entry a row, with its first example of each kind. The JSON has them all."""
    return csv_bytes(WRITTEN, map(row_of, entries))


def row_of(entry: Entry) -> list[Cell]:
    described = entry.operator.as_dict()
    cells = {
        name: ", ".join(value) if isinstance(value, list) else value for name, value in described.items()
    }
    cells |= {f"example_{part}": text for each in entry.examples[:1] for part, text in each.items()}
    cells |= {
        "votes": votes_text(entry.votes),
        "settled_by": entry.settled_by,
        "found_by": "; ".join(f"{place['ranking']} (rank {place['rank']})" for place in entry.found_by),
        "attested": entry.attested[0]["text"] if entry.attested else "",
        "history": " ".join(entry.history),
    }
    return [cells.get(name) for name in WRITTEN]


@dataclass(frozen=True)
class LexiconFile:
    name: str
    operators: list[Operator]
    language: str = ""
    """Empty if the file does not say."""
    layout: Layout | None = None
    """How a table was read. JSON has a fixed shape."""


def read_lexicon(path: Path, data: bytes | None = None, choices: Choices | None = None) -> LexiconFile:
    data = read_bytes(path, data)
    if is_json(path, data):
        return from_json(path, data)
    if PRINTED_TABLE.search(data):
        raise InputError(
            f"{path.name} is a table for people to read. Run `delearn discover` with --format csv."
        )
    table = read_table(path, READ, data=data, choices=choices)
    return LexiconFile(path.stem, list(from_table(table)), layout=table.layout)


def read_operators(path: Path, data: bytes, choices: Choices | None = None) -> Read[list[Operator]]:
    """A word list, as bare words; or else a file that has operator records, with those."""
    if is_json(path, data) and b'"operators"' in data:
        return Read(from_json(path, data).operators, Layout(path.name, "a lexicon in JSON", *[()] * 6))
    words = word_list(path, data=data, choices=choices)
    if all(column.heading != "citation" for column in words.layout.columns):
        return Read(list(map(Operator, words.content)), words.layout)
    table = read_table(path, READ, data=data, choices=choices)
    return Read(list(from_table(table)), table.layout)


def from_table(table: Table) -> Iterator[Operator]:
    find_words(table)
    if (at := table.column("iteration")) is not None:
        # Each iteration of a run ranks every word anew, and the last one is the result.
        last = max(table.counts(at), key=lambda number: (len(number), number), default="")
        table.keep(lambda row: row.cells[at] == last, "earlier iterations")
    words = words_of(table)
    if table.column("forms") is None:
        yield from map(Operator, words)
        return
    for _, cells in table.records():
        if word := tidy(cells[WORD]):
            frame = {name: tidy(cells.get(name, "")) for name in FRAME} if "citation" in cells else {}
            lists = {"forms": listed(cells["forms"], word), "reaches": listed(frame.get("reaches", ""))}
            yield Operator.from_dict({**frame, WORD: word, **lists})


def listed(cell: str, word: str = "") -> list[str]:
    """A lexicon parts forms with commas. A run parts single words with spaces."""
    parts = cell.split(",") if "," in cell or " " in word else cell.split()
    return list(filter(None, map(tidy, parts)))


def from_json(path: Path, data: bytes) -> LexiconFile:
    try:
        document = last_document(data)
        is_run = "ranking" in document
        operators = list(map(Operator.from_dict, ranked(document) if is_run else document["operators"]))
        language = (document.get("reading", {}) if is_run else document).get("language")
        "".join(form for each in operators for form in each.spellings).encode()  # no lone surrogates
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path.name} is not a JSON lexicon, which has the shape {SHAPE}.") from None
    return LexiconFile(str(document.get("name") or path.stem), operators, str(language or ""))


def ranked(iteration: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for place, (word, *_) in enumerate(iteration["ranking"]):
        forms, framed = (
            iteration[name][place] if name in iteration else None for name in ("forms", "operators")
        )
        yield framed or {WORD: word, "forms": forms}


def last_document(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError:  # JSON Lines, with an iteration on each
        return json.loads(data.strip().rpartition(b"\n")[2])
