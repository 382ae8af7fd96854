"""What Label Studio, doccano, Prodigy, MTurk and survey tools add to a table of labels that they export."""

import json
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from delearn.evaluation.column_traits import heading_key
from delearn.evaluation.label_headings import ITEM, LABEL, LABEL_KEYS
from delearn.tables import Row, Table, spelling_key
from delearn.tables.records import Records, tabulate

LABEL_STUDIO, PRODIGY, MTURK = (f"an export from {tool}" for tool in ("Label Studio", "Prodigy", "MTurk"))
SURVEYS = QUALTRICS, LIMESURVEY, MICROSOFT_FORMS = tuple(
    f"an export from {tool}" for tool in ("Qualtrics", "LimeSurvey", "Microsoft Forms")
)
# The survey tools' own columns, by their codes and by their full names.
SURVEY_KEYS = {
    *("id", "submitdate", "datesubmitted", "lastpage", "startlanguage", "seed", "lastmodifiedtime"),
    *("startdate", "enddate", "status", "responsetype", "ipaddress", "progress", "durationinseconds"),
    *("finished", "recordeddate", "responseid", "recipientlastname", "recipientfirstname", "recipientemail"),
    *("externalreference", "externaldatareference", "locationlatitude", "locationlongitude"),
    *("distributionchannel", "userlanguage"),
}
# A response's status, as text and as a number.
NOT_RESPONSES = ("Survey Preview", "Survey Test", "Spam", "1", "2", "8")


def reshape(table: Table) -> None:
    """Leave one header, and a row for each judgment or respondent that counts."""
    keys = list(map(spelling_key, table.header))
    if table.grid.header and "annotations" in table.header:
        _unpack_annotations(table)
    elif {"annotationid", "leadtime"} <= set(keys):
        table.format = LABEL_STUDIO
    elif {"_input_hash", "answer"} <= set(table.header):
        table.format = PRODIGY
        # Beside a choice of options, only "accept" confirms it. Alone, "reject" is an answer too.
        unanswered = ("ignore", "reject") if "accept" in keys else ("ignore",)
        _leave_out(table, "answer", unanswered, "not answered")
    elif {"hitid", "workerid"} <= set(keys):
        table.format = MTURK
        _leave_out(table, "assignmentstatus", ("Rejected",), "rejected work")
    elif {"responseid", "startdate"} <= set(keys):
        table.format = QUALTRICS
        _merge_headers(table, keys.index("responseid"))
        for status in ("status", "responsetype"):
            _leave_out(table, status, NOT_RESPONSES, "previews or spam")
    elif {"lastpage", "startlanguage"} <= set(keys):
        table.format = LIMESURVEY
    elif keys[:3] == ["id", "starttime", "completiontime"]:
        table.format = MICROSOFT_FORMS
    else:
        _name_label_columns(table)


def own_columns(table: Table) -> list[int]:
    """Those that a survey tool adds to the answers."""
    keys = map(spelling_key, table.header if table.format in SURVEYS else ())
    return [at for at, key in enumerate(keys) if key in SURVEY_KEYS]


def place_columns(table: Table) -> None:
    """Where a tool's own heading means something else to us, or is ours but for its letter case."""
    if table.format == PRODIGY:
        table.move(LABEL, *answer_columns(table))
    elif table.format == LABEL_STUDIO and "id" in table.header and heading_key(table, ITEM) == "id":
        table.move(ITEM, table.header.index("id"))


def answer_columns(table: Table) -> list[int]:
    """The columns that the tool marks as its annotators' own, if it marks any."""
    if table.format == PRODIGY:
        return [table.header.index("accept" if "accept" in table.header else "answer")]
    return _prefixed(table, "answer.")


def input_columns(table: Table) -> list[int]:
    return _prefixed(table, "input.") or _prefixed(table, "data.")


def _prefixed(table: Table, prefix: str) -> list[int]:
    return [at for at, heading in enumerate(table.header) if heading.casefold().startswith(prefix)]


def _leave_out(table: Table, key: str, marks: tuple[str, ...], reason: str) -> None:
    if key in (keys := list(map(spelling_key, table.header))):
        at = keys.index(key)
        table.keep(lambda row: "".join(row.cells[at : at + 1]) not in marks, reason)


def _merge_headers(table: Table, response_at: int) -> None:
    """Under Qualtrics' codes for the questions come their texts, and then their ids."""

    def response(row: Row) -> str:
        return spelling_key("".join(row.cells[response_at : response_at + 1]))

    if table.rows and response(table.rows[0]) == "responseid":
        table.header, table.rows = table.rows[0].cells, table.rows[1:]
    table.rows = [row for row in table.rows if not response(row).startswith("importid")]


def _name_label_columns(table: Table) -> None:
    """A spreadsheet may have each annotator's name above their columns, in a header of two rows."""
    is_label = [spelling_key(heading) in LABEL_KEYS for heading in table.header]
    above = [row for row in table.grid.rows if table.rows and row.line < table.rows[0].line][-2:-1]
    if sum(is_label) > 1 and above and len(above[0].filled) >= sum(is_label):
        padded = above[0].cells + ("",) * len(table.header)
        names = accumulate(padded, _carried)
        table.header = tuple(
            name if label else f"{name} {heading}".strip() if at and heading else heading
            for at, (name, heading, label) in enumerate(zip(names, table.header, is_label, strict=False))
        )


def _carried(last: str, name: str) -> str:
    """A merged cell has its text in its first column."""
    return name or last


def _unpack_annotations(table: Table) -> None:
    """Label Studio's full JSON, and doccano's older one, hold all of an item's judgments in its record."""
    try:
        header, rows = tabulate(table.name, table.grid.unit, list(_judgments(table)))
    except (ValueError, LookupError, TypeError, AttributeError):
        return  # Some other program's field of that name.
    table.header, table.rows = header, rows
    if any(heading.startswith("answer.") for heading in header):
        table.format = LABEL_STUDIO


def _judgments(table: Table) -> Records:
    for line, cells in table.rows:
        task = dict(zip(table.header, cells, strict=False))
        for judgment in json.loads(task.pop("annotations", "") or "[]"):
            if "result" not in judgment:
                yield line, judgment | task
            elif not judgment.get("was_cancelled"):
                who = judgment["completed_by"]
                annotator = who.get("email") or who["id"] if isinstance(who, dict) else who
                given = {
                    name: cell for name, cell in task.items() if name == "id" or name.startswith("data.")
                }
                yield line, given | {"annotator": annotator} | dict(_answers(judgment["result"]))


def _answers(results: list[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    """A control that was used twice, as for spans, gives both values, which no reader takes for one label."""
    by_control: dict[str, list[Any]] = {}
    for result in results:
        value = result["value"].get(result["type"], result["value"].get("text"))
        by_control.setdefault(result["from_name"], []).extend(value if isinstance(value, list) else [value])
    return ((f"answer.{control}", values) for control, values in by_control.items())
