"""Reading another system's ranking."""

import math
import re
from dataclasses import replace
from pathlib import Path

from delearn.errors import InputError
from delearn.tables import WORD_HEADINGS, Table, read_table, read_words

COLUMNS = {
    "word": (*WORD_HEADINGS, "item"),
    "rank": ("position", "place", "ranking", "order"),
    "score": ("weight", "value", "probability", "confidence"),
}
NUMBER = re.compile(r"[+-]?((\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|inf)", re.IGNORECASE)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def read_ranking(path: str | Path, *, data: bytes | None = None) -> list[str]:
    """The words, best first: by a rank column, else by a score column (highest first), else as written."""
    table = read_table(path, COLUMNS, data=data)
    # Beside a score, "#metoo" is a word and "#REF!" is a fault, so only a note is left out.
    notes = {row for row in table.rows if row.is_comment and (len(row.filled) == 1 or " " in row.filled[0])}
    table = replace(table, rows=[row for row in table.rows if row not in notes])
    if not table.positions:
        if len(table.header) == 1 or not (table.rows and any(map(NUMBER.fullmatch, table.rows[0].cells))):
            return read_words(path, data=data)
        table = replace(table, positions=_unheaded_positions(table))
    if "word" not in table.positions:
        raise InputError(f"{table.name} has no word column. Head it “word”.")
    first_lines: dict[str, int] = {}
    for line, record in table.records():
        if not record["word"]:
            raise table.error(line, "the word is missing.")
        if (earlier := first_lines.setdefault(" ".join(record["word"].split()), line)) != line:
            raise table.error(line, f"“{record['word']}” is also on line {earlier}. Give one ranking a file.")
    if not first_lines:
        raise InputError(f"{table.name} has no words.")
    ordered = sorted(zip(_sort_keys(table), first_lines, strict=True), key=lambda entry: entry[0])
    return [word for _, word in ordered]


def _unheaded_positions(table: Table) -> dict[str, int]:
    """A word beside a number: ranks if they count 1, 2, 3, and scores if they fall."""
    if len(table.header) == 2:
        at = 0 if all(NUMBER.fullmatch(row.cells[0]) for row in table.rows) else 1
        numbers = _numbers(table, at)
        if numbers == list(range(1, len(numbers) + 1)):
            return {"word": 1 - at, "rank": at}
        if numbers == sorted(numbers, reverse=True):
            return {"word": 1 - at, "score": at}
    raise InputError(f"{table.name} has no header. Head its columns “word”, and “rank” or “score”.")


def _sort_keys(table: Table) -> list[float]:
    if "rank" in table.positions:
        return _numbers(table, table.positions["rank"])
    if "score" not in table.positions:
        return [row.line for row in table.rows]
    scores = _numbers(table, table.positions["score"])
    if len(scores) > 2 and scores[-1] and math.isclose(scores[-1], sum(scores[:-1])):
        last = table.rows[-1]
        if last.cells[table.positions["word"]].casefold() in ("total", "sum"):
            raise table.error(last.line, "this looks like a row of totals. Remove it.")
    if len(set(scores)) > 3 and scores == sorted(scores):
        raise InputError(
            f"{table.name}: the scores rise down the file, so the best word may be first or last. "
            "Add a rank column."
        )
    return [-score for score in scores]


def _numbers(table: Table, column: int) -> list[float]:
    written = {row.line: row.cells[column].replace("−", "-") for row in table.rows}
    for line, text in written.items():
        if not NUMBER.fullmatch(text):
            raise table.error(line, f"“{text}” is not a number. Write it as 1234 or 0.5.")
    # Beside 987, the order depends on whether 1,234 has a decimal mark or a thousands mark.
    marked = {line: text for line, text in written.items() if re.search("[.,]", text)}
    if 0 < len(marked) < len(written) and all(map(THOUSANDS.fullmatch, marked.values())):
        line = min(marked)
        raise table.error(
            line, f"“{marked[line]}” may be thousands or a decimal. Write it as 1234 or 1.2340."
        )
    return [float(text.replace(",", ".")) for text in written.values()]
