"""Verdicts against labels: the four tables of Vanderwende, Menezes and Snow (2006), and comparisons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from delearn.entailment.verdict import CHECK_NAMES, Verdict


@dataclass(frozen=True)
class Share:
    """A proportion with its 95% interval (Wilson 1927). With a total of 0, the rest is None."""

    count: int
    total: int
    value: float | None
    low: float | None
    high: float | None

    @classmethod
    def of(cls, count: int, total: int) -> "Share":
        from scipy.stats import binomtest

        if not total:
            return cls(0, 0, None, None, None)
        low, high = binomtest(count, total).proportion_ci(method="wilson")
        return cls(count, total, count / total, float(low), float(high))


@dataclass(frozen=True)
class CheckFigures:
    check: str
    accuracy: Share  # Table 2: of the pairs where it fired, those that are not entailments
    frequency: Share  # Table 3: the pairs where it fired


@dataclass(frozen=True)
class Confusion:
    """Table 4."""

    true_yes: int
    false_yes: int
    false_no: int
    true_no: int


@dataclass(frozen=True)
class Evaluation:
    accuracy: Share  # Table 1
    checks: tuple[CheckFigures, ...]
    confusion: Confusion
    by_decider: dict[str, Share]  # the accuracy of each part, on the pairs that it decided
    unlabelled: int

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Comparison:
    """Two systems on the same pairs. `difference` is the first's accuracy less the second's."""

    pairs: int
    only_first_right: int
    only_second_right: int
    difference: float | None
    low: float | None
    high: float | None
    p_value: float | None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def evaluate(verdicts: Iterable[Verdict], labels: Iterable[bool | None]) -> Evaluation:
    """Pairs without a label are counted and otherwise left out."""
    outcomes: Counter[tuple[bool, bool | None]] = Counter()
    fired, decided = defaultdict(list), defaultdict(list)
    for verdict, label in zip(verdicts, labels, strict=True):
        outcomes[verdict.entails, label] += 1
        if label is not None:
            decided[verdict.decided_by].append(verdict.entails == label)
            for check in {mismatch.check for mismatch in verdict.mismatches}:
                fired[check].append(not label)
    total = sum(map(len, decided.values()))
    return Evaluation(
        accuracy=Share.of(sum(map(sum, decided.values())), total),
        checks=tuple(
            CheckFigures(
                name, Share.of(sum(fired[name]), len(fired[name])), Share.of(len(fired[name]), total)
            )
            for name in CHECK_NAMES
        ),
        confusion=Confusion(
            outcomes[True, True], outcomes[True, False], outcomes[False, True], outcomes[False, False]
        ),
        by_decider={part: Share.of(sum(right), len(right)) for part, right in sorted(decided.items())},
        unlabelled=outcomes.total() - total,
    )


def compare(first: Sequence[bool], second: Sequence[bool], labels: Sequence[bool | None]) -> Comparison:
    """Compare two systems' answers by McNemar's (1947) exact test, with Agresti and Min's (2005) interval."""
    from scipy.stats import binomtest, norm

    right = Counter(
        (one == label, other == label)
        for one, other, label in zip(first, second, labels, strict=True)
        if label is not None
    )
    wins, losses, total = right[True, False], right[False, True], right.total()
    if not total:
        return Comparison(0, 0, 0, None, None, None, None)
    padded = total + 2
    centre = (wins - losses) / padded
    margin = float(norm.ppf(0.975)) * (wins + losses + 1 - (wins - losses) ** 2 / padded) ** 0.5 / padded
    p_value = float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return Comparison(
        total,
        wins,
        losses,
        (wins - losses) / total,
        max(centre - margin, -1.0),
        min(centre + margin, 1.0),
        p_value,
    )
