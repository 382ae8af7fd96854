"""Which columns of a table hold the items, the annotators and the labels.

A table is long, with a row for each label, or wide, with a row for each item or for each annotator.
"""

from delearn.evaluation import surveys, tool_exports
from delearn.evaluation.column_traits import (
    heading_key,
    is_key,
    is_like_others,
    is_numbers,
    is_spelt,
    repeats,
    unexplained,
    varies,
)
from delearn.evaluation.label_headings import (
    ANNOTATOR,
    ID_KEYS,
    ITEM,
    LABEL,
    PERSON_KEYS,
    WORD_KEYS,
    is_bookkeeping,
)
from delearn.evaluation.wide_tables import COLUMNS, ORIENTATIONS, ROWS, arrange_wide
from delearn.tables import Table, spelling_key
from delearn.tables.cells import folded
from delearn.tables.layout import IGNORED

LONG = "long"


def arrange(table: Table) -> str:
    """Give the columns their roles. The table is LONG, or has its annotators as ROWS or COLUMNS."""
    if table.choices.annotators not in (None, *ORIENTATIONS):
        raise table.refusal(f"Annotators are {ROWS} or {COLUMNS}, not “{table.choices.annotators}”.")
    _find_header(table)
    if not table.rows:
        raise table.refusal(f"{table.name} has no labels.")
    # A heading such as "judge" or "term" may be a name or a word, with labels under it.
    keys = table.columns(ITEM) + table.columns(ANNOTATOR)
    table.take(IGNORED, *(at for at in keys if is_spelt(table, at) and len(table.header) > 3))
    table.take(IGNORED, *(at for at in table.columns(ANNOTATOR) if not table.counts(at)))
    tool_exports.place_columns(table)
    is_survey = surveys.is_survey(table)
    if not is_survey:
        _find_annotator(table)
    if not is_survey and _is_long(table):
        _arrange_long(table)
        return LONG
    orientation = table.choices.annotators or (ROWS if is_survey or table.columns(ANNOTATOR) else COLUMNS)
    arrange_wide(table, orientation)
    return orientation


def find_word_column(table: Table) -> None:
    """Labels for a study belong to the word, and not to its number."""
    if table.chosen.intersection(table.columns(ITEM)):
        return
    places = {spelling_key(table.header[at]): at for at in (*table.spare(), *table.columns(ITEM))}
    if named := [places[key] for key in WORD_KEYS if key in places]:
        table.move(ITEM, named[0])
    elif not table.columns(ITEM) or heading_key(table, ITEM) in ID_KEYS:
        items = max((len(table.counts(at)) for at in table.columns(ITEM)), default=0)
        offered = unexplained(table, tool_exports.input_columns(table))
        texts = [at for at in offered if not is_numbers(table, at) and not is_spelt(table, at)]
        table.take(IGNORED, *table.columns(ITEM))
        table.require(ITEM, [at for at in texts if len(table.counts(at)) > items / 2])


def _find_header(table: Table) -> None:
    """With no heading that we know, the header is the first row that fills the width of the table."""
    if not table.may_have_header:
        return
    first = next((row for row in table.rows if all(row.cells[1:])), table.rows[0])
    below = {cell for row in table.rows if row.line > first.line for cell in row.cells[1:] if cell}
    if set(map(folded, below)).intersection(map(folded, first.cells[1:])):
        raise table.ask_setting(
            f"line {first.line} may be a header, or hold labels.", "header", first.line, 0
        )
    table.head(first.line)


def _find_annotator(table: Table) -> None:
    """Beside one column of labels, another may say whose they are."""
    if table.columns(ANNOTATOR) or table.choices.annotators:
        return
    spare = [at for at in table.spare() if not is_spelt(table, at) and not is_like_others(table, at)]
    people = [at for key in PERSON_KEYS for at in spare if spelling_key(table.header[at]) == key]
    if people and (
        table.columns(LABEL) or 1 < len(table.counts(people[0])) < table.counts(people[0]).total()
    ):
        table.take(ANNOTATOR, people[0])
        return
    # Where items come back, labels that are taken for one person's would be merged.
    spare = [at for at in spare if not is_bookkeeping(table.header[at]) and len(table.counts(at)) > 1]
    for item in table.columns(ITEM) or spare:
        if repeats(table, item) and (others := [at for at in spare if is_key(table, item, at)]):
            at = min([*others, *{item}.intersection(spare)], key=lambda at: len(table.counts(at)))
            readings = [(ANNOTATOR, at)]
            if at != item and spelling_key(table.header[item]) in PERSON_KEYS:
                readings.insert(0, (ANNOTATOR, item))
            if not any(varies(table, item, other) for other in range(len(table.header)) if other != at):
                readings.append((IGNORED, at))
            named = " or ".join(f"“{table.title(each)}”" for role, each in readings if role == ANNOTATOR)
            raise table.ask_columns(
                f"items come more than once, so {named} may name the annotators.", readings
            )


def _is_long(table: Table) -> bool:
    if (annotator := table.column(ANNOTATOR)) is None:
        return False
    if table.choices.annotators:
        return bool(table.columns(ITEM)) and LABEL in table.named
    has_items = bool(table.columns(ITEM)) and heading_key(table, ITEM) not in ID_KEYS
    has_one_label = LABEL in table.named and not any(is_spelt(table, at) for at in unexplained(table))
    return has_items or has_one_label or repeats(table, annotator)


def _arrange_long(table: Table) -> None:
    [annotator], is_export = table.columns(ANNOTATOR), table.format != table.grid.format
    keys = [at for at in unexplained(table) if is_key(table, annotator, at) and not is_spelt(table, at)]
    item = table.require(ITEM, [at for at in keys if repeats(table, at)] or keys)
    named = table.column(LABEL)
    if named in table.chosen:
        return
    # A table may also have the task's own data, under any heading, and that is the same for every annotator.
    table.take(IGNORED, *table.columns(LABEL))
    offered = unexplained(table, marked := tool_exports.answer_columns(table))
    varying = {at for at in offered if varies(table, item, at) and (at == named or repeats(table, at))}
    varying = {at for at in varying if at == named or varies(table, annotator, at)}
    spelt = {at for at in offered if is_spelt(table, at)}
    likely = sorted((spelt if marked else varying & spelt) or varying | spelt or offered)
    if named is not None and not is_export:
        if named not in varying and (rivals := sorted((varying | spelt) - {named})):
            problem = f"“{table.title(named)}” never differs within an item. Which column has the labels?"
            raise table.ask_columns(problem, [(LABEL, at) for at in (*rivals, named)])
        likely = [named]
    table.require(LABEL, likely)
