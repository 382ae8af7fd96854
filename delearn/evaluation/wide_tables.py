"""Tables of labels with a row for each item, or for each annotator."""

from collections import Counter
from collections.abc import Iterator

from delearn.evaluation.column_traits import (
    FEW_ROWS,
    alike_columns,
    ask_if_labels,
    heading_key,
    is_like_others,
    is_numbers,
    is_spelt,
    time_columns,
    unexplained,
    values_beside,
    values_in,
)
from delearn.evaluation.derived_columns import derivation
from delearn.evaluation.label_headings import (
    ANNOTATOR,
    ITEM,
    LABEL,
    LABEL_KEYS,
    PERSON_KEYS,
    WEIGHT_KEYS,
    is_bookkeeping,
    is_numbered_person,
    may_be_surname,
    words_in,
)
from delearn.evaluation.questions import sets_off_item
from delearn.evaluation.surveys import arrange_rows
from delearn.tables import Table, spelling_key
from delearn.tables.cells import NUMBER, folded
from delearn.tables.layout import IGNORED
from delearn.tables.verdicts import label_named

ROWS, COLUMNS = "rows", "columns"
ORIENTATIONS = {COLUMNS: "a column each", ROWS: "a row each"}


def arrange_wide(table: Table, annotators: str) -> None:
    table.decide("annotators", annotators, ORIENTATIONS)
    (arrange_rows if annotators == ROWS else _arrange_columns)(table)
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


def _arrange_columns(table: Table) -> None:
    if not table.columns(ITEM):
        table.take(ITEM, *table.columns(ANNOTATOR) or _item_column(table))
    table.take(IGNORED, *table.columns(ANNOTATOR))
    # An unheaded first column is the row number that pandas and R write.
    offered = [at for at in unexplained(table) if at or table.header[at] or not any(table.header)]
    # Beside a column that is headed as the labels, it takes a likeness to make others count.
    headed = [at for at in table.columns(LABEL) if spelling_key(table.header[at]) in LABEL_KEYS]
    if not headed or set(offered).intersection(alike_columns(table, headed + offered)):
        table.take(LABEL, *offered)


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
    keys = [key for at in items for key in table.counts(at)]
    is_timed = bool(time_columns(table)) and (ITEM not in table.named or heading_key(table, ITEM) == "id")
    return (
        len(labels) > len(table.rows)
        or is_timed
        or (ITEM not in table.named and heading_key(table, ITEM) in PERSON_KEYS)
        or (bool(keys) and _are_people(keys, headings))
        or all(sets_off_item(heading) or heading.endswith("?") for heading in headings)
    )


def _are_people(keys: list[str], headings: list[str]) -> bool:
    """Whether the rows' keys look more like names than the headings do. Some scripts have no capitals."""
    if all(is_numbered_person(key) or "@" in key for key in keys):
        return True
    if any(heading[:1].isupper() for heading in headings) or any(len(key.split()) > 3 for key in keys):
        return False
    return all(
        key[0].isupper() or (key[0].isalpha() and not key[0].islower() and len(headings) > 3) for key in keys
    )


def _check_annotators(table: Table) -> None:
    labels = table.columns(LABEL)
    for name, count in Counter(table.title(at).casefold() for at in labels).items():
        if count > 1:
            twin = next(at for at in labels if table.title(at).casefold() == name)
            raise table.refusal(f"{table.name} has two columns headed “{table.title(twin)}”.")
    for at in table.spare():
        if may_be_surname(table.header[at]) and is_like_others(table, at):
            raise ask_if_labels(table, at, "may be an annotator, or be derived from the others")
    for at, doubt in _doubts(table, labels) if len(labels) > 1 else ():
        # One answer does for "Ana sure", "Bob sure" and the rest of their kind.
        kind = words_in(table.header[at])[1:]
        answered = [other for other in table.chosen if kind and words_in(table.header[other])[1:] == kind]
        if not answered:
            raise ask_if_labels(table, at, doubt)
        table.take(LABEL if table.roles[answered[0]] == LABEL else IGNORED, at)


def _doubts(table: Table, labels: list[int]) -> Iterator[tuple[int, str]]:
    """The columns that may not be an annotator's, each with the reason."""
    rest, alike = values_beside(table, labels), alike_columns(table, labels)
    main = _linked_values(table, [at for at in labels if is_spelt(table, at)] or alike[:1], alike)
    for place, at in enumerate(labels):
        if at in table.chosen:
            continue
        own, others = values_in(table, at), rest(at)
        is_odd = at not in alike or (bool(own) and own.isdisjoint(main))
        is_plain = table.counts(at).total() > FEW_ROWS and (alike or min(len(own), len(others)) > 1)
        if spelling_key(table.header[at]) in LABEL_KEYS:
            yield at, "stands beside other columns of labels, and may not be an annotator"
        elif any(table.header) and not table.header[at]:
            yield at, "has no heading"
        elif is_odd and others and (is_plain or len(own) > max(len(others), 3)):
            yield at, "does not hold the labels that the other columns do"
        elif at == labels[-1] or own - others:
            sources = [other for other in labels if other != at]
            if doubt := derivation(table, at, sources[:place]) or derivation(table, at, sources):
                yield at, doubt


def _linked_values(table: Table, start: list[int], columns: list[int]) -> set[str]:
    """The values of the columns that shared values lead to from `start`."""
    linked = set().union(*(values_in(table, at) for at in start))
    rest = [values_in(table, at) for at in columns]
    while reached := [own for own in rest if own & linked and own - linked]:
        linked.update(*reached)
    return linked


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
