"""`delearn agreement FILE`: the agreement coefficients for any table of nominal ratings."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from delearn.evaluation import Agreement


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        help="CSV, TSV or xlsx with the columns item, annotator, label; or item, then one an annotator",
    )
    parser.add_argument("--format", choices=["table", "json"], default="table")
    parser.add_argument("--na", choices=["missing", "label"], help="what cells such as NA or null are")


def run(args: Namespace) -> None:
    from delearn import evaluation

    agreement = evaluation.measure_agreement(evaluation.read_ratings(args.file, na=args.na))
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
    }
