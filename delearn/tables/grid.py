"""From a file's bytes to numbered rows of text cells."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from delearn.errors import InputError
from delearn.tables.files import check_size, is_json, read_bytes, text_lines, unreadable, zipped_tables
from delearn.tables.headers import Columns, Row, find_header
from delearn.tables.layout import Choices, Setting
from delearn.tables.records import Records, json_records, tabulate
from delearn.tables.separators import ONE_COLUMN, find_separator, without_separator_line
from delearn.tables.writing import unescape_formula

MAX_LINE_CHARACTERS = 100_000
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "none": ONE_COLUMN}
# The column that tells apart the files of a zip.
FILE_NAME = "file name"
# How a workbook writes a control character, such as the carriage return in a cell of several lines.
ESCAPED_CONTROL = re.compile("_x(?!0000)(00[01][0-9A-Fa-f])_")


@dataclass(frozen=True)
class Grid:
    format: str
    rows: list[Row]
    settings: list[Setting] = field(default_factory=list)
    header: tuple[str, ...] | None = None
    """Known only where records name their fields. Otherwise it is among the rows, if anywhere."""
    unit: str = "line"

    @classmethod
    def of_records(cls, name: str, format: str, unit: str, records: Records) -> "Grid":
        header, rows = tabulate(name, unit, records)
        return cls(format, rows, header=header, unit=unit)


def read_grid(path: Path, data: bytes | None, columns: Columns, choices: Choices) -> Grid:
    """The rows that are not blank, by the separator or from the sheet that best shows the wanted header."""
    data = read_bytes(path, data)
    if not data.startswith(b"PK\x03\x04"):
        return _read_text(path, data, columns, choices)
    if files := zipped_tables(path.name, data):
        return Grid.of_records(path.name, "a zip of tables", "line", _zipped_records(files, columns, choices))
    sheets = _read_sheets(path.name, data)

    def fit(sheet: str) -> tuple[int, bool]:
        return len(find_header(sheets[sheet], columns).positions), bool(sheets[sheet])

    if (sheet := choices.sheet or max(sheets, key=fit, default="")) not in sheets:
        raise InputError(f"{path.name} has no sheet “{sheet}”. It has: {', '.join(sheets)}.")
    offered = {name: f"“{name}”" for name, rows in sheets.items() if rows}
    return Grid("a workbook", sheets[sheet], [Setting("sheet", sheet, offered, bool(choices.sheet))])


def _zipped_records(files: dict[str, bytes], columns: Columns, choices: Choices) -> Records:
    for path, data in files.items():
        grid = _read_text(Path(path), data, columns, choices)
        header, rows = grid.header, grid.rows
        if header is None and rows:
            header, rows = rows[0].cells, rows[1:]
        for line, cells in rows:
            if any(cells[len(header or ()) :]):
                raise InputError(f"{path}, line {line}: more cells than the header has.")
            yield line, dict(zip(header or (), cells, strict=False)) | {FILE_NAME: Path(path).stem}


def _read_text(path: Path, data: bytes, columns: Columns, choices: Choices) -> Grid:
    lines = text_lines(path.name, data)
    if is_json(path, data):
        return Grid.of_records(path.name, "JSON", *json_records(path.name, lines))
    for number, content in enumerate(lines, 1):
        if len(content) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{path.name}, line {number}: over the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
    if choices.separator and choices.separator not in SEPARATORS:
        raise InputError(f"“{choices.separator}” is not a separator. Use one of: {', '.join(SEPARATORS)}.")
    separator = SEPARATORS.get(choices.separator or "") or find_separator("".join(lines), columns)
    lines[:1] = map(without_separator_line, lines[:1])
    called = next((name for name, mark in SEPARATORS.items() if mark == separator), separator)
    offered = {name: name for name in (*SEPARATORS, called)}
    setting = Setting("separator", called, offered, bool(choices.separator))
    return Grid("text", _separated(path.name, lines, separator), [setting])


def _separated(name: str, lines: list[str], separator: str) -> list[Row]:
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


def _read_sheets(name: str, data: bytes) -> dict[str, list[Row]]:
    import openpyxl

    row_count = cell_count = 0

    def cells_of(sheet: Any) -> Iterator[list[str]]:
        # A few bytes can name a far-off cell in every sheet, so the limits hold for the whole workbook.
        nonlocal row_count, cell_count
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
        for values in sheet.iter_rows(values_only=True):
            row_count, cell_count = row_count + 1, cell_count + len(values)
            check_size(name, row_count, cell_count)
            yield list(map(_cell_text, values))

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                sheet.title: _collect(name, enumerate(cells_of(sheet), 1))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise unreadable(name) from error


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), str(value))


def _collect(name: str, numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows, cell_count = [], 0
    for line, written in numbered:
        cell_count += len(written)
        check_size(name, line, cell_count)
        cells = tuple(unescape_formula(cell.strip()) for cell in written)
        # A table pasted from a chat or a wiki comes between Markdown fences.
        if any(cells) and not (cells[0].startswith("```") and not any(cells[1:])):
            rows.append(Row(line, cells))
    return rows
