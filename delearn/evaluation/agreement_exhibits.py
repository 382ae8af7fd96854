"""The tables and figures about annotators."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median

from delearn.evaluation.agreement import Agreement, self_consistency
from delearn.evaluation.exhibit import Exhibit
from delearn.evaluation.intervals import Estimate
from delearn.evaluation.ratings import Ratings
from delearn.tables import Cell

COEFFICIENTS = {
    "percent_agreement": "Raw agreement",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "gwet_ac1": "Gwet's AC1",
}
INTERVAL_COLUMNS = ("95% low", "95% high", "Items")


def agreement_exhibit(agreement: Agreement) -> Exhibit:
    """The coefficients. With more than two annotators, Cohen's kappa is in `pairs_exhibit`."""
    shown = dict(COEFFICIENTS)
    if len(agreement.ratings.annotators) > 2:
        del shown["cohen_kappa"]
    return Exhibit(
        "Agreement between annotators",
        agreement.explanation
        or "Raw agreement is how often two annotators gave a word the same label; "
        "the others correct it for chance, so that 0 is no better than chance and 1 is full agreement.",
        ("Coefficient", "Value", *INTERVAL_COLUMNS, "Note"),
        [(name, *_cells(getattr(agreement, key))) for key, name in shown.items()],
        "coefficients",
    )


def pairs_exhibit(agreement: Agreement) -> Exhibit:
    reading = (
        "Each pair is compared on the items that both labelled; "
        "someone whose kappa is low with everyone may read the guidelines differently."
    )
    return Exhibit(
        "Agreement by pair of annotators",
        f"{reading} {agreement.pairs_note}" if agreement.pairs_note else reading,
        ("First", "Second", "Raw agreement", "Cohen's kappa", *INTERVAL_COLUMNS, "Note"),
        [(p.first, p.second, p.percent_agreement.value, *_cells(p.cohen_kappa)) for p in agreement.pairs],
    )


def by_label_exhibit(agreement: Agreement) -> Exhibit:
    shares = agreement.label_shares
    return Exhibit(
        "Agreement by label",
        "When one annotator gave an item this label, agreement is the chance that another gave it too.",
        ("Label", "Share of labels", "Agreement", *INTERVAL_COLUMNS, "Note"),
        [(label, shares[label], *_cells(estimate)) for label, estimate in agreement.by_label.items()],
    )


def confusion_exhibit(ratings: Ratings, first: str, second: str) -> Exhibit:
    counts = ratings.confusion(first, second).tolist()
    return Exhibit(
        f"Labels of {first} against those of {second}",
        f"Rows are the labels of {first} and columns those of {second}, "
        "so counts off the diagonal are disagreements.",
        (f"{first} / {second}", *ratings.labels),
        [(label, *row) for label, row in zip(ratings.labels, counts, strict=True)],
    )


def annotators_exhibit(
    ratings: Ratings,
    *,
    repeats: Iterable[tuple[str, str, str]] = (),
    seconds: Mapping[str, Sequence[float]] | None = None,
) -> Exhibit:
    """`repeats` is as for `self_consistency`; `seconds` holds each annotator's time on each word."""
    consistency = self_consistency(repeats)
    rows = []
    for annotator in ratings.annotators:
        counts = ratings.label_counts(annotator).values()
        times = (seconds or {}).get(annotator)
        pace = float(median(times)) if times else None
        repeated = _cells(consistency.get(annotator, Estimate(None, 0)))[:-1]
        rows.append((annotator, sum(counts), *(count / sum(counts) for count in counts), pace, *repeated))
    repeat_columns = "Self-consistency", "95% low", "95% high", "Repeats"
    return Exhibit(
        "Annotators",
        "Each row gives an annotator's share of each label, their median time on a word, "
        "and how often they gave a hidden repeat the same label as before.",
        ("Annotator", "Words", *ratings.labels, "Seconds a word", *repeat_columns),
        rows,
    )


def _cells(estimate: Estimate) -> tuple[Cell, ...]:
    return estimate.value, *(estimate.interval or (None, None)), estimate.n, estimate.reason or ""
