"""`delearn agreement FILE`: the agreement coefficients for any table of nominal ratings."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from delearn.commands.layouts import add_choices, report
from delearn.tables import Choices
from delearn.tables.layout import OPTIONS

if TYPE_CHECKING:
    from delearn.evaluation import Agreement


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        help="a table with the columns item, annotator, label, or a column an annotator; or a tool's export",
    )
    parser.add_argument("--format", choices=["table", "json"], default="table")
    parser.add_argument("--na", choices=["missing", "label"], help="what cells such as NA or null are")
    parser.add_argument("--annotators", choices=["columns", "rows"], help=OPTIONS["annotators"])
    add_choices(parser)


def run(args: Namespace) -> None:
    from delearn import evaluation

    read = evaluation.ratings_table(args.file, na=args.na, choices=Choices.parse(vars(args)))
    report(read.layout)
    agreement = evaluation.measure_agreement(read.content)
    if args.format == "json":
        print(json.dumps(as_json(agreement), indent=2, allow_nan=False))
        return
    ratings = agreement.ratings
    exhibits = [evaluation.agreement_exhibit(agreement), evaluation.by_label_exhibit(agreement)]
    if len(ratings.annotators) == 2:
        exhibits.append(evaluation.confusion_exhibit(ratings, *ratings.annotators))
    elif agreement.pairs:
        exhibits.append(evaluation.pairs_exhibit(agreement))
    print(f"Items: {len(ratings.items):,}. Annotators: {len(ratings.annotators):,}.", *exhibits, sep="\n\n")


def as_json(agreement: "Agreement") -> dict[str, Any]:
    from delearn.evaluation.agreement_exhibits import COEFFICIENTS

    estimates = {key: getattr(agreement, key) for key in COEFFICIENTS}
    return {
        "items": len(agreement.ratings.items),
        **{key: estimate.value for key, estimate in estimates.items()},
        "intervals": {key: estimate.interval for key, estimate in estimates.items()},
        "n": {key: estimate.n for key, estimate in estimates.items()},
        "reasons": {key: estimate.reason for key, estimate in estimates.items() if estimate.reason},
        "explanation": agreement.explanation,
        "annotators": agreement.ratings.annotators,
        "label_shares": agreement.label_shares,
        "by_label": {label: asdict(estimate) for label, estimate in agreement.by_label.items()},
        "pairs": [asdict(pair) for pair in agreement.pairs],
        "pairs_note": agreement.pairs_note,
    }
