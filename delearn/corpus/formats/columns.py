"""Which of a file's columns, fields or elements holds its text."""

import re
from collections.abc import Mapping, Sequence

from delearn.corpus.document import Document, Question
from delearn.corpus.marks import UNSPACED
from delearn.tables import spelling_key

TEXT_NAMES = ("text", "sentence", "content", "body", "article", "paragraph")
WORD = re.compile(r"(?<!\S)\W*[^\W\d]")
LISTED = 12


def word_count(text: str) -> float:
    """Roughly, and only as far as is needed to tell a sentence from a code or a name."""
    start = text[:200]
    return max(len(WORD.findall(start)), 0 if start.isascii() else len(UNSPACED.findall(start)) / 2)


def _filled(values: Sequence[str]) -> list[str]:
    return [value for value in values if value.strip()]


def _mean_words(values: Sequence[str]) -> float:
    return sum(map(word_count, _filled(values))) / (len(_filled(values)) or 1)


def is_prose(values: Sequence[str]) -> bool:
    return _mean_words(values) >= 3


def _likely(columns: Mapping[str, Sequence[str]]) -> list[str]:
    prose = [name for name, values in columns.items() if is_prose(values)]
    # A column that repeats a few values, such as a source's name, is no rival to one that varies.
    varied = [name for name in prose if 4 * len(set(columns[name])) > len(columns[name])] or prose
    named = [name for name in columns if spelling_key(name.rpartition(".")[2]) in TEXT_NAMES]
    return [name for name in named if name in prose] or (varied + named if varied else named)


def choose_column(document: Document, columns: Mapping[str, Sequence[str]], part: str = "column") -> str:
    """The one that the user chose, or the only one that is likely, given the first values of each."""
    names = list(columns)
    if chosen := document.column:
        found = [name for name in names if name == chosen]
        found = found or [
            name for name in names if chosen.lower() in (name.lower(), name.lower().rpartition(".")[2])
        ]
        found = found or [name for place, name in enumerate(names, 1) if str(place) == chosen]
        problem = f"has {'more than one' if found else 'no'} {part} “{chosen}”"
    else:
        found = _likely(columns)
        problem = (
            f"has text in more than one {part}" if found else f"has no {part} that looks like running text"
        )
    if len(found) == 1:
        return found[0]
    shown = [
        f"“{name}” ({' '.join(''.join(_filled(columns[name])[:1]).split())[:30] or 'empty'})"
        for name in (found or names)[:LISTED]
    ]
    choose = f"Choose one (--column): {', '.join(shown)}. " if shown else ""
    raise Question(f"{document.name} {problem}. {choose}If it is plain text, say so (--read-as text).")
