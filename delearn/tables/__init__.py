"""Tables and word lists: read as people save them, written so that text stays text.

Every reader takes a path. For an upload, give the file's name as the path and its bytes as `data`.
A reader gives its content with the `Layout` that it found, and takes `Choices` that overrule it.
"""

from delearn.tables.describing import describe
from delearn.tables.files import MAX_BYTES
from delearn.tables.headers import Header, Row, find_header, spelling_key
from delearn.tables.layout import Choices, Layout, LayoutError, Read, showing
from delearn.tables.reading import Table, read_table
from delearn.tables.separators import ONE_COLUMN, find_separator, sample_rows
from delearn.tables.words import WORD_HEADINGS, read_words, word_list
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
    "MAX_BYTES",
    "ONE_COLUMN",
    "WORD_HEADINGS",
    "Cell",
    "Choices",
    "Header",
    "Layout",
    "LayoutError",
    "Read",
    "Row",
    "Table",
    "csv_bytes",
    "csv_text",
    "describe",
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
    "showing",
    "spelling_key",
    "word_list",
]
