"""The formats that corpora come in. Each is told from a file's content, and read into running text."""

from collections.abc import Callable
from typing import NamedTuple

from delearn.corpus.document import BLOCK_BYTES, Document, Text
from delearn.corpus.formats import foreign, markup, plain, records, subtitles, tables, treebanks


class Format(NamedTuple):
    title: str
    fits: Callable[[Document], bool]
    read: Callable[[Document], Text]
    part: str = "column"
    """Its word for the part of a file that holds the text."""


# The first that fits is taken.
FORMATS = {
    "parquet": Format("Parquet", records.is_parquet, records.read_parquet),
    "jsonl": Format("JSON Lines", records.is_json_lines, records.read_json_lines, "field"),
    "json": Format("JSON", records.is_json, records.read_json, "field"),
    "subtitles": Format("subtitles", subtitles.fits, subtitles.read),
    "conllu": Format("CoNLL-U", treebanks.is_conllu, treebanks.read_conllu),
    "vertical": Format("vertical text", treebanks.is_vertical, treebanks.read_vertical),
    "html": Format("HTML", markup.is_html, markup.read_html, "element"),
    "xml": Format("XML", markup.is_xml, markup.read_xml, "element"),
    "tagged": Format("text between tags", markup.has_tags, markup.read_tagged, "element"),
    "numbered": Format("numbered sentences", tables.is_numbered, tables.read_numbered),
    "table": Format("table", tables.is_table, tables.read_table),
    "text": Format("plain text", lambda document: True, plain.read),
}


def format_of(document: Document) -> str:
    """The key of the format that was chosen or fits; or nothing, for a blank file."""
    if records.is_parquet(document):
        return "parquet"
    foreign.refuse_binary(document)
    if not document.head.strip() and len(document.first_bytes) < BLOCK_BYTES:
        return ""
    if document.read_as:
        return document.read_as
    foreign.refuse_other_markup(document)
    return next(key for key, each in FORMATS.items() if each.fits(document))
