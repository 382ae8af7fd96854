"""Finding the header and the wanted columns among a file's rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from delearn.errors import InputError
from delearn.tables.grid import MAX_CELLS, read_rows
from delearn.tables.headers import Columns, Row, find_header, positions_in, spelling_key

WORD_HEADINGS = ("words", "operator", "operators", "candidate", "term", "phrase", "token", "seed", "lemma")


@dataclass(frozen=True)
class Table:
    """Rows of text, all as wide as the header. A file with no header has a header of empty cells."""

    name: str
    header: tuple[str, ...]
    positions: dict[str, int]
    rows: list[Row]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and its cells by wanted name, for the wanted columns that the file has."""
        for line, cells in self.rows:
            yield line, {column: cells[position] for column, position in self.positions.items()}

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")


def read_table(
    path: str | Path, columns: Columns, *, required: Sequence[str] = (), data: bytes | None = None
) -> Table:
    """Read CSV, TSV or xlsx. Cells lose the spaces around them, and are otherwise never retyped.

    The header is the row that names the most of `columns`, and rows above it are dropped as titles.
    If no row names any, and none is `required`, every row is kept.
    """
    path = Path(path)
    rows = read_rows(path, data, columns)
    if not rows:
        raise InputError(f"{path.name} is empty.")
    line, header, positions = find_header(rows, columns)
    if missing := [column for column in required if column not in positions]:
        headings = ", ".join((missing[0], *columns[missing[0]]))
        raise InputError(f"{path.name} has no {missing[0]} column. Head it with one of: {headings}.")
    if not positions:
        return _squared(path.name, (), rows, columns)
    at = rows.index(Row(line, header))
    body = [row for row in rows[at + 1 :] if row.cells != header or len(header) == 1]
    _check_shape(path.name, rows[at], positions, body, data_is_text=path.suffix.lower() != ".xlsx")
    return _squared(path.name, header, body, columns)


def read_words(path: str | Path, *, data: bytes | None = None) -> list[str]:
    """A word or phrase a line, with `#` comments, or a table's word column. In order, without repeats."""
    table = read_table(path, {"word": WORD_HEADINGS}, data=data)
    rows = [row for row in table.rows if not row.is_comment]
    if table.positions:
        cells = [row.cells[table.positions["word"]] for row in rows]
    else:
        cells = [_only_cell(table, row) for row in rows]
    words = [" ".join(re.split(r"\s#(?:\s|$)", cell)[0].split()) for cell in cells if cell]
    if not words:
        raise InputError(f"{table.name} has no words.")
    return list(dict.fromkeys(words))


def _only_cell(table: Table, row: Row) -> str:
    first, *others = row.filled
    if others and not others[0].startswith("#") and " # " not in first:
        raise table.error(row.line, "several cells. Put one word on each line, or head a column “word”.")
    return first


def _check_shape(
    name: str, header: Row, positions: dict[str, int], body: list[Row], *, data_is_text: bool
) -> None:
    keys = [spelling_key(cell) for cell in header.cells]
    for position in positions.values():
        if keys.count(keys[position]) > 1:
            raise InputError(
                f"{name}, line {header.line}: two columns are headed “{header.cells[position]}”."
            )
    for row in body:
        if data_is_text and any(row.cells[len(keys) :]) and not row.is_comment:
            raise InputError(
                f"{name}, line {row.line}: more cells than the header has. "
                "Put quotes around a cell that holds the separator."
            )


def _squared(name: str, header: tuple[str, ...], body: list[Row], columns: Columns) -> Table:
    """Drop the blank columns, and pad short rows."""
    used = sorted(
        {at for cells in (header, *(row.cells for row in body)) for at, cell in enumerate(cells) if cell}
    )
    if len(used) * len(body) > MAX_CELLS:
        raise InputError(f"{name} is over the limit of {MAX_CELLS:,} cells.")

    def pick(cells: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(cells[at] if at < len(cells) else "" for at in used)

    rows = [Row(line, pick(cells)) for line, cells in body]
    return Table(name, pick(header), positions_in(pick(header), columns), rows)
