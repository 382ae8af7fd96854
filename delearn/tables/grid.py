"""From a file's bytes to numbered rows of text cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from delearn.errors import InputError
from delearn.tables.writing import unescape_formula

MAX_BYTES = 50_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000
MAX_LINE_CHARACTERS = 100_000
SAMPLE_ROWS = 100
# The unit separator stands for "one column": it splits nothing, and quotes are still read.
ONE_COLUMN = "\x1f"
SEPARATORS = ("\t", ";", ",")
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        return self.filled[0].startswith("#")


# How many of the wanted headings the best header among some rows has.
HeaderScore = Callable[[Sequence[Row]], int]


def read_rows(path: Path, data: bytes | None, header_score: HeaderScore) -> list[Row]:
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
        return max(sheets, key=lambda rows: (header_score(rows[:SAMPLE_ROWS]), bool(rows)), default=[])
    return _read_text(path.name, _decode(path.name, data), header_score)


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


def _read_text(name: str, lines: list[str], header_score: HeaderScore) -> list[Row]:
    if lines and (declared := SEPARATOR_LINE.fullmatch(lines[0])):
        lines[0], separator = "\n", declared[1]
    else:
        separator = _choose_separator(name, lines, header_score)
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


def _choose_separator(name: str, lines: list[str], header_score: HeaderScore) -> str:
    sample = list(islice((line for line in lines if line.strip()), SAMPLE_ROWS))

    def fit(separator: str) -> tuple[int, float]:
        # Line by line, so that one stray quote cannot hide the rest of the sample.
        split = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample)
        rows = _collect(name, enumerate(split, 1))
        widths = Counter(len(row.cells) for row in rows if not row.is_comment)
        if separator == ONE_COLUMN:
            return header_score(rows), widths.total() / 2
        return header_score(rows), max((count for width, count in widths.items() if width > 1), default=0)

    return max((ONE_COLUMN, *SEPARATORS), key=fit)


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
