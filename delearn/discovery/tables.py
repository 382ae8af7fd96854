"""Rankings as tables, for the command and the web alike."""

from collections.abc import Iterable

from delearn.discovery.results import Candidate, Iteration
from delearn.operators.record import Operator
from delearn.tables import csv_text, plain_table

COUNTS = ["rank", "word", "score", "contexts", "frequency"]
FRAME = ["citation", "part_of_speech", "particle", "reflexive", "marker", "reaches"]
GROUNDS = ["like", "corpus_only"]
SHOWN_FORMS = 5


def _counts(rank: int, candidate: Candidate) -> list[str | int | float]:
    return [rank, *(getattr(candidate, name) for name in COUNTS[1:])]


def _frame(candidate: Candidate) -> dict[str, str]:
    operator = candidate.operator or Operator(candidate.word)
    return {name: getattr(operator, name) for name in FRAME} | {"reaches": " ".join(operator.reaches)}


def _grounds(candidate: Candidate) -> dict[str, str]:
    return {"like": ", ".join(candidate.like), "corpus_only": "yes" * candidate.corpus_only}


def rankings_csv(iterations: Iterable[Iteration]) -> str:
    rows = [
        [
            iteration.number,
            *_counts(rank, candidate),
            (", " if any(" " in form for form in candidate.forms) else " ").join(candidate.forms),
            *_frame(candidate).values(),
            *_grounds(candidate).values(),
        ]
        for iteration in iterations
        for rank, candidate in enumerate(iteration.ranking, 1)
    ]
    return csv_text(["iteration", *COUNTS, "forms", *FRAME, *GROUNDS], rows)


def ranking_text(iteration: Iteration) -> str:
    """For reading in a terminal. A citation form shows its particle, reflexive and marker itself."""
    is_framed = any(candidate.operator for candidate in iteration.ranking)
    shown = ["citation", "part_of_speech", "reaches"] if is_framed else []
    shown += GROUNDS if any(each.like or each.corpus_only for each in iteration.ranking) else []
    rows = [
        [
            *_counts(rank, each),
            *map((_frame(each) | _grounds(each)).get, shown),
            ", ".join(each.forms[:SHOWN_FORMS]),
        ]
        for rank, each in enumerate(iteration.ranking, 1)
    ]
    return plain_table([*COUNTS, *shown, "forms"], rows)
