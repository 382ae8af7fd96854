"""How often the 95% intervals hold the true value, in simulated studies of ordinary sizes.

Usage: python benchmarks/interval_coverage.py [--trials N]
"""

import argparse

import numpy as np

from delearn.evaluation import (
    DE,
    LABELS,
    NOT_DE,
    Interval,
    Ratings,
    compare_rankings,
    measure_agreement,
    precision_at,
)

# Words, annotators, true shares of the labels, chance of knowing a word's label, share of labels missing.
STUDIES = [
    (30, 2, (0.4, 0.5, 0.1), 0.85, 0.0),
    (75, 2, (0.4, 0.5, 0.1), 0.85, 0.0),
    (75, 2, (0.4, 0.5, 0.1), 0.97, 0.0),
    (150, 2, (0.08, 0.88, 0.04), 0.8, 0.0),
    (75, 3, (0.3, 0.6, 0.1), 0.6, 0.0),
    (225, 3, (0.3, 0.6, 0.1), 0.85, 0.2),
    (500, 5, (0.15, 0.8, 0.05), 0.8, 0.4),
]
# k, words shared, and the chance that a word of the first ranking alone, or of the second alone, is DE.
COMPARISONS = [
    (10, 2, 0.7, 0.3),
    (20, 10, 0.5, 0.5),
    (50, 0, 0.6, 0.2),
    (50, 25, 0.3, 0.3),
    (50, 40, 0.6, 0.3),
    (100, 50, 0.1, 0.1),
    (150, 60, 0.5, 0.4),
]
PRECISIONS = [(10, 0.7), (25, 0.1), (50, 0.4), (75, 0.05), (150, 0.5)]


def holds(interval: Interval | None, truth: float) -> bool:
    return interval is not None and interval.low <= truth <= interval.high


def agreement_coverage(random: np.random.Generator, trials: int, study: tuple) -> list[float]:
    """An annotator knows the true label or else guesses by the true shares, so kappa is `skill` squared."""
    words, annotators, shares, skill, missing = study
    chance, kappa = sum(share**2 for share in shares), skill**2
    raw, gwet_chance = kappa + (1 - kappa) * chance, (1 - chance) / (len(shares) - 1)
    truths = raw, kappa, kappa, kappa, (raw - gwet_chance) / (1 - gwet_chance)
    hits = []
    for trial in range(trials):
        shape = words, annotators
        true, guessed = random.choice(3, (words, 1), p=shares), random.choice(3, shape, p=shares)
        given = np.where(random.random(shape) < skill, true, guessed).tolist()
        present = np.argwhere(random.random(shape) >= missing).tolist()
        ratings = Ratings.from_rows((str(word), str(who), LABELS[given[word][who]]) for word, who in present)
        found = measure_agreement(ratings, seed=trial)
        estimates = [
            found.percent_agreement,
            found.pairs[0].cohen_kappa,
            found.fleiss_kappa,
            found.krippendorff_alpha,
            found.gwet_ac1,
        ]
        hits.append(
            [holds(estimate.interval, truth) for estimate, truth in zip(estimates, truths, strict=True)]
        )
    return np.mean(hits, axis=0).tolist()


def labelled(random: np.random.Generator, prefix: str, count: int, chance: float) -> dict[str, str]:
    return {f"{prefix}{at}": DE if draw < chance else NOT_DE for at, draw in enumerate(random.random(count))}


def comparison_coverage(random: np.random.Generator, trials: int, setting: tuple) -> list[float]:
    """The coverage, and how often the test finds a difference."""
    k, shared, first_chance, second_chance = setting
    outcomes = []
    for _ in range(trials):
        both = labelled(random, "both", shared, 0.6)
        first = both | labelled(random, "first", k - shared, first_chance)
        second = both | labelled(random, "second", k - shared, second_chance)
        result = compare_rankings(first, second, first | second, k)
        truth = (first_chance - second_chance) * (k - shared) / k
        outcomes.append([holds(result.interval, truth), result.p_value < 0.05])
    return np.mean(outcomes, axis=0).tolist()


def precision_coverage(random: np.random.Generator, trials: int, setting: tuple) -> list[float]:
    k, chance = setting
    samples = (labelled(random, "word", k, chance) for _ in range(trials))
    return [sum(holds(precision_at(labels, labels, k).interval, chance) for labels in samples) / trials]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    random = np.random.default_rng(0)
    for columns, settings, coverage in [
        (
            "Words|Annotators|Label shares|Skill|Missing|Raw|Cohen|Fleiss|Alpha|AC1",
            STUDIES,
            agreement_coverage,
        ),
        ("k|Shared|DE in first|DE in second|Coverage|p < 0.05", COMPARISONS, comparison_coverage),
        ("k|True precision|Coverage", PRECISIONS, precision_coverage),
    ]:
        print(f"\n| {columns.replace('|', ' | ')} |\n{'|---' * (columns.count('|') + 1)}|")
        for setting in settings:
            cells = [*map(str, setting), *(f"{share:.1%}" for share in coverage(random, trials, setting))]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
