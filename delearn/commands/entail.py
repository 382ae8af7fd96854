import argparse
import json
import os
import sys
from importlib import import_module
from pathlib import Path

from delearn.commands.layouts import add_choices, report
from delearn.entailment import (
    DEFAULT_SYSTEM,
    SYSTEMS,
    Evaluation,
    Lexicon,
    Pair,
    Verdict,
    evaluate,
    judge_all,
    missing,
    pairs_table,
)
from delearn.errors import InputError
from delearn.lexicon.files import read_lexicon
from delearn.tables import Choices, LayoutError, plain_table
from delearn.tables.words import EDIT

ANSWERS = {True: "yes", False: "no", None: None}
MOST_PROCESSES = 4
# With fewer pairs, another process does not repay its start.
PAIRS_PER_PROCESS = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentences", nargs="*", metavar="SENTENCE", help="a text and a hypothesis")
    parser.add_argument(
        "--pairs", type=Path, metavar="FILE", help="RTE or FraCaS XML, TSV, CSV, xlsx or JSON"
    )
    parser.add_argument("--system", choices=SYSTEMS, default=DEFAULT_SYSTEM, help="default: %(default)s")
    parser.add_argument(
        "--lexicon", metavar="FILE", help="operators to use instead of the default ones, or “none”"
    )
    parser.add_argument("--format", choices=("table", "jsonl"), default="table")
    parser.add_argument(
        "--lexicon-column", action="append", metavar="ROLE=COLUMN", help="as --column, for the lexicon"
    )
    add_choices(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.sentences) != (0 if args.pairs else 2):
        raise InputError("Give a text and a hypothesis, each in quotes, or else --pairs FILE.")
    pairs = chosen_pairs(args)
    lexicon = chosen_lexicon(args.lexicon, Choices.parse({"column": args.lexicon_column}))
    if args.system != "hybrid" and not missing(args.system):
        import_spacy_without_torch()
    # The model uses every core by itself.
    cores = 1 if args.system == "hybrid" else min(os.cpu_count() or 1, MOST_PROCESSES)
    verdicts = judge_all(
        pairs, args.system, lexicon, processes=min(cores, 1 + len(pairs) // PAIRS_PER_PROCESS)
    )
    if args.pairs:
        from tqdm import tqdm

        verdicts = iter(tqdm(verdicts, total=len(pairs), unit="pair", leave=False, disable=None))
    if args.format == "jsonl":
        for pair, verdict in zip(pairs, verdicts, strict=True):
            print(json.dumps({"id": pair.id, "label": pair.label} | verdict.as_dict()))
    elif args.pairs:
        print_table(pairs, list(verdicts))
    else:
        print_explanation(next(verdicts))


def import_spacy_without_torch() -> None:
    """spaCy imports PyTorch whenever it can, which takes as long as the rest of the start."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        import_module("spacy")
        del sys.modules["torch"]


def chosen_pairs(args: argparse.Namespace) -> list[Pair]:
    if not args.pairs:
        return [Pair(*args.sentences)]
    read = pairs_table(args.pairs, choices=Choices.parse(vars(args)))
    report(read.layout)
    return read.content


def chosen_lexicon(choice: str | None, choices: Choices) -> Lexicon:
    if choice is None:
        return Lexicon.default()
    if choice == "none":
        return Lexicon.empty()
    try:
        file = read_lexicon(Path(choice), choices=choices)
    except LayoutError as error:
        answers = [("lexicon-column", argument) for option, argument in error.answers if option == "column"]
        problem = f"{error.problem} {EDIT}" if error.answers and not answers else error.problem
        raise LayoutError(problem, error.layout, answers) from None
    if file.layout:
        report(file.layout)
    return Lexicon.from_file(file)


def print_explanation(verdict: Verdict) -> None:
    print(f"{'Entails' if verdict.entails else 'Does not entail'} (confidence {verdict.confidence:.2f})")
    print(verdict.summary)
    marks = {"up": "↑", "down": "↓", "neither": "="}
    for name, tokens in (("text:", verdict.text), ("hypothesis:", verdict.hypothesis)):
        print(
            f"{name:<11}", *(token.text + marks[token.polarity] * token.text[0].isalnum() for token in tokens)
        )


def print_table(pairs: list[Pair], verdicts: list[Verdict]) -> None:
    rows = [
        (
            pair.id,
            ANSWERS[verdict.entails],
            ANSWERS[pair.label],
            verdict.confidence,
            verdict.decided_by,
            pair.hypothesis,
        )
        for pair, verdict in zip(pairs, verdicts, strict=True)
    ]
    print(plain_table(("id", "entails", "label", "confidence", "decided by", "hypothesis"), rows))
    if any(pair.label is not None for pair in pairs):
        print_evaluation(evaluate(verdicts, (pair.label for pair in pairs)))


def print_evaluation(evaluation: Evaluation) -> None:
    checks = [
        (row.check, row.frequency.count, row.frequency.value, row.accuracy.value) for row in evaluation.checks
    ]
    confusion, accuracy = evaluation.confusion, evaluation.accuracy
    answers = [
        ("yes", confusion.true_yes, confusion.false_no),
        ("no", confusion.false_yes, confusion.true_no),
    ]
    print(
        "\n" + plain_table(("check", "fired", "frequency", "accuracy"), checks),
        plain_table(("label", "said yes", "said no"), answers),
        f"Accuracy: {accuracy.value:.2%} of {accuracy.total} labelled pairs "
        f"(95% interval {accuracy.low:.1%} to {accuracy.high:.1%})",
        sep="\n\n",
    )
