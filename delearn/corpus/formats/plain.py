"""Plain text, and what is done to the text of every format."""

import html
import re

from delearn.corpus.document import Document, Text
from delearn.corpus.formats.wrapping import Wrapping

ENTITY = re.compile(r"&(?:amp;)?([A-Za-z]{2,8}|#\d{2,6}|#[xX][0-9A-Fa-f]{2,5});")
BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|[uo]l|h[1-6]|blockquote|t[rdh]|table)(?: [^<>\n]*=[^<>\n]*)? ?/?>")
INLINE_TAG = re.compile(r"</?(?:[abiu]|em|strong|span|font|img|su[bp]|code)(?: [^<>\n]*=[^<>\n]*)? ?/?>")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def read(document: Document) -> Text:
    wrapping = Wrapping(document, [document.first_lines])
    return Text(iter(wrapping.apply(document.blocks())), joined=wrapping.joins)


def tidy(text: str) -> str:
    """Undo what the web and terminals leave in text: the semicolon of `&quot;` would end a clause."""
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    if "<" in text:
        text = INLINE_TAG.sub("", BLOCK_TAG.sub("\n", text))
    return text.replace("\xa0", " ").replace("\u2028", "\n").replace("\u2029", "\n")
