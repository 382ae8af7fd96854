"""Finding the header, and the wanted columns in it, among a table's first rows."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

SAMPLE_ROWS = 100

# Each wanted column's name, with its other headings in order of preference.
Columns = Mapping[str, Sequence[str]]


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        return self.filled[0].startswith("#")


class Header(NamedTuple):
    line: int
    cells: tuple[str, ...]
    positions: dict[str, int]
    """Where each wanted column is, of those that the header names."""


NO_HEADER = Header(0, (), {})


def spelling_key(text: str) -> str:
    """What is left of a heading without its letter case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def find_header(rows: Sequence[Row], columns: Columns) -> Header:
    """The first row that names the most of `columns`, or NO_HEADER if none names any."""
    best = NO_HEADER
    for at, row in enumerate(rows[:SAMPLE_ROWS]):
        positions = positions_in(row.cells, columns)
        # One match may be chance: a list of words can hold the word "term".
        if len(positions) > len(best.positions) and (len(positions) > 1 or _are_titles(rows[:at], row)):
            best = Header(*row, positions)
    return best


def positions_in(cells: Sequence[str], columns: Columns) -> dict[str, int]:
    keys = [spelling_key(cell) for cell in cells]
    positions: dict[str, int] = {}
    for column, aliases in columns.items():
        for heading in filter(None, map(spelling_key, (column, *aliases))):
            if heading in keys and keys.index(heading) not in positions.values():
                positions[column] = keys.index(heading)
                break
    return positions


def _are_titles(above: Sequence[Row], header: Row) -> bool:
    """A title is a comment, ends short of the header, is a sentence, or is set off by a blank line."""
    if 0 < len(above) <= 3 and above[-1].line < header.line - 1 and " " in above[0].filled[0]:
        return True
    return all(
        row.is_comment or _width(row) < _width(header) or len(row.filled[0].split()) > 2 for row in above
    )


def _width(row: Row) -> int:
    return max(at for at, cell in enumerate(row.cells) if cell)
