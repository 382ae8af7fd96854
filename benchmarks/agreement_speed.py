"""CPU time for every table of a dashboard: 2,000 words, 10 annotators and 20 rankings.

Usage: python benchmarks/agreement_speed.py
"""

import time
from statistics import median

import numpy as np

from delearn import evaluation


def dashboard(rows: list, rankings: dict, words: list[str]) -> list[evaluation.Exhibit]:
    ratings = evaluation.Ratings.from_rows(rows)
    labels, agreement = evaluation.resolved_labels(ratings), evaluation.measure_agreement(ratings)
    ks, distractors = evaluation.cutoffs(100), words[-600:]
    lemmas = {word: word[:-1] for word in words[::3]}
    first, second, *_ = rankings
    return [
        evaluation.iterations_exhibit(dict(enumerate(rankings.values())), labels, ks),
        evaluation.labels_exhibit(rankings[first], labels, ks),
        evaluation.precision_exhibit(rankings, labels, ks, distractors=distractors, lemmas=lemmas),
        evaluation.comparison_exhibit(rankings, first, second, labels, ks),
        evaluation.recall_exhibit(rankings, labels, ks[-1], distractors=distractors),
        evaluation.agreement_exhibit(agreement),
        evaluation.pairs_exhibit(agreement),
        evaluation.by_label_exhibit(agreement),
        evaluation.annotators_exhibit(ratings),
        *(evaluation.confusion_exhibit(ratings, pair.first, pair.second) for pair in agreement.pairs),
    ]


def main() -> None:
    random = np.random.default_rng(0)
    words = [f"word{number}" for number in range(2000)]
    given = np.where(
        random.random((2000, 10)) < 0.7,
        random.integers(3, size=(2000, 1)),
        random.integers(3, size=(2000, 10)),
    )
    rows = [
        (words[at], f"annotator {who}", evaluation.LABELS[code]) for (at, who), code in np.ndenumerate(given)
    ]
    rankings = {f"ranking {number}": random.permutation(words[:1400]).tolist() for number in range(20)}
    costs = []
    for _ in range(15):
        start = time.process_time()
        dashboard(rows, rankings, words)
        costs.append(time.process_time() - start)
    print(f"median of {len(costs)}: {median(costs) * 1000:.0f} ms of CPU, all threads counted")


if __name__ == "__main__":
    main()
