"""A lexicon's name and words, from a word list, a study's export or `delearn discover`'s CSV or JSON."""

import json
import re
from pathlib import Path
from typing import Any

from delearn.errors import InputError
from delearn.tables import WORD_HEADINGS, Choices, Layout, Table, read_table
from delearn.tables.cells import tidy
from delearn.tables.files import is_json, read_bytes
from delearn.tables.words import WORD, find_words, words_of

SHAPE = '{"name": …, "language": "en", "operators": [{"word": …, "forms": […]}]}'
COLUMNS = {WORD: WORD_HEADINGS, "forms": (), "iteration": ()}
PRINTED_TABLE = re.compile(rb"^ *rank  +word  +score ", re.MULTILINE)


def read_lexicon(path: Path, data: bytes | None) -> tuple[str, list[str]]:
    return lexicon_table(path, data)[:2]


def lexicon_table(
    path: Path, data: bytes | None = None, choices: Choices | None = None
) -> tuple[str, list[str], Layout | None]:
    """JSON has a fixed shape, and so no layout."""
    data = read_bytes(path, data)
    if is_json(path, data):
        return *from_json(path, data), None
    if PRINTED_TABLE.search(data):
        raise InputError(
            f"{path.name} is a table for people to read. Run `delearn discover` with --format csv."
        )
    table = read_table(path, COLUMNS, data=data, choices=choices)
    return path.stem, from_table(table), table.layout


def from_table(table: Table) -> list[str]:
    find_words(table)
    if (at := table.column("iteration")) is not None:
        # Each iteration of a run ranks every word anew, and the last one is the result.
        last = max(table.counts(at), key=lambda number: (len(number), number), default="")
        table.keep(lambda row: row.cells[at] == last, "earlier iterations")
    words = words_of(table)
    if table.column("forms") is None:
        return words
    return [tidy(word) for _, record in table.records() if record[WORD] for word in spellings(record)]


def spellings(record: dict[str, str]) -> list[str]:
    """A study parts a word's forms with commas, and a run with spaces."""
    forms = record.get("forms", "")
    return [record["word"], *(forms.split(",") if "," in forms or " " in record["word"] else forms.split())]


def from_json(path: Path, data: bytes) -> tuple[str, list[str]]:
    try:
        document = last_document(data)
        if "ranking" in document:
            language = document.get("reading", {}).get("language")
            words = [word for word, _ in document["ranking"]]
            words += [form for forms in document.get("forms", []) for form in forms]
        else:
            language = document.get("language")
            words = [
                word
                for entry in document["operators"]
                for word in [entry["word"]] + (entry.get("forms") or [])
            ]
        "".join(words).encode()  # raises unless every one is text
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path.name} is not a JSON lexicon, which has the shape {SHAPE}.") from None
    if re.split("[-_]", str(language or "en").strip().lower())[0] != "en":
        raise InputError(f"{path.name} is a lexicon of “{language}”, and entailment is for English only.")
    return str(document.get("name") or path.stem), words


def last_document(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError:  # JSON Lines, with an iteration on each
        return json.loads(data.strip().rpartition(b"\n")[2])
