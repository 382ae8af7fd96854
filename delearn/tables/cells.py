"""What the text of a cell amounts to."""

import re
import unicodedata

from delearn.tables.writing import format_cell

NUMBER = re.compile(r"[+\-−]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|inf)", re.IGNORECASE)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """The same for the ways to write one label or name. pandas, for one, writes 1 as 1.0 beside gaps."""
    text = re.sub(r"(?<=\w)\.$", "", " ".join(unicodedata.normalize("NFKC", text).casefold().split()))
    if re.fullmatch(r"-?[0-9]+([.,]0+|([.,][0-9]+)?e[+-][0-9]+)", text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text


def brief(text: str, length: int = 40) -> str:
    """On one line, and short enough for a message."""
    text = format_cell(text)
    return text if len(text) <= length else text[: length - 1] + "…"
