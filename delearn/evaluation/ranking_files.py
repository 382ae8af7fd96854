"""Reading another system's ranking."""

import math
import re
from pathlib import Path

from delearn.tables import WORD_HEADINGS, Choices, Read, Row, Table, read_table, spelling_key
from delearn.tables.cells import NUMBER
from delearn.tables.layout import IGNORED
from delearn.tables.words import WORD, ask_about_heading, entries_of, find_words, is_numeric

RANK, SCORE = "rank", "score"
COLUMNS = {
    WORD: (*WORD_HEADINGS, "item"),
    RANK: ("position", "place", "ranking", "order"),
    SCORE: ("weight", "value", "probability", "confidence"),
}
NOT_SCORES = {"id", "index", "no", "frequency", "freq", "count", "contexts", "iteration", "year", "length"}
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def read_ranking(path: str | Path, *, data: bytes | None = None, choices: Choices | None = None) -> list[str]:
    return ranking_table(path, data=data, choices=choices).content


def ranking_table(
    path: str | Path, *, data: bytes | None = None, choices: Choices | None = None
) -> Read[list[str]]:
    """The words, best first: by a rank column, else by a score column (highest first), else as written."""
    table = read_table(path, COLUMNS, data=data, choices=choices)
    find_words(table, _is_entry, only_de=False)
    ask_about_heading(table)
    entries = entries_of(table)
    if len(table.header) > 1 and len(table.columns(WORD)) == 1:
        _check_one_a_row(table, entries)
    if (at := _order_column(table)) is None:
        table.notes.append("Best first, as written.")
    else:
        is_rank = table.roles[at] == RANK
        table.notes.append(f"Ordered by “{table.title(at)}”, {'lowest' if is_rank else 'highest'} first.")
        numbers = dict(zip((row.line for row in table.rows), _numbers(table, at), strict=True))
        entries.sort(key=lambda entry: numbers[entry[0]], reverse=not is_rank)
    return Read(list(dict.fromkeys(word for _, word in entries)), table.layout)


def _is_entry(row: Row) -> bool:
    """Beside a score, "#metoo" is a word and "#REF!" is a fault, so only a note is left out."""
    return not (row.is_comment and (len(row.filled) == 1 or " " in row.filled[0]))


def _check_one_a_row(table: Table, entries: list[tuple[int, str]]) -> None:
    [at] = table.columns(WORD)
    for line, cells in table.rows:
        if not cells[at]:
            raise table.error(line, "the word is missing.")
    first_lines: dict[str, int] = {}
    for line, word in entries:
        if (earlier := first_lines.setdefault(word, line)) != line:
            raise table.error(line, f"“{word}” is also on line {earlier}. Give one ranking a file.")


def _order_column(table: Table) -> int | None:
    given = [at for role in (RANK, SCORE) if (at := table.column(role)) is not None]
    if not given:
        return _unnamed_order(table)
    at = next((at for at in given if at in table.chosen), given[0])
    table.take(IGNORED, *set(given) - {at})
    if table.roles[at] == SCORE:
        scores, last = _numbers(table, at), table.rows[-1]
        is_sum = len(scores) > 2 and scores[-1] and math.isclose(scores[-1], sum(scores[:-1]))
        if is_sum and last.cells[table.columns(WORD)[0]].casefold() in ("total", "sum"):
            raise table.error(last.line, "this looks like a row of totals. Remove it.")
        if at not in table.chosen and len(set(scores)) > 3 and scores == sorted(scores):
            problem = (
                "the scores rise down the file, so the best word may be first (a rank) or last (a score)."
            )
            raise table.ask_columns(problem, [(RANK, at), (SCORE, at)])
    return at


def _unnamed_order(table: Table) -> int | None:
    """Numbers that count 1, 2, 3 or that fall agree with the written order. About any others, we ask."""
    figures = [at for at in table.spare() if _is_mostly_numbers(table, at)]
    figures = [at for at in figures if spelling_key(table.header[at]) not in NOT_SCORES]
    counters = [at for at in figures if _counts_rows(table, at)]
    measures = [at for at in figures if at not in counters]
    for at in measures:
        if is_numeric(table, at) and (numbers := _numbers(table, at)) == sorted(numbers, reverse=True):
            table.take(SCORE, at)
            return at
    if measures:
        at = measures[0]
        problem = f"“{table.title(at)}” may be a score (highest first), a rank (lowest first) or neither."
        raise table.ask_columns(problem, [(SCORE, at), (RANK, at), (IGNORED, at)])
    table.take(RANK, *counters[:1])
    return counters[0] if counters else None


def _is_mostly_numbers(table: Table, at: int) -> bool:
    numbers = sum(count for text, count in table.counts(at).items() if NUMBER.fullmatch(text))
    return numbers > len(table.rows) / 2 and len(table.counts(at)) > 1


def _counts_rows(table: Table, at: int) -> bool:
    cells = [row.cells[at].rstrip(".") for row in table.rows]
    return any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))


def _numbers(table: Table, column: int) -> list[float]:
    written = [(row.line, row.cells[column].replace("−", "-")) for row in table.rows]
    for line, text in written:
        if not NUMBER.fullmatch(text):
            raise table.error(line, f"“{text}” is not a number. Write it as 1234 or 0.5.")
    # Beside 987, the order depends on whether 1,234 has a decimal mark or a thousands mark.
    marked = [(line, text) for line, text in written if re.search("[.,]", text)]
    if 0 < len(marked) < len(written) and all(THOUSANDS.fullmatch(text) for _, text in marked):
        line, text = marked[0]
        raise table.error(line, f"“{text}” may be thousands or a decimal. Write it as 1234 or 1.2340.")
    return [float(text.replace(",", ".")) for _, text in written]
