"""Pairs of a text and a hypothesis, from RTE XML, tables and JSON Lines."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from delearn.entailment.files import is_json, opening, read_bytes
from delearn.errors import InputError
from delearn.tables import format_cell, read_table, spelling_key

MAX_CHARACTERS = 3_000
MAX_PAIRS = 100_000

COLUMNS = {
    "text": ("sentence1", "premise", "t", "sentence_a", "text1"),
    "hypothesis": ("sentence2", "h", "sentence_b", "text2"),
    "gold_label": (
        "label",
        "entailment",
        "entails",
        "value",
        "entailment_label",
        "entailment_judgment",
        "gold",
    ),
    "pair_id": ("id", "index", "idx"),
}
LABELS = {
    **dict.fromkeys(("yes", "true", "entailment", "entails", "entailed"), True),
    **dict.fromkeys(("no", "false", "neutral", "contradiction", "unknown"), False),
    **dict.fromkeys(("noentailment", "nonentailment", "notentailment", "notentailed"), False),
}
# SNLI writes "-" where its annotators did not agree.
NO_LABEL = ("", "-", "-1")
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

# Where in the file a pair stands, and its fields under the names of COLUMNS.
Records = Iterator[tuple[str, Mapping[str, str]]]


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


def read_pairs(path: str | Path, *, data: bytes | None = None) -> list[Pair]:
    """The pairs of a file, whose content tells its format. For an upload, give its bytes as `data`."""
    path = Path(path)
    data = read_bytes(path, data)
    reader = xml_records if opening(data) == b"<" else json_records if is_json(path, data) else table_records
    pairs: list[Pair] = []
    for number, (place, record) in enumerate(reader(path, data), 1):
        if number > MAX_PAIRS:
            raise InputError(f"{path.name} is over the limit of {MAX_PAIRS:,} pairs.")
        text, hypothesis = (" ".join(record.get(name, "").split()) for name in ("text", "hypothesis"))
        try:
            pairs.append(
                Pair(
                    text,
                    hypothesis,
                    label(record.get("gold_label", "")),
                    record.get("pair_id") or str(number),
                )
            )
        except InputError as error:
            raise InputError(f"{path.name}, {place}: {error}") from None
    if not pairs:
        raise InputError(f"{path.name} has no pairs.")
    return pairs


def label(written: str) -> bool | None:
    if written.strip() in NO_LABEL:
        return None
    if spelling_key(written) in LABELS:
        return LABELS[spelling_key(written)]
    # Numbers are refused because sets disagree: 0 means entailment in GLUE, and its absence elsewhere.
    shown = format_cell(written)[:40]
    raise InputError(f"“{shown}” is not a label. Write yes or no, or entailment, neutral or contradiction.")


def by_column(fields: Mapping[str, object]) -> dict[str, str]:
    given = {name: value for name, value in fields.items() if value is not None}
    return {column: str(given[name]) for column, name in field_names(tuple(given)).items()}


@lru_cache
def field_names(names: tuple[str, ...]) -> dict[str, str]:
    """The name under which a record has each column. Nearly all records of a file share them."""
    by_key = {spelling_key(name): name for name in names}
    return {
        column: by_key[key]
        for column, aliases in COLUMNS.items()
        for key in map(spelling_key, reversed((column, *aliases)))
        if key in by_key
    }


def table_records(path: Path, data: bytes) -> Records:
    table = read_table(path, COLUMNS, required=("text", "hypothesis"), data=data)
    return ((f"line {line}", record) for line, record in table.records())


def json_records(path: Path, data: bytes) -> Records:
    for number, line in enumerate(data.splitlines(), 1):
        if line.strip():
            try:
                fields = dict(json.loads(line).items())
            except (ValueError, AttributeError, RecursionError):
                raise InputError(
                    f"{path.name}, line {number}: each line must be one JSON object, in UTF-8."
                ) from None
            yield f"line {number}", by_column(fields)


def xml_records(path: Path, data: bytes) -> Records:
    try:
        elements = (
            element for _, element in iterparse(io.BytesIO(data.lstrip())) if element.tag.lower() == "pair"
        )
        for number, pair in enumerate(elements, 1):
            yield (
                f"pair {number}",
                by_column(pair.attrib | {child.tag: "".join(child.itertext()) for child in pair}),
            )
            pair.clear()
    except DefusedXmlException:
        raise InputError(f"{path.name} declares XML entities, which are not allowed.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path.name} is not well-formed XML: {error}.") from None
