"""Tables of labels with a row for each annotator, as forms give them."""

from collections import Counter, defaultdict
from pathlib import Path

from delearn.evaluation import tool_exports
from delearn.evaluation.column_traits import (
    alike_columns,
    ask_if_labels,
    has_ids,
    is_like_others,
    is_times,
    repeats,
    time_columns,
    unexplained,
)
from delearn.evaluation.label_headings import ANNOTATOR, ITEM, LABEL, PERSON_KEYS
from delearn.evaluation.questions import asked_in, sets_off_item
from delearn.tables import Table, spelling_key
from delearn.tables.layout import IGNORED
from delearn.tables.verdicts import label_named


def is_survey(table: Table) -> bool:
    """A form's questions may be about any word, even one that we know as a heading."""
    if table.format in tool_exports.SURVEYS:
        return True
    if not has_ids(table) and not all(is_like_others(table, at) for at in table.columns(ITEM)):
        return False
    if LABEL in table.named and any(repeats(table, at) for at in table.columns(ANNOTATOR)):
        return False
    may_be_names = all(heading.istitle() for heading in table.header[1:])
    is_stamped = spelling_key(table.header[0]) == "timestamp" or (is_times(table, 0) and not may_be_names)
    if is_stamped and not has_ids(table):
        return True
    return bool({0, 1}.intersection(time_columns(table))) and sum(map(sets_off_item, table.header)) > 1


def arrange_rows(table: Table) -> None:
    """Each column that holds labels is an item, whatever its heading says."""
    misnamed = [at for at in table.named.values() if at and is_like_others(table, at)]
    table.take(IGNORED, *misnamed, *table.columns(LABEL))
    ids = table.columns(ITEM) + ([0] if spelling_key(table.header[0]) in ("", *PERSON_KEYS) else [])
    table.take(IGNORED, *table.columns(ITEM))
    own = {*tool_exports.own_columns(table), *time_columns(table)}
    answers = [at for at in range(len(table.header)) if at not in own and table.counts(at)]
    doubtful = _take_labels(table, answers, ids)
    people = [at for at in table.spare() if spelling_key(table.header[at]) in PERSON_KEYS]
    if table.column(ANNOTATOR) is None:
        # Every form numbers its responses from 1, so a time tells them apart better.
        keys = [] if time_columns(table) else [at for at in table.spare() if at == 0 or at in ids]
        table.take(ANNOTATOR, *[at for at in people + keys if _names_everyone(table, at)][:1])
    for at in unexplained(table):
        if at in doubtful and at not in people and at not in ids:
            raise ask_if_labels(table, at, "does not hold the labels that the other columns do")


def _take_labels(table: Table, answers: list[int], ids: list[int]) -> list[int]:
    """Find the labels among the answers, and give the other columns that may hold some."""
    asked = dict(zip(answers, asked_in(list(map(table.title, answers))), strict=True))
    free = [at for at in answers if table.roles[at] in (IGNORED, LABEL)]
    if spelt := [at for at in free if any(map(label_named, table.counts(at)))]:
        # Beside DE labels it is plain which questions are about something else, unless they ask the same.
        table.take(LABEL, *spelt)
        questions = {asked[at].question for at in spelt}
        same = [at for at in free if asked[at].question in questions]
        table.take(LABEL, *(at for at in same if asked[at].question))
        return [at for at in same if " " not in asked[at].item or asked[at].item[0].islower()]
    free = [at for at in free if at not in ids]
    alike, series = alike_columns(table, free), defaultdict(list)
    for at in free:
        if asked[at].question or at in alike:
            # Among words in small letters, "Native speaker" is no item.
            series[asked[at].question or asked[at].item[:1].isupper()].append(at)
    rivals = [each for each in series.values() if len(each) > 1 and set(each).intersection(alike)]
    if len(rivals) > 1:
        firsts = [(LABEL, each[0]) for each in rivals]
        if not (rivals := [each for each in rivals if set(each).intersection(table.columns(LABEL))]):
            problem = "it asks several kinds of question. Name one column of each kind that holds the labels."
            raise table.ask_columns(problem, firsts)
        free = []
    labels = [at for each in rivals for at in each] or alike
    table.take(LABEL, *labels)
    return [] if rivals and asked[labels[0]].question else free


def _names_everyone(table: Table, at: int) -> bool:
    """A form that asks no names may write "anonymous" in every row."""
    names = table.counts(at)
    return names.total() == len(table.rows) and (len(names) > 1 or len(table.rows) == 1)


def items_of(table: Table) -> list[str]:
    """The item of each column of labels."""
    return [each.item for each in asked_in(list(map(table.title, table.columns(LABEL))))]


def nameless_respondents(table: Table) -> list[str]:
    """A name for each row. Its time stays the same when the form is downloaded again, with more rows."""
    times, seen = time_columns(table), Counter[str]()
    names = []
    for line, cells in table.rows:
        name = (times and cells[times[0]][:80]) or f"{Path(table.name).stem[:80]}, line {line}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
