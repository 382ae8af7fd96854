"""JSON and JSON Lines as a table: a record a row, and a field a column."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from delearn.errors import InputError
from delearn.tables.files import check_size
from delearn.tables.headers import Row

NOT_TEXT = re.compile("[\0\ud800-\udfff]")

Records = Iterable[tuple[int, Mapping[str, Any]]]


def json_records(name: str, lines: list[str]) -> tuple[str, Records]:
    """The numbered objects, and what their numbers count."""
    try:
        whole = json.loads("".join(lines))
    except (ValueError, RecursionError) as error:
        if "".join(lines).lstrip().startswith("["):
            raise InputError(f"{name} is not well-formed JSON: {error}.") from None
        return "line", _objects(name, "line", _parsed(lines))
    return "record", _objects(name, "record", enumerate(whole if isinstance(whole, list) else [whole], 1))


def _parsed(lines: list[str]) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                yield number, None


def _objects(name: str, unit: str, numbered: Iterable[tuple[int, object]]) -> Records:
    for number, record in numbered:
        if not isinstance(record, dict):
            raise InputError(f"{name}, {unit} {number}: each {unit} must be one JSON object.")
        yield number, record


def tabulate(name: str, unit: str, records: Records) -> tuple[tuple[str, ...], list[Row]]:
    """The header and the rows. A nested field is headed by its path, as in "data.text"."""
    fields: dict[str, None] = {}
    rows = []
    for number, record in records:
        cells = dict(_cells(record))
        if any(map(NOT_TEXT.search, (*cells, *cells.values()))):
            raise InputError(f"{name}, {unit} {number}: it holds a character that is not text.")
        fields.update(dict.fromkeys(cells))
        if any(cells.values()):
            rows.append(Row(number, tuple(cells.get(field, "") for field in fields)))
        check_size(name, len(rows), len(rows) * len(fields))
    return tuple(fields), rows


def _cells(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for field, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{field}.{inner}", _text(part)) for inner, part in value.items())
        else:
            yield field, _text(value)


def _text(value: object) -> str:
    match value:
        case None | []:
            return ""
        case str(text) | [str(text)]:
            return text.strip()
        case [int(number)]:
            return str(number)
    return json.dumps(value, ensure_ascii=False)
