"""Estimates and their 95% intervals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

Z_95 = 1.959963984540054
RESAMPLES = 2000
PATTERNS_AT_ONCE = 1000


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A value from `n` items with its 95% interval, or else None with the `reason` why it is undefined."""

    value: float | None
    n: int
    interval: Interval | None = None
    reason: str | None = None


def wilson_interval(successes: int, trials: int) -> Interval:
    """The score interval for a proportion (Wilson 1927)."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    low, high = ((centre + side) / (trials + Z_95**2) for side in (-spread, spread))
    return Interval(low if successes else 0.0, high if successes < trials else 1.0)


def difference_score(first: int, second: int, trials: int, difference: float) -> float:
    """How many standard errors the gap between two proportions, each of `trials`, lies above `difference`.

    From Miettinen and Nurminen (1985), whose cubic gives the likeliest proportions with that difference.
    """
    p, q = first / trials, second / trials
    b = -(2 + p + q + 3 * difference) / 2
    c = (difference**2 + difference * (2 * p + 2) + p + q) / 2
    d = -p * difference * (1 + difference) / 2
    v = b**3 / 27 - b * c / 6 + d / 2
    u = math.copysign(math.sqrt(max(b**2 / 9 - c / 3, 1e-24)), v)
    likeliest = 2 * u * math.cos((math.pi + math.acos(max(-1, min(1, v / u**3)))) / 3) - b / 3
    variance = sum(share * (1 - share) for share in (likeliest, likeliest - difference)) / (trials - 0.5)
    return (p - q - difference) / math.sqrt(max(variance, 1e-24))


def difference_interval(first: int, second: int, trials: int) -> Interval:
    """The differences that `difference_score` does not reject at the 5% level, found by bisection."""

    def edge(outside: float) -> float:
        inside = (first - second) / trials
        for _ in range(24):
            middle = (inside + outside) / 2
            if abs(difference_score(first, second, trials, middle)) < Z_95:
                inside = middle
            else:
                outside = middle
        return inside

    return Interval(edge(-1.0), edge(1.0))


def bootstrap(
    terms: Floats, counts: Floats, prior: Floats, statistics: Callable[[Floats], Floats], seed: int
) -> list[tuple[float, Interval] | None]:
    """Each statistic with its Bayesian bootstrap interval (Rubin 1981), or None where it is undefined.

    Items with the same pattern of labels share a row of `terms`, and `counts` says how many they are.
    `statistics` maps rows of summed terms to rows of results. `prior` adds a fraction of an item to some
    patterns, in the resamples only: without it, a few items that all agree would claim certainty.
    """
    random = np.random.default_rng(seed)
    weights = counts + prior
    sums = np.zeros((RESAMPLES, terms.shape[1]), order="F")  # Summing along short rows is slow otherwise.
    for start in range(0, len(terms), PATTERNS_AT_ONCE):
        part = slice(start, start + PATTERNS_AT_ONCE)
        draws = random.standard_gamma(weights[part], (RESAMPLES, len(weights[part])))
        sums += draws @ terms[part]
    with np.errstate(divide="ignore", invalid="ignore"):
        values = statistics((counts @ terms)[np.newaxis])[0].tolist()
        ordered = np.sort(statistics(sums), axis=0)
    tail = RESAMPLES // 40
    return [
        (value, Interval(min(low, value), max(high, value))) if math.isfinite(value + low + high) else None
        for value, low, high in zip(values, ordered[tail - 1].tolist(), ordered[-tail].tolist(), strict=True)
    ]
