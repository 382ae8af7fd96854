"""Reading tables of labels: long (item, annotator, label) or wide (a row an item, a column an annotator)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from delearn.errors import InputError
from delearn.evaluation.labels import LABELS, label_meant, label_named
from delearn.evaluation.ratings import Ratings
from delearn.tables import WORD_HEADINGS, Row, Table, read_table, spelling_key

ID_HEADINGS = ("item id", "unit", "subject", "case", "task", "task id", "text", "sentence", "id")
COLUMNS = {
    "item": ("items", "word", *WORD_HEADINGS, *ID_HEADINGS),
    "annotator": (
        "annotator id",
        "annotator name",
        "rater",
        "rater id",
        "coder",
        "judge",
        "worker",
        "worker id",
        "user",
    ),
    "label": ("labels", "rating", "judgment", "judgement", "annotation", "category", "answer", "class"),
}
# Columns of a wide table that hold no independent labels.
OTHER_HEADINGS = (
    *("note", "notes", "comment", "comments", "remark", "remarks", "example", "examples", "translation"),
    *("rank", "score", "frequency", "pos", "date"),
)
SETTLED_HEADINGS = ("final", "final label", "majority", "conference", "consensus")
NOT_ANNOTATORS = {
    spelling_key(name) for name in ("item", *COLUMNS["item"], *OTHER_HEADINGS, *SETTLED_HEADINGS)
}
# What R, pandas, spreadsheets and databases write for a missing value.
NA_SPELLINGS = {"na", "n/a", "#n/a", "<na>", "nan", "null"}


class LabelRow(NamedTuple):
    line: int
    item: str
    annotator: str
    label: str


def read_ratings(
    path: str | Path, *, data: bytes | None = None, na: Literal["missing", "label"] | None = None
) -> Ratings:
    """Any nominal labels, in any letter case. An empty cell is a missing label.

    Beside DE, not DE and Hard, a cell such as "NA" is missing too; beside other labels, `na` must say.
    """
    table = read_table(path, COLUMNS, data=data)
    if "label" in table.positions and "annotator" not in table.positions:
        raise InputError(f"{table.name} has a label column but no annotator column. Head it “annotator”.")
    rows = list(_label_rows(table))
    present = [row for row in rows if na == "label" or row.label.casefold() not in NA_SPELLINGS]
    names = {label: label_named(label) for label in {row.label for row in present}}
    if na is None and len(present) < len(rows) and not all(names.values()):
        row = next(row for row in rows if row.label not in names)
        fix = "Empty such cells, or give --na missing or --na label."
        raise table.error(row.line, f"“{row.label}” may be a label or a missing one. {fix}")
    if not all(names.values()):
        names = dict(_first_spellings(row.label for row in present))
    checked = _without_repeats(table, (row._replace(label=names[row.label] or row.label) for row in present))
    return Ratings.from_rows(row[1:] for row in checked)


def read_labels(path: str | Path, *, data: bytes | None = None) -> list[LabelRow]:
    """DE, not DE and Hard labels collected elsewhere. The annotator is "" if the file names none."""
    columns = {"word": (*WORD_HEADINGS, "item"), "annotator": COLUMNS["annotator"], "label": COLUMNS["label"]}
    table = read_table(path, columns, required=["word"], data=data)
    table = replace(table, positions=table.positions | {"item": table.positions["word"]})
    rows = []
    for row in _label_rows(table):
        if label := label_meant(_folded(row.label)):
            rows.append(row._replace(label=label))
        elif row.label.casefold() not in NA_SPELLINGS:
            giver = f" (from “{row.annotator}”)" if row.annotator else ""
            raise table.error(row.line, f"“{row.label}” is not a label{giver}. Use {', '.join(LABELS)}.")
    return _without_repeats(table, rows)


def _label_rows(table: Table) -> Iterator[LabelRow]:
    is_long = "label" in table.positions or "annotator" in table.positions
    for line, item, annotator, label in _long_rows(table) if is_long else _wide_rows(table):
        if label and not item:
            raise table.error(line, f"the label “{label}” has no item.")
        if label:
            yield LabelRow(line, _tidy(item), _tidy(annotator), _tidy(label))


def _long_rows(table: Table) -> Iterator[LabelRow]:
    for column in ("item", "label"):
        if column not in table.positions:
            raise InputError(f"{table.name} has no {column} column. Head it “{column}”.")
    for line, record in table.records():
        if record["label"] and record.get("annotator") == "":
            raise table.error(line, f"the label “{record['label']}” has no annotator.")
        yield LabelRow(line, record["item"], record.get("annotator", ""), record["label"])


def _wide_rows(table: Table) -> Iterator[LabelRow]:
    if table.positions:
        header, rows = table.header, table.rows
        item_at: int | None = table.positions["item"]
    else:
        header, rows = _unnamed_header(table)
        item_at = _item_column(table, header, rows)
    # An unheaded first column is the row number that pandas and R write.
    annotators = {
        at: name
        for at, name in enumerate(header)
        if at != item_at and (name or at) and spelling_key(name) not in NOT_ANNOTATORS
    }
    _check_annotators(table, annotators, rows)
    if rows and item_at is not None and rows[-1].cells[item_at].casefold() in ("total", "sum"):
        last = _values(rows[-1:], annotators)
        if any(map(str.isdigit, last - _values(rows[:-1], annotators))):
            raise table.error(rows[-1].line, "this looks like a row of totals. Remove it.")
    for line, cells in rows:
        item = f"line {line}" if item_at is None else cells[item_at]
        for at, annotator in annotators.items():
            yield LabelRow(line, item, annotator, cells[at])


def _unnamed_header(table: Table) -> tuple[tuple[str, ...], list[Row]]:
    """With no heading that we know, the header is the first row that fills the width of the table."""
    for at, row in enumerate(table.rows):
        if len(row.cells) > 1 and all(row.cells[1:]):
            body = table.rows[at + 1 :]
            if not _values(body, range(1, len(row.cells))) & _values([row], range(1, len(row.cells))):
                return row.cells, body
            break
    raise InputError(
        f"{table.name} has no header. "
        "Head its columns item, annotator, label; or item, then each annotator's name."
    )


def _item_column(table: Table, header: tuple[str, ...], rows: list[Row]) -> int | None:
    """A column with too many different cells to be labels; else the first, unless it holds labels."""
    values = [_values(rows, [at]) for at in range(len(header))]
    for at, own in enumerate(values):
        if len(own) == len(rows) and len(own) > 2 * len(_without(values, at)):
            return at
    first, rest = values[0], _without(values, 0)
    if not header[0] or not first & rest:
        return 0
    if len(first) < len(rows) and len(first - rest) <= len(rest):
        return None
    raise InputError(
        f"{table.name}: “{header[0]}” may hold items or labels. Head the column of items “item”."
    )


def _check_annotators(table: Table, annotators: dict[int, str], rows: list[Row]) -> None:
    names = [name.casefold() for name in annotators.values()]
    if "" in names:
        raise InputError(f"{table.name} has a column with no heading. Name its annotator, or remove it.")
    values = [_values(rows, [at]) for at in annotators]
    for place, (at, name) in enumerate(annotators.items()):
        if names.count(name.casefold()) > 1:
            raise InputError(f"{table.name} has two columns headed “{name}”.")
        own, others = values[place], _without(values, place)
        free_text = others and len(own) > max(len(others), 3) and len(own & others) < len(own) / 4
        others_overlap = len(others) < sum(map(len, values)) - len(own)
        apart = others_overlap and not own & others and sum(bool(row.cells[at]) for row in rows) > 4
        if (free_text or apart) and not all(map(label_meant, own)):
            raise InputError(
                f"{table.name}: the column “{name}” does not hold the labels that the others do. "
                "Remove it, or head the columns item, annotator, label."
            )


def _values(rows: list[Row], columns: Iterable[int]) -> set[str]:
    return set(map(_folded, {row.cells[at] for at in columns for row in rows})) - {"", *NA_SPELLINGS}


def _without(values: list[set[str]], at: int) -> set[str]:
    return set().union(*values[:at], *values[at + 1 :])


def _folded(text: str) -> str:
    """The same for the ways to write one label or name. pandas, for one, writes 1 as 1.0 beside gaps."""
    text = re.sub(r"(?<=\w)\.$", "", unicodedata.normalize("NFKC", text).casefold())
    if re.fullmatch(r"-?[0-9]+([.,]0+|([.,][0-9]+)?e[+-][0-9]+)", text):
        return f"{float(text.replace(',', '.')):.15g}"
    return text


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _first_spellings(texts: Iterable[str]) -> dict[str, str]:
    """Each text as it was first written, of the spellings that fold together."""
    first: dict[str, str] = {}
    return {text: first.setdefault(_folded(text), text) for text in dict.fromkeys(texts)}


def _without_repeats(table: Table, labelled: Iterable[LabelRow]) -> list[LabelRow]:
    rows = list(labelled)
    if not rows:
        raise InputError(f"{table.name} has no labels.")
    annotators = _first_spellings(row.annotator for row in rows)
    kept: dict[tuple[str, str], LabelRow] = {}
    for line, item, written, label in rows:
        annotator = annotators[written]
        earlier = kept.setdefault((item, annotator), LabelRow(line, item, annotator, label))
        if earlier.label != label:
            problem = f"“{item}” is “{label}” here but “{earlier.label}” on line {earlier.line}"
            raise table.error(line, f"{problem}, from the same annotator. Keep one.")
    return list(kept.values())
