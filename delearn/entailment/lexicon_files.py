"""A lexicon's name and words, from a word list, a study's export or what `delearn discover` prints."""

import json
import re
from pathlib import Path
from typing import Any

from delearn.entailment.files import is_json, read_bytes
from delearn.errors import InputError
from delearn.tables import WORD_HEADINGS, read_table, read_words

SHAPE = '{"name": …, "language": "en", "operators": [{"word": …, "forms": […]}]}'
# The header of the table that `delearn discover` aligns with spaces, and the word in one of its rows.
ALIGNED_HEADER = re.compile(rb"^ *rank  +word  +score ", re.MULTILINE)
ALIGNED_WORD = re.compile(r"^ *\d+  +(\S+(?: \S+)*)  ", re.MULTILINE)


def read_lexicon(path: Path, data: bytes | None) -> tuple[str, list[str]]:
    data = read_bytes(path, data)
    if is_json(path, data):
        return from_json(path, data)
    if ALIGNED_HEADER.search(data):
        return path.stem, ALIGNED_WORD.findall(data.decode(errors="replace"))
    return path.stem, from_table(path, data)


def from_table(path: Path, data: bytes) -> list[str]:
    table = read_table(path, {"word": WORD_HEADINGS, "forms": (), "iteration": ()}, data=data)
    if "word" not in table.positions or len(table.positions) == 1:
        return read_words(path, data=data)
    records = [record for _, record in table.records() if record["word"] and record["word"][0] != "#"]
    if not records:
        raise InputError(f"{path.name} has no words.")
    # Each iteration of a run ranks every word anew, and the last one is the result.
    last = max((record.get("iteration", "") for record in records), key=lambda number: (len(number), number))
    return [word for record in records if record.get("iteration", "") == last for word in spellings(record)]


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
