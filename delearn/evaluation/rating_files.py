"""Reading tables of labels: who gave which label to which item."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from delearn.evaluation import label_columns, surveys, tool_exports
from delearn.evaluation.label_headings import ANNOTATOR, COLUMNS, ITEM, LABEL, person_in
from delearn.evaluation.labels import DE, LABELS, NA_SPELLINGS, NOT_DE, is_gap
from delearn.evaluation.ratings import Ratings
from delearn.tables import Choices, Read, Table, read_table, showing
from delearn.tables.cells import folded, tidy
from delearn.tables.layout import MISSING, OPEN, Value
from delearn.tables.verdicts import label_meant, label_named

Na = Literal["missing", "label"] | None
MINUSES = ("-", "−", "–")


class LabelRow(NamedTuple):
    line: int
    item: str
    annotator: str
    label: str


def read_ratings(
    path: str | Path, *, data: bytes | None = None, na: Na = None, choices: Choices | None = None
) -> Ratings:
    return ratings_table(path, data=data, na=na, choices=choices).content


def read_labels(
    path: str | Path, *, data: bytes | None = None, choices: Choices | None = None
) -> list[LabelRow]:
    return labels_table(path, data=data, choices=choices).content


def ratings_table(
    path: str | Path, *, data: bytes | None = None, na: Na = None, choices: Choices | None = None
) -> Read[Ratings]:
    """Any nominal labels, in any letter case. An empty cell is a missing label.

    Beside DE, not DE and Hard, a cell such as "NA" is missing too; beside other labels, `na` must say.
    """
    table = read_table(path, COLUMNS, data=data, choices=choices, reshape=tool_exports.reshape)
    shape = label_columns.arrange(table)
    if LABEL in table.named and not table.columns(ANNOTATOR):
        raise table.refusal(f"{table.name} has a label column but no annotator column. Head it “annotator”.")
    values = table.interpret((*LABELS, LABEL, MISSING), partial(_nominal_meanings, na=na))
    for value in table.values:
        if value.meaning == OPEN:
            doubt = (
                "may be a label or a missing one" if is_gap(folded(value.text)) else "may be several labels"
            )
            raise table.ask_value(value, f"{doubt}.", (MISSING, LABEL))
    rows = _labelled(table, shape, values)
    with showing(layout := table.layout):
        return Read(Ratings.from_rows(row[1:] for row in rows), layout)


def labels_table(
    path: str | Path, *, data: bytes | None = None, choices: Choices | None = None, annotator: str = ""
) -> Read[list[LabelRow]]:
    """DE, not DE and Hard labels collected elsewhere.

    A lone column of labels is `annotator`'s, else that of the person in its heading, else that of "".
    """
    table = read_table(path, COLUMNS, data=data, choices=choices, reshape=tool_exports.reshape)
    shape = label_columns.arrange(table)
    if shape != label_columns.ROWS:
        label_columns.find_word_column(table)
    values = table.interpret((*LABELS, MISSING), _de_meanings)
    for value in table.values:
        if value.meaning == OPEN:
            doubt = "may be a label or a missing one" if is_gap(folded(value.text)) else "is not a label"
            raise table.ask_value(value, f"{doubt}. What does it mean?", table.meanings)
    rows = _labelled(table, shape, values)
    if shape == label_columns.COLUMNS and len(columns := table.columns(LABEL)) == 1:
        whose = annotator or person_in(tidy(table.header[columns[0]]))
        rows = [row._replace(annotator=whose) for row in rows]
    return Read(rows, table.layout)


def _nominal_meanings(texts: list[str], chosen: dict[str, str], na: Na) -> dict[str, str]:
    """Spellings of DE, not DE and Hard are those labels, unless one stands alone among other labels."""
    gaps = {text for text in texts if is_gap(text) and not (text in MINUSES and "+" in texts)} - chosen.keys()
    meant = {text: chosen.get(text) or label_named(text) or LABEL for text in texts if text not in gaps}
    if LABEL in meant.values() or (gaps and na == LABEL):
        named = {text: meaning for text, meaning in meant.items() if meaning != LABEL}
        own = {text: OPEN if _is_several(text, texts) else LABEL for text in meant}
        own |= named if len(named) > 1 and NOT_DE in named.values() else {}
        return own | dict.fromkeys(gaps, na or OPEN)
    return meant | {text: na or _gap_meaning(text, meant.values()) for text in gaps}


def _de_meanings(texts: list[str], chosen: dict[str, str]) -> dict[str, str]:
    meant = {text: chosen.get(text) or label_meant(text) or OPEN for text in texts}
    gaps = {text: _gap_meaning(text, meant.values()) for text in filter(is_gap, texts)}
    if "+" in texts:
        gaps |= dict.fromkeys(MINUSES, OPEN if NOT_DE in meant.values() else NOT_DE)
    return meant | gaps


def _gap_meaning(text: str, labels: Iterable[str]) -> str:
    """A mark is no label only where both answers are written in some other way."""
    return MISSING if text in NA_SPELLINGS or {DE, NOT_DE} <= set(labels) else OPEN


def _is_several(text: str, texts: list[str]) -> bool:
    """Tools export a multiple choice as a list, or with a mark between the labels."""
    parts = [part.strip() for part in re.split("[,;#|]", text)]
    is_joined = len(parts) > 1 and all(part in texts or label_named(part) for part in parts)
    return (is_joined and not parts[0].isdigit()) or text.startswith(('["', '{"', "[{", "[["))


def _labelled(table: Table, shape: str, values: dict[str, Value]) -> list[LabelRow]:
    spellings: dict[str, str] = {}
    names: dict[str, str] = {}
    kept: dict[tuple[str, str], LabelRow] = {}
    for line, item, name, text in _cells(table, shape):
        if not text or (value := values[text]).meaning == MISSING:
            continue
        if not item or not name:
            raise table.error(line, f"the label “{value.text}” has no {ANNOTATOR if item else ITEM}.")
        if name not in names:
            names[name] = spellings.setdefault(folded(name), tidy(name))
        row = LabelRow(line, tidy(item), names[name], value.text if value.meaning == LABEL else value.meaning)
        if (earlier := kept.setdefault((row.item, row.annotator), row)).label != row.label:
            problem = f"“{row.item}” is “{row.label}” here but “{earlier.label}” on {table.grid.unit}"
            raise table.error(line, f"{problem} {earlier.line}, from the same annotator. Keep one.")
    if not kept:
        raise table.refusal(f"{table.name} has no labels.")
    return list(kept.values())


def _cells(table: Table, shape: str) -> Iterator[tuple[int, str, str, str]]:
    """Each cell of labels, after its line, item and annotator."""
    item, annotator, labels = table.column(ITEM), table.column(ANNOTATOR), table.columns(LABEL)
    titles = surveys.items_of(table) if shape == label_columns.ROWS else list(map(table.title, labels))
    if shape == label_columns.COLUMNS:
        for line, cells in table.rows:
            key = f"line {line}" if item is None else cells[item]
            yield from ((line, key, title, cells[at]) for at, title in zip(labels, titles, strict=True))
        return
    names = (
        surveys.nameless_respondents(table)
        if annotator is None
        else [row.cells[annotator] for row in table.rows]
    )
    for (line, cells), name in zip(table.rows, names, strict=True):
        for at, title in zip(labels, titles, strict=True):
            yield line, title if item is None else cells[item], name, cells[at]
