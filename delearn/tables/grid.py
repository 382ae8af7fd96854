"""From a file's bytes to numbered rows of text cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from delearn.errors import InputError
from delearn.tables.headers import Columns, Row, find_header
from delearn.tables.separators import ONE_COLUMN, find_separator, without_separator_line
from delearn.tables.writing import unescape_formula

MAX_BYTES = 50_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000
MAX_LINE_CHARACTERS = 100_000


def read_rows(path: Path, data: bytes | None, columns: Columns) -> list[Row]:
    """The rows that are not blank, by the separator or from the sheet that best shows the wanted header."""
    if data is None:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB for a table.")
    if path.suffix.lower() in (".json", ".jsonl"):
        raise InputError(f"{path.name} is JSON, not a table. Give CSV, TSV or xlsx.")
    if data.startswith(b"PK\x03\x04"):
        sheets = _read_sheets(path.name, data)
        return max(
            sheets, key=lambda rows: (len(find_header(rows, columns).positions), bool(rows)), default=[]
        )
    return _read_text(path.name, _decode(path.name, data), columns)


def _decode(name: str, data: bytes) -> list[str]:
    fix = "Save the file as CSV UTF-8 or as .xlsx."
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise InputError(f"{name}, line {line}: this is not UTF-8 text. {fix}") from None
    lines = list(islice(io.StringIO(text, newline=""), MAX_ROWS + 1))
    _check_size(name, len(lines), 0)
    for number, content in enumerate(lines, 1):
        if "\0" in content:
            raise InputError(f"{name}, line {number}: this is not UTF-8 text. {fix}")
        if len(content) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name}, line {number}: over the limit of {MAX_LINE_CHARACTERS:,} characters.")
    return lines


def _read_text(name: str, lines: list[str], columns: Columns) -> list[Row]:
    separator = find_separator("".join(lines), columns)
    lines[:1] = map(without_separator_line, lines[:1])
    if separator in ("\t", ONE_COLUMN):
        # Such files are often written with no quoting at all, and then a quote mark is just text.
        try:
            rows = _collect(name, _split(name, lines, separator))
            if not any(_swallowed_rows(row, separator) for row in rows):
                return rows
        except InputError:
            pass
        return _collect(name, enumerate((line.split(separator) for line in lines), 1))
    return _collect(name, _split(name, lines, separator))


def _swallowed_rows(row: Row, separator: str) -> bool:
    boundary = "\n" if separator == ONE_COLUMN else separator
    return any(boundary in cell for cell in row.cells)


def _split(name: str, lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{name}, line {start}: a quoted cell is not closed properly. "
            'Put the whole cell in quotes, and write each quote inside it twice ("").'
        ) from None


def _read_sheets(name: str, data: bytes) -> list[list[Row]]:
    import openpyxl

    row_count = cell_count = 0

    def cells_of(sheet: Any) -> Iterator[list[str]]:
        # A few bytes can name a far-off cell in every sheet, so the limits hold for the whole workbook.
        nonlocal row_count, cell_count
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
        for values in sheet.iter_rows(values_only=True):
            row_count, cell_count = row_count + 1, cell_count + len(values)
            _check_size(name, row_count, cell_count)
            yield list(map(_cell_text, values))

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{name} unpacks to over the limit of {MAX_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                _collect(name, enumerate(cells_of(sheet), 1))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError(f"{name} is not a readable workbook. Save it as .xlsx or as CSV UTF-8.") from error


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _collect(name: str, numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows, cell_count = [], 0
    for line, written in numbered:
        cell_count += len(written)
        _check_size(name, line, cell_count)
        cells = tuple(unescape_formula(cell.strip()) for cell in written)
        # A table pasted from a chat or a wiki comes between Markdown fences.
        if any(cells) and not (cells[0].startswith("```") and not any(cells[1:])):
            rows.append(Row(line, cells))
    return rows


def _check_size(name: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise InputError(f"{name} is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
