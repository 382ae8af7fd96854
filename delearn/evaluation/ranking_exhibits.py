"""The tables and figures about rankings."""

from collections.abc import Iterable, Mapping, Sequence

from delearn.evaluation.charts import DISTRACTORS
from delearn.evaluation.comparison import compare_rankings
from delearn.evaluation.exhibit import Exhibit
from delearn.evaluation.labels import WordLabels
from delearn.evaluation.precision import Precision, average_precision, base_rate, precision_at, recall_at, top
from delearn.tables import Cell

Rankings = Mapping[str, Sequence[str]]

PAPER_KS = (10, 20, 30, 40, 50)
AS_LISTED, ONE_FORM = "as listed", "one form a lemma"
COUNT_COLUMNS = ("k", "DE", "Hard", "Unresolved", "Unjudged", "Precision", "Upper bound")


def cutoffs(depth: int) -> list[int]:
    """A few round values of k that end at the depth to which the rankings were pooled."""
    step = next(
        unit * 10**power for power in range(10) for unit in (1, 2, 5) if depth <= 6 * unit * 10**power
    )
    return [*range(step, depth, step), depth]


def iterations_exhibit(
    iterations: Mapping[int, Sequence[str]],
    labels: WordLabels,
    ks: Sequence[int] = PAPER_KS,
    *,
    lemmas: Mapping[str, str] | None = None,
) -> Exhibit:
    """Figure 2, left, of Danescu-Niculescu-Mizil and Lee (2010), from one run's rankings by iteration."""
    counted = [
        (number, precision_at(iterations[number], labels, k, lemmas=lemmas))
        for number in sorted(iterations)
        for k in ks
    ]
    return Exhibit(
        _titled("DE operators in the top k, by iteration", lemmas),
        "A rising line means that co-learning brought more confirmed operators into the top k; "
        "whiskers show how many more the unjudged and unresolved words could add.",
        ("Iteration", *COUNT_COLUMNS, "Note"),
        [(number, *_counts(precision), _shortness(precision)) for number, precision in counted],
        "iterations",
    )


def labels_exhibit(
    ranking: Sequence[str],
    labels: WordLabels,
    ks: Sequence[int] = PAPER_KS,
    *,
    lemmas: Mapping[str, str] | None = None,
) -> Exhibit:
    """Figure 2, right, of Danescu-Niculescu-Mizil and Lee (2010), for one ranking."""
    depths = _with_end(ks, lemmas, ranking) if ranking else []
    counted = [precision_at(ranking, labels, k, lemmas=lemmas) for k in depths]
    return Exhibit(
        _titled("DE and Hard words in the top k", lemmas),
        "The bottom of each bar is the precision at k; Hard words are stacked on it and never count as DE.",
        (*COUNT_COLUMNS, "Note"),
        [(*_counts(precision), _shortness(precision)) for precision in counted],
        "stacked",
    )


def precision_exhibit(
    rankings: Rankings,
    labels: WordLabels,
    ks: Sequence[int] = PAPER_KS,
    *,
    distractors: Iterable[str] = (),
    lemmas: Mapping[str, str] | None = None,
) -> Exhibit:
    """Precision at k, as listed or, given `lemmas`, with one form a lemma, beside the distractors' rate."""
    counted = [
        (name, AS_LISTED if lemmas is None else ONE_FORM, precision_at(ranking, labels, k, lemmas=lemmas))
        for name, ranking in rankings.items()
        for k in _with_end(ks, lemmas, ranking)
    ]
    if rate := base_rate(distractors, labels):
        counted.append(("Base rate", DISTRACTORS, rate))
    return Exhibit(
        _titled("Precision at k", lemmas),
        "Precision is the share of the top k confirmed as DE, and rises to the upper bound (the whisker) if "
        "every unjudged and unresolved word is DE"
        + ("; a ranking is useful as far as it stays above the distractors' rate." if rate else "."),
        ("Ranking", "Words", *COUNT_COLUMNS, "95% low", "95% high", "Note"),
        [(name, view, *_counts(p), *p.interval, _shortness(p)) for name, view, p in counted],
        "precision",
    )


def comparison_exhibit(
    rankings: Rankings,
    first: str,
    second: str,
    labels: WordLabels,
    ks: Sequence[int] = PAPER_KS,
    *,
    lemmas: Mapping[str, str] | None = None,
) -> Exhibit:
    """The difference in precision at k between the two `rankings` that are named."""
    rows = []
    for k in _with_end(ks, lemmas, rankings[first], rankings[second]):
        result = compare_rankings(rankings[first], rankings[second], labels, k, lemmas=lemmas)
        counts = first, second, k, result.shared, result.first.de, result.second.de
        short = [
            f"{name}: {note}"
            for name, precision in ((first, result.first), (second, result.second))
            if (note := _shortness(precision))
        ]
        rows.append((*counts, result.lower, result.upper, *result.interval, result.p_value, "; ".join(short)))
    count_columns = "First", "Second", "k", "Shared", "DE in first", "DE in second"
    return Exhibit(
        _titled(f"{first} against {second}", lemmas),
        "Above zero the first ranking is more precise, but where the 95% interval includes zero, "
        "the words that they do not share are too few or too alike to tell them apart.",
        (*count_columns, "Least difference", "Greatest difference", "95% low", "95% high", "p", "Note"),
        rows,
        "comparison",
    )


def recall_exhibit(
    rankings: Rankings, labels: WordLabels, k: int, *, distractors: Iterable[str] = ()
) -> Exhibit:
    """Each ranking's top k against all the DE words of the pool, which `distractors` are no part of."""
    left_out = set(distractors)
    pool = {word: label for word, label in labels.items() if word not in left_out}
    rows = []
    for name, ranking in rankings.items():
        precision = precision_at(ranking, pool, k)
        scores = recall_at(ranking, pool, k), average_precision(top(ranking, k), pool)
        rows.append((name, *_counts(precision), *scores, _shortness(precision)))
    return Exhibit(
        "Recall and average precision against the pool",
        "Recall against the pool is the share of the pool's confirmed operators that a ranking lists in its "
        "top k, so it misses those that no ranking found; average precision also rewards having them early.",
        ("Ranking", *COUNT_COLUMNS, "Recall against the pool", "Average precision", "Note"),
        rows,
    )


def _with_end(ks: Sequence[int], lemmas: Mapping[str, str] | None, *rankings: Sequence[str]) -> list[int]:
    """`ks`, and the length of the shortest ranking if it ends sooner."""
    end = min(len(top(ranking, max(ks), lemmas)) for ranking in rankings)
    return sorted({*ks, end} - {0})


def _titled(title: str, lemmas: Mapping[str, str] | None) -> str:
    return title if lemmas is None else f"{title} ({ONE_FORM})"


def _counts(p: Precision) -> tuple[Cell, ...]:
    return p.k, p.de, p.hard, p.unresolved, p.unjudged, p.lower, p.upper


def _shortness(precision: Precision) -> str:
    return f"only {precision.listed} listed" if precision.is_short else ""
