"""The pseudo-NPI step of the robust method: which words to try as clues, and the tests that they face."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus.arrays import Array, packed, unpacked
from delearn.discovery.competition import Competition
from delearn.discovery.observations import Observations
from delearn.discovery.scope import HEAD_FINAL
from delearn.discovery.usage import Usage

REACH = 4
MIN_OPERATORS = 3
# A word that passes both of these is plain grammar, and would be slow to test.
MAX_SHARE, MAX_FREQUENCY = 1 / 500, 10_000
MAX_LOG_LIFT = 2


def followers(usage: Usage, operators: Array) -> tuple[Array, Array]:
    """Words that the operators attract, by mean log lift, and the share of them that attracts each."""
    index = usage.index
    owners, positions = usage.occurrences(operators)
    words = usage.neighbours(positions, -1 if usage.scope.order == HEAD_FINAL else 1, REACH)
    pairs, counts = np.unique(packed(owners, words)[words > 0], return_counts=True)
    owners, words = unpacked(pairs)
    shares = index.frequencies / index.word_count
    size = len(shares)
    plain = (shares > MAX_SHARE) & (index.frequencies > MAX_FREQUENCY)
    shared = np.flatnonzero((np.bincount(words, minlength=size) >= MIN_OPERATORS) & ~plain)
    totals = np.bincount(owners, counts)
    expected = totals[owners] * shares[words]
    # The log of (seen + 1) / (expected + 1): first as if no pair were seen, then for those that are.
    lifts = -sum((np.log1p(total * shares[shared]) for total in totals), np.zeros(len(shared)))
    lifts += np.bincount(words, np.minimum(np.log1p(counts), MAX_LOG_LIFT + np.log1p(expected)), size)[shared]
    found = shared[np.argsort(-lifts, kind="stable")[: np.count_nonzero(lifts > 0)]]
    return found, np.bincount(words, counts > expected, size)[found] / max(len(operators), 1)


def held_out(seeds: Observations, learned: Sequence[Observations], usage: Usage) -> Array:
    """How well each of the seeds' occurrences is predicted from the other half of the sentences."""
    clues = Observations.join([seeds, *learned])
    ratios = np.zeros(len(seeds.weights))
    for half in (0, 1):
        hidden = seeds.hashes % 2 == half
        seen = np.concatenate((~hidden, np.ones(len(clues.weights) - len(hidden))))
        ratios[hidden] = Competition.fit(clues.scaled(seen), usage).log_likelihood_ratios(seeds)[hidden]
    return ratios


def improves(before: Array, after: Array) -> bool:
    """Whether the total gain is over its standard error."""
    gains = after - before
    return bool(gains.sum() > np.sqrt(np.sum(gains**2)))
