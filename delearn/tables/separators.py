"""Telling from a sample of text what parts its cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from delearn.tables.headers import SAMPLE_ROWS, Columns, Row, find_header

# The unit separator stands for "one column": it splits nothing, and quotes are still read.
ONE_COLUMN = "\x1f"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*[^\S\r\n]*(?=[\r\n]|$)', re.IGNORECASE)


def find_separator(sample: str, columns: Columns) -> str:
    """What Excel's `sep=` line declares; else the one that best shows the wanted header, or even rows."""
    if declared := SEPARATOR_LINE.match(sample):
        return declared[1]

    def fit(separator: str) -> tuple[int, float]:
        rows = sample_rows(sample, separator)
        named = len(find_header(rows, columns).positions)
        widths = Counter(len(row.cells) for row in rows if not row.is_comment)
        if separator == ONE_COLUMN:
            return named, widths.total() / 2
        widths |= _record_widths(sample, separator)
        return named, max((count for width, count in widths.items() if width > 1), default=0)

    return max((ONE_COLUMN, "\t", ";", ","), key=fit)


def _record_widths(sample: str, separator: str) -> Counter[int]:
    """As a spreadsheet counts them: a quoted cell may run over several lines."""
    records = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, strict=True)
    try:
        return Counter(
            len(cells) for cells in islice(filter(any, records), SAMPLE_ROWS) if cells[0][:1] != "#"
        )
    except csv.Error:
        return Counter()


def sample_rows(sample: str, separator: str) -> list[Row]:
    """The first rows that are not blank. Line by line, so that a stray quote or a cut hides nothing."""
    lines = enumerate(io.StringIO(without_separator_line(sample), newline=""), 1)
    cut = ((number, line[: csv.field_size_limit()]) for number, line in lines if line.strip())
    rows = (
        Row(
            number,
            tuple(map(str.strip, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))),
        )
        for number, line in cut
    )
    return list(islice((row for row in rows if row.filled), SAMPLE_ROWS))


def without_separator_line(text: str) -> str:
    """Its line end stays, so that lines keep their numbers."""
    declared = SEPARATOR_LINE.match(text)
    return text[declared.end() :] if declared else text
