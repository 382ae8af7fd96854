"""A finished evaluation as tables and lists. Tables 1 to 4 are Vanderwende, Menezes and Snow's (2006)."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.utils.text import capfirst

from delearn.errors import InputError
from delearn.evaluation.exhibit import Exhibit
from delearn.tables import Cell, csv_bytes
from entail.explanation import DECIDERS
from entail.models import Entry, Evaluation, Pair, Prediction

SELECTIONS = {
    "errors": "All its errors",
    "false-yes": "It said yes wrongly",
    "false-no": "It said no wrongly",
    "disagreements": "Another system disagreed",
    "all": "Every pair",
}
ANSWERS = {True: "yes", False: "no", None: None}
INTERVAL = ["95% low", "95% high"]


def finished_entries(evaluation: Evaluation) -> list[Any]:
    if not evaluation.job.is_done:
        raise InputError("This evaluation has not finished.")
    return list(evaluation.entries.all())


def cells(share: dict[str, Any]) -> list[Cell]:
    return [share[name] for name in ("value", "low", "high", "count", "total")]


def exhibits(evaluation: Evaluation) -> dict[str, Exhibit]:
    """Each table under the name of its download. A set without labels has none."""
    entries = finished_entries(evaluation)
    if not evaluation.labelled:
        return {}
    checks = entries[0].figures["checks"]  # no system or lexicon changes them
    tables = {
        "accuracy": Exhibit(
            "Table 1: accuracy",
            "The share of labelled pairs that each system got right.",
            ["System", "Accuracy", *INTERVAL, "Right", "Pairs"],
            [[str(entry), *cells(entry.figures["accuracy"])] for entry in entries],
        ),
        "comparisons": comparisons(evaluation, {entry.pk: str(entry) for entry in entries}),
        "check-accuracy": Exhibit(
            "Table 2: accuracy of the checks",
            "A check is right when it fires on a pair whose label is no. All systems share the checks.",
            ["Check", "Accuracy", *INTERVAL, "Right", "Fired"],
            [[row["check"], *cells(row["accuracy"])] for row in checks],
        ),
        "check-frequency": Exhibit(
            "Table 3: frequency of the checks",
            "The share of labelled pairs on which each check fired. Several may fire on one pair.",
            ["Check", "Frequency", *INTERVAL, "Fired", "Pairs"],
            [[row["check"], *cells(row["frequency"])] for row in checks],
        ),
        "confusion": Exhibit(
            "Table 4: answers against labels",
            "A false yes is a pair that the system accepted, though its label is no.",
            ["System", "True yes", "False yes", "False no", "True no"],
            [[str(entry), *confusion(**entry.figures["confusion"])] for entry in entries],
        ),
        "deciders": Exhibit(
            "What decided",
            "The accuracy of each part of a system, on the pairs that it decided.",
            ["System", "Decided by", "Accuracy", *INTERVAL, "Right", "Pairs"],
            [
                [str(entry), name, *cells(entry.figures["by_decider"][decider])]
                for entry in entries
                for decider, name in DECIDERS.items()
                if decider in entry.figures["by_decider"]
            ],
        ),
    }
    return {name: table for name, table in tables.items() if table.rows}


def confusion(true_yes: int, false_yes: int, false_no: int, true_no: int) -> list[Cell]:
    return [true_yes, false_yes, false_no, true_no]


def comparisons(evaluation: Evaluation, names: dict[int, str]) -> Exhibit:
    figures = ("difference", "low", "high", "p_value", "only_first_right", "only_second_right")
    return Exhibit(
        "Side by side",
        "The first system's accuracy less the second's, on the same pairs. One is called better where p is "
        "under 0.05, by McNemar's exact test with no correction for the number of rows.",
        ["First", "Second", "Better", "Difference", *INTERVAL, "p", "Only first right", "Only second right"],
        [
            [names[row["first"]], names[row["second"]], better(row), *(row[name] for name in figures)]
            for row in evaluation.comparisons
        ],
    )


def better(comparison: dict[str, Any]) -> str:
    if comparison["p_value"] >= 0.05:
        return "unclear"
    return "first" if comparison["difference"] > 0 else "second"


def entry_of(evaluation: Evaluation, pk: int | None) -> Entry:
    """The entry with this id, or with none the first."""
    for entry in finished_entries(evaluation):
        if pk in (None, entry.pk):
            return entry
    raise Http404


def selected_pairs(entry: Entry, selection: str) -> QuerySet[Pair]:
    """One of SELECTIONS, with every entry's predictions."""
    own = Prediction.objects.filter(pair=OuterRef("pk"), entry=entry)
    anyone = Prediction.objects.filter(pair=OuterRef("pk"))
    pairs = Pair.objects.filter(evaluation=entry.evaluation_id).prefetch_related("predictions")
    errors = pairs.exclude(label=None).exclude(Exists(own.filter(entails=OuterRef("label"))))
    return {
        "errors": errors,
        "false-yes": errors.filter(label=False),
        "false-no": errors.filter(label=True),
        "disagreements": pairs.filter(*(Exists(anyone.filter(entails=said)) for said in (True, False))),
        "all": pairs,
    }[selection]


def predictions_csv(evaluation: Evaluation) -> bytes:
    entries = finished_entries(evaluation)
    answers: dict[int, list[Cell]] = defaultdict(list)
    predictions = Prediction.objects.filter(entry__in=entries)
    for pair, entails, *more in predictions.values_list(
        "pair", "entails", "verdict__confidence", "verdict__decided_by"
    ):
        answers[pair] += [ANSWERS[entails], *more]
    headings = ([str(entry), f"{entry}: confidence", f"{entry}: decided by"] for entry in entries)
    return csv_bytes(
        ["id", "text", "hypothesis", "label", *chain(*headings)],
        (
            [pair.name, pair.text, pair.hypothesis, ANSWERS[pair.label], *answers[pair.pk]]
            for pair in evaluation.pairs.all()
        ),
    )


def export(evaluation: Evaluation, filename: str) -> bytes | str:
    """predictions.csv, or one of the tables as .csv or .tex."""
    if filename == "predictions.csv":
        return predictions_csv(evaluation)
    name, _, suffix = filename.partition(".")
    table = exhibits(evaluation).get(name)
    if table is None or suffix not in ("csv", "tex"):
        raise Http404
    if suffix == "csv":
        return table.csv()
    # LaTeX numbers its tables itself.
    return replace(table, title=capfirst(table.title.rpartition(": ")[2])).latex()
