"""JSON Lines, JSON and Parquet: records, of which one field holds the text."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any

from delearn.corpus import limits
from delearn.corpus.document import SAMPLE_LINES, Document, Text
from delearn.corpus.formats.columns import choose_column
from delearn.corpus.formats.wrapping import read_passages
from delearn.errors import InputError

RECORD_LINE = re.compile(r'\s*(\{\s*".*\}|\[\s*(\d+\s*,\s*)*".*["\d\]}el]\s*\])\s*$')
STRING = r'"(?:[^"\\\n]|\\.)*+"'
JSON_START = re.compile(
    r"(?:\s*(?://|/\*|```|#).*\n)*+\s*+"
    rf"""(?:(?:\[\s*)*+\{{\s*{STRING}\s*:|(?:\[\s*)++{STRING}\s*(?:,\s*["\d]|\]\s*(?:,|$)))"""
)
LINE_ENDS = re.compile("\r\n?|\0")
SURROGATE = re.compile("[\ud800-\udfff]")
UNNAMED = "text"
WIDEST_ROW = 30

Record = tuple[str, Any]
"""Where it is, for messages, and its content."""


def _as_record(value: Any) -> Any:
    """A list that mixes a text with numbers or codes is a row, and its places are columns."""
    if not isinstance(value, list) or len(value) > WIDEST_ROW:
        return value
    texts = [isinstance(each, str) and (" " in each or not each[-1:].isalnum()) for each in value]
    is_row = any(isinstance(each, str) and " " in each for each in value) and not all(texts)
    return {f"#{place}": each for place, each in enumerate(value, 1)} if is_row else value


def _fields(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each text in a record, under the keys that lead to it. Numbers as keys stand for a list's places."""
    if isinstance(value, str):
        yield path or UNNAMED, value
    elif value is None:
        yield path, ""
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, path if key.isdigit() else f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        is_tokens = len(value) > 1 and all(isinstance(each, str) and " " not in each for each in value)
        for inner in [" ".join(value)] if is_tokens else value or [None]:
            yield from _fields(_as_record(inner), path)


def _choose(document: Document, records: list[Record], part: str) -> str:
    columns = defaultdict(list)
    for _, record in records:
        for field, text in islice(_fields(record), 1000 * SAMPLE_LINES):
            columns[field].append(text)
    return choose_column(document, {name: texts[:SAMPLE_LINES] for name, texts in columns.items()}, part)


def _texts(document: Document, records: Iterator[Record], field: str) -> Iterator[str]:
    for place, record in records:
        found = [(name, text) for name, text in _fields(record) if f"{field}.".startswith(f"{name}.")]
        if not found:
            raise InputError(f"{document.name}, {place}, has no text under “{field}”.")
        for text in (text for name, text in found if name == field):
            if not text.isascii() and SURROGATE.search(text):
                raise InputError(f"{document.name}, {place}, holds half of a Unicode surrogate pair.")
            yield LINE_ENDS.sub("\n", text)


def _read(document: Document, records: Iterator[Record]) -> Text:
    records = ((place, _as_record(record)) for place, record in records)
    first = list(islice(records, SAMPLE_LINES))
    field = _choose(document, first, "field")
    return read_passages(document, _texts(document, chain(first, records), field), field)


def is_json_lines(document: Document) -> bool:
    records = [bool(RECORD_LINE.match(line)) for line in document.sample]
    return len(records) > 1 and (
        records[0] or (2 * sum(records) > len(records) and document.sample[0].strip() != "[")
    )


def read_json_lines(document: Document) -> Text:
    def records() -> Iterator[Record]:
        for number, line in enumerate(document.each_line(), 1):
            try:
                if line.strip():
                    yield f"line {number}", json.loads(line)
            except (ValueError, RecursionError):
                raise InputError(f"{document.name}, line {number}, is not a JSON object.") from None

    return _read(document, records())


def is_json(document: Document) -> bool:
    """Even after a comment or a Markdown fence, which its reader then refuses."""
    return bool(JSON_START.match(document.head))


def read_json(document: Document) -> Text:
    """An array is read an item at a time, so it may be of any size."""
    import ijson

    def values() -> Iterator[Any]:
        found, unfinished = ijson.sendable_list(), 0
        prefix = "item" if document.head.lstrip().startswith("[") else ""
        parser = ijson.items_coro(found, prefix, multiple_values=True)
        try:
            for chunk in filter(None, document.chunks()):
                parser.send(chunk.encode())
                unfinished = 0 if found else unfinished + len(chunk)
                limits.check_held_whole(document.name, unfinished)
                yield from found
                found.clear()
            parser.close()
        except (ijson.JSONError, UnicodeError) as error:
            raise InputError(f"{document.name} is not valid JSON ({str(error).splitlines()[0]}).") from None
        yield from found

    return _read(document, ((f"item {number}", value) for number, value in enumerate(values(), 1)))


def is_parquet(document: Document) -> bool:
    return document.first_bytes.startswith(b"PAR1") and b"\0" in document.first_bytes


def read_parquet(document: Document) -> Text:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def rows() -> Iterator[Any]:
        with TemporaryFile() as file:  # its index is at its end, and an archive's member cannot seek
            file.writelines(document.data())
            try:
                table = pq.ParquetFile(file)
                for group in map(table.metadata.row_group, range(table.num_row_groups)):
                    limits.check_unpacked(document.name, group.total_byte_size)
                texts = [field.name for field in table.schema_arrow if "string" in str(field.type)]
                for batch in table.iter_batches(SAMPLE_LINES, columns=texts, use_threads=False):
                    yield from batch.to_pylist()
            except (pa.ArrowException, OSError, UnicodeError):
                raise InputError(f"{document.name} is a damaged or incomplete Parquet file.") from None

    return _read(document, ((f"row {number}", row) for number, row in enumerate(rows(), 1)))
