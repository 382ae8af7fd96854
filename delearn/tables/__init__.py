"""Tables and word lists: read as people save them, written so that text stays text.

Every reader takes a path. For an upload, give the file's name as the path and its bytes as `data`.
"""

from delearn.tables.grid import Row
from delearn.tables.reading import WORD_HEADINGS, Table, read_table, read_words, spelling_key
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
    "WORD_HEADINGS",
    "Cell",
    "Row",
    "Table",
    "csv_bytes",
    "csv_text",
    "format_cell",
    "latex_table",
    "latex_text",
    "markdown_table",
    "markdown_text",
    "numeric_columns",
    "plain_table",
    "read_table",
    "read_words",
    "spelling_key",
]
