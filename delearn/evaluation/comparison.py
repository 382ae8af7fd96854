"""Whether one ranking is more precise than another."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from delearn.evaluation.intervals import Interval, difference_interval, difference_score
from delearn.evaluation.labels import WordLabels
from delearn.evaluation.precision import Precision, count_labels, top


@dataclass(frozen=True)
class Comparison:
    """The first ranking's precision at k minus the second's lies from `lower` to `upper`.

    The two are equal unless a word that only one ranking has is open. Then `interval` (95%) and `p_value`
    (two-sided) are the most cautious that settling those words could give.
    """

    first: Precision
    second: Precision
    shared: int
    lower: float
    upper: float
    interval: Interval
    p_value: float


def compare_rankings(
    first: Iterable[str],
    second: Iterable[str],
    labels: WordLabels,
    k: int,
    *,
    lemmas: Mapping[str, str] | None = None,
) -> Comparison:
    """Words in both lists cancel, so only the other places are evidence.

    They are compared as two proportions, by the score test of Miettinen and Nurminen (1985) and its interval.
    """
    tops = set(top(first, k, lemmas)), set(top(second, k, lemmas))
    shared = tops[0] & tops[1]
    places = k - len(shared)
    of_first, of_second = (count_labels(words, labels, k) for words in tops)
    if tops[0] == tops[1]:
        return Comparison(of_first, of_second, len(shared), 0.0, 0.0, Interval(0.0, 0.0), 1.0)
    ours, theirs = (count_labels(words - shared, labels, places) for words in tops)
    worst, best = (ours.de, theirs.de + theirs.open), (ours.de + ours.open, theirs.de)
    interval = Interval(
        difference_interval(*worst, places).low * places / k,
        difference_interval(*best, places).high * places / k,
    )
    weakest = max(difference_score(*worst, places, 0), -difference_score(*best, places, 0), 0)
    lower, upper = ((our_de - their_de) / k for our_de, their_de in (worst, best))
    return Comparison(
        of_first, of_second, len(shared), lower, upper, interval, math.erfc(weakest / math.sqrt(2))
    )
