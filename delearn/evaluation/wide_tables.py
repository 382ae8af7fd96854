"""Tables of labels with a row for each item, or for each annotator."""

import re
from collections import Counter

from delearn.evaluation import tool_exports
from delearn.evaluation.column_traits import (
    alike_columns,
    heading_key,
    is_like_others,
    is_numbers,
    is_spelt,
    is_times,
    unexplained,
    values_beside,
    values_in,
)
from delearn.evaluation.label_headings import (
    ANNOTATOR,
    ITEM,
    LABEL,
    LABEL_KEYS,
    PERSON_KEYS,
    WEIGHT_KEYS,
    asks_about_item,
    is_bookkeeping,
    is_numbered_person,
)
from delearn.evaluation.labels import label_named
from delearn.tables import LayoutError, Table, spelling_key
from delearn.tables.cells import NUMBER, folded
from delearn.tables.layout import IGNORED

ROWS, COLUMNS = "rows", "columns"
ORIENTATIONS = {COLUMNS: "a column each", ROWS: "a row each"}
# With no more rows than this, columns differ by chance.
FEW_ROWS = 4


def arrange_wide(table: Table, annotators: str) -> None:
    table.decide("annotators", annotators, ORIENTATIONS)
    (_arrange_rows if annotators == ROWS else _arrange_columns)(table)
    if not table.columns(LABEL):
        table.require(LABEL, [])
    if not table.choices.annotators:
        _refuse_counts(table)
    if annotators == COLUMNS:
        _refuse_totals(table)
        if not table.choices.annotators and _may_be_rows(table):
            raise table.ask_setting(
                "the annotators may be the columns or the rows.", "annotators", COLUMNS, ROWS
            )
        _check_annotators(table)


def _arrange_rows(table: Table) -> None:
    """Each column that holds labels is an item, whatever its heading says."""
    misnamed = [at for at in table.named.values() if at and is_like_others(table, at)]
    table.take(IGNORED, *misnamed, *table.columns(LABEL))
    ids = table.columns(ITEM) + ([0] if spelling_key(table.header[0]) in ("", *PERSON_KEYS) else [])
    table.take(IGNORED, *table.columns(ITEM))
    spare = [at for at in table.spare() if not is_times(table, at)]
    if table.format == tool_exports.QUALTRICS:
        spare = [at for at in spare if spelling_key(table.header[at]) not in tool_exports.QUALTRICS_KEYS]
    asked = [at for at in spare if asks_about_item(table.header[at])]
    offered = asked if len(asked) > 1 else spare
    spelt = [at for at in spare if any(map(label_named, table.counts(at)))]
    table.take(LABEL, *(spelt or alike_columns(table, [at for at in offered if at not in ids])))
    table.take(LABEL, *[at for at in asked if _shares_question(table, at)])
    others = [at for at in table.spare() if at in spare]
    if table.column(ANNOTATOR) is None:
        names = [at for at in others if spelling_key(table.header[at]) in PERSON_KEYS]
        names += [at for at in others if at == 0 or at in ids]
        table.take(ANNOTATOR, *[at for at in names if table.counts(at).total() == len(table.rows)][:1])
    # Beside DE labels it is plain which questions are about something else, unless they ask the same.
    for at in unexplained(table, offered):
        is_person = spelling_key(table.header[at]) in PERSON_KEYS
        if not is_person and (not spelt or _shares_question(table, at)):
            raise _ask_if_labels(table, at, "does not hold the labels that the other columns do")


def _shares_question(table: Table, at: int) -> bool:
    """Whether its heading differs from one over labels only in the word that it asks about."""

    def question(at: int) -> str:
        return re.sub(r"\[.*| [-–] .*|^\S+$", "", table.title(at))

    return question(at) in map(question, table.columns(LABEL))


def _arrange_columns(table: Table) -> None:
    if not table.columns(ITEM):
        table.take(ITEM, *table.columns(ANNOTATOR) or _item_column(table))
    table.take(IGNORED, *table.columns(ANNOTATOR))
    # An unheaded first column is the row number that pandas and R write.
    offered = [at for at in unexplained(table) if at or table.header[at] or not any(table.header)]
    given = table.columns(LABEL)
    alike = [at for at in alike_columns(table, given + offered) if at in offered]
    table.take(LABEL, *(offered if alike or not given else []))


def _item_column(table: Table) -> list[int]:
    """A column with too many different cells to be labels; else the first, unless it holds labels."""
    spare = [at for at in table.spare() if not is_bookkeeping(table.header[at])]
    rest = values_beside(table, spare + table.columns(LABEL))
    for at in spare:
        if len(own := values_in(table, at)) == len(table.rows) and len(own) > 2 * len(rest(at)):
            return [at]
    if not spare:
        return []
    first, others = values_in(table, spare[0]), rest(spare[0])
    if (any(table.header) and not table.header[spare[0]]) or not first & others:
        return spare[:1]
    if table.chosen.intersection(range(spare[0])) or (
        len(first) < len(table.rows) and len(first - others) <= len(others)
    ):
        return []
    problem = f"“{table.title(spare[0])}” may hold items or labels."
    raise table.ask_columns(problem, [(ITEM, spare[0]), (LABEL, spare[0])])


def _may_be_rows(table: Table) -> bool:
    """Studies have more items than annotators, but only a heading makes that sure."""
    items, labels = table.columns(ITEM), table.columns(LABEL)
    headings = [table.header[at] for at in labels]
    if table.chosen.intersection(items) or (
        ITEM in table.named and heading_key(table, ITEM) not in ("id", "subject")
    ):
        return False
    if len(labels) < 2 or all(map(is_numbered_person, headings)):
        return False
    are_people = any(all(map(is_numbered_person, table.counts(at))) for at in items)
    is_timed = any(is_times(table, at) for at in range(len(table.header))) and ITEM not in table.named
    has_person_key = ITEM not in table.named and heading_key(table, ITEM) in PERSON_KEYS
    return (
        len(labels) > len(table.rows)
        or are_people
        or is_timed
        or has_person_key
        or all(map(asks_about_item, headings))
    )


def _check_annotators(table: Table) -> None:
    labels = table.columns(LABEL)
    names = Counter(table.title(at).casefold() for at in labels)
    rest, alike = values_beside(table, labels), alike_columns(table, labels)
    for at in labels:
        if names[table.title(at).casefold()] > 1:
            raise table.refusal(f"{table.name} has two columns headed “{table.title(at)}”.")
        if at in table.chosen or len(labels) == 1:
            continue
        own, others = values_in(table, at), rest(at)
        if spelling_key(table.header[at]) in LABEL_KEYS:
            raise _ask_if_labels(
                table, at, "stands beside other columns of labels, and may not be an annotator"
            )
        if any(table.header) and not table.header[at]:
            raise _ask_if_labels(table, at, "has no heading")
        is_plain = table.counts(at).total() > FEW_ROWS and (alike or min(len(own), len(others)) > 1)
        if at not in alike and others and (is_plain or len(own) > max(len(others), 3)):
            raise _ask_if_labels(table, at, "does not hold the labels that the other columns do")
    *others_at, last = labels
    if len(others_at) > 1 and last not in table.chosen and _tells_agreement(table, last, others_at):
        raise _ask_if_labels(table, last, "may only say whether the other columns agree")


def _tells_agreement(table: Table, at: int, others: list[int]) -> bool:
    outcomes = {(len({row.cells[other] for other in others}) == 1, row.cells[at]) for row in table.rows}
    is_function = len(outcomes) == len(dict(outcomes)) == len({cell for _, cell in outcomes}) == 2
    return is_function and len(table.rows) > FEW_ROWS and not is_spelt(table, at)


def _ask_if_labels(table: Table, at: int, doubt: str) -> LayoutError:
    problem = f"“{table.title(at)}” {doubt}. Is it ignored, or are these labels too?"
    return table.ask_columns(problem, [(IGNORED, at), (LABEL, at)])


def _refuse_totals(table: Table) -> None:
    *rows, last = table.rows
    if any(last.cells[at].casefold() in ("total", "sum") for at in table.columns(ITEM)):
        labels = table.columns(LABEL)
        new = {last.cells[at] for at in labels} - {row.cells[at] for row in rows for at in labels}
        if any(map(NUMBER.fullmatch, new)):
            raise table.error(last.line, "this looks like a row of totals. Remove it.")


def _refuse_counts(table: Table) -> None:
    """Votes for each label, a confusion matrix and weighted rows all look like numbered labels."""
    labels, keys = table.columns(LABEL), table.columns(ITEM) + table.columns(ANNOTATOR)
    headings = [folded(table.header[at]) for at in labels]
    is_counts = sum(bool(label_named(heading)) for heading in headings) > 1
    cells = {cell for at in labels for cell in table.counts(at)}
    if len(labels) > 1 and all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        sums = {sum(int(row.cells[at] or 0) for at in labels) for row in table.rows}
        rows = {tuple(row.cells[at] for at in labels) for row in table.rows}
        is_counts |= len(sums) == 1 and len(rows) > 2
        is_counts |= any(values_in(table, at) == set(headings) for at in keys)
        is_counts |= {"yes", "no"} <= set(headings)
    weights = [at for at, heading in enumerate(table.header) if spelling_key(heading) in WEIGHT_KEYS]
    if is_counts or (not keys and any(is_numbers(table, at) for at in weights if at not in table.chosen)):
        problem = "this looks like counts, not a label for each item and annotator. Are these really labels?"
        raise table.ask_setting(problem, "annotators", table.settings["annotators"].value)
