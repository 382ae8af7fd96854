"""Tables and word lists: read as people save them, written so that text stays text.

Every reader takes a path. For an upload, give the file's name as the path and its bytes as `data`.
"""

from delearn.tables.headers import Header, Row, find_header, spelling_key
from delearn.tables.reading import WORD_HEADINGS, Table, read_table, read_words
from delearn.tables.separators import ONE_COLUMN, find_separator, sample_rows
from delearn.tables.writing import (
    Cell,
    csv_bytes,
    csv_text,
    format_cell,
    latex_table,
    latex_text,
    markdown_table,
    markdown_text,
    numeric_columns,
    plain_table,
)

__all__ = [
    "ONE_COLUMN",
    "WORD_HEADINGS",
    "Cell",
    "Header",
    "Row",
    "Table",
    "csv_bytes",
    "csv_text",
    "find_header",
    "find_separator",
    "format_cell",
    "latex_table",
    "latex_text",
    "markdown_table",
    "markdown_text",
    "numeric_columns",
    "plain_table",
    "read_table",
    "read_words",
    "sample_rows",
    "spelling_key",
]
