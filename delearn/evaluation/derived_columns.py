"""Columns that were worked out from the annotators' columns, and would pass for one more annotator."""

from collections import Counter
from collections.abc import Callable
from statistics import fmean

from delearn.evaluation.column_traits import FEW_ROWS, is_numbers, is_spelt, values_in
from delearn.evaluation.label_headings import is_numbered_person
from delearn.tables import Table
from delearn.tables.cells import NUMBER, folded

# A row's cell in the column, and its labels in the columns that it may come from.
Rows = list[tuple[str, list[str]]]
ROUNDING = 0.051


def derivation(table: Table, at: int, sources: list[int]) -> str:
    """What a column may be, if every row bears that out."""
    if len(sources) < 2 or len(table.rows) <= FEW_ROWS or is_numbered_person(table.header[at]):
        return ""
    written = {(cells[at], *(cells[other] for other in sources)) for _, cells in table.rows}
    rows = [(folded(cell), list(map(folded, filter(None, labels)))) for cell, *labels in written if cell]
    given = set().union(*(values_in(table, other) for other in sources))
    if is_numbers(table, at) and values_in(table, at) - given and _is_tally(rows, given):
        return "may be a count, a sum or a mean of the other columns"
    if at > sources[-1] and not is_spelt(table, at) and _tells_agreement(rows):
        return "may only say whether the other columns agree"
    return ""


def _number(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-")) if NUMBER.fullmatch(text) else float("nan")


def _is_tally(rows: Rows, given: set[str]) -> bool:
    def holds(tally: Callable[[list[str]], float]) -> bool:
        return all(abs(_number(cell) - tally(labels)) < ROUNDING for cell, labels in rows if labels)

    def counts(label: str) -> bool:
        return holds(lambda labels: labels.count(label))

    return (
        holds(lambda labels: sum(map(_number, labels)))
        or holds(lambda labels: fmean(map(_number, labels)))
        or holds(lambda labels: max(Counter(labels).values()))
        or any(map(counts, given))
    )


def _tells_agreement(rows: Rows) -> bool:
    outcomes = {(len(set(labels)) == 1, cell) for cell, labels in rows}
    return len(outcomes) == len(dict(outcomes)) == len({cell for _, cell in outcomes}) == 2
