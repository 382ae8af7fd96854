"""Agreement between annotators on nominal labels, and of each annotator with themselves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from delearn.evaluation.intervals import Estimate, Floats, bootstrap, wilson_interval
from delearn.evaluation.ratings import MISSING, Ratings

# Every pair of 200 annotators is listed, and every pair of 50 has intervals, which take far longer.
MAX_PAIRS, MAX_PAIRS_WITH_INTERVALS = 20_000, 1_225
NO_OVERLAP = "No item has labels from two annotators."
ONE_LABEL = "Only one label was used, so chance alone would give full agreement."
# The bootstrap's prior, in items: this much agreement spread over the labels, and this much disagreement.
PRIOR_AGREEMENT = 1.5
PRIOR_DISAGREEMENT = 0.75


@dataclass(frozen=True)
class PairAgreement:
    """Two annotators, on the items that both labelled."""

    first: str
    second: str
    percent_agreement: Estimate
    cohen_kappa: Estimate


@dataclass(frozen=True)
class Agreement:
    """`percent_agreement` is a share, from 0 to 1."""

    ratings: Ratings
    percent_agreement: Estimate
    cohen_kappa: Estimate
    fleiss_kappa: Estimate
    krippendorff_alpha: Estimate
    gwet_ac1: Estimate
    by_label: dict[str, Estimate]
    seed: int

    @cached_property
    def pairs(self) -> list[PairAgreement]:
        """Those with an item in common. `pairs_note` says if anything is left out."""
        names = self._paired[:MAX_PAIRS]
        if len(names) > MAX_PAIRS_WITH_INTERVALS:
            return [_pair_without_intervals(self.ratings, *pair) for pair in names]
        return [pair_agreement(self.ratings, *pair, seed=self.seed) for pair in names]

    @property
    def pairs_note(self) -> str | None:
        if len(self._paired) > MAX_PAIRS:
            return f"Only the first {MAX_PAIRS:,} pairs are listed, without intervals."
        if len(self._paired) > MAX_PAIRS_WITH_INTERVALS:
            return f"With over {MAX_PAIRS_WITH_INTERVALS:,} pairs, their intervals are left out."
        return None

    @cached_property
    def _paired(self) -> list[tuple[str, str]]:
        return list(islice(_overlapping(self.ratings), MAX_PAIRS + 1))

    @property
    def label_shares(self) -> dict[str, float]:
        counts = self.ratings.label_counts()
        return {label: count / sum(counts.values()) for label, count in counts.items()}

    @property
    def explanation(self) -> str | None:
        """Why kappa is low though raw agreement is high, when it is (Feinstein and Cicchetti 1990)."""
        raw, kappa, ac1 = self.percent_agreement.value, self.fleiss_kappa.value, self.gwet_ac1.value
        if raw is None or kappa is None or ac1 is None or raw < 0.75 or kappa >= 0.6 or ac1 - kappa < 0.2:
            return None
        label, share = max(self.label_shares.items(), key=lambda entry: entry[1])
        return (
            f"Annotators agree {raw:.0%} of the time, yet kappa is only {kappa:z.2f}, because {share:.0%} of "
            f"the labels are “{label}”: kappa and alpha put most agreement on so common a label down to "
            f"chance, so they mainly reflect the rarer labels, while Gwet's AC1 ({ac1:z.2f}) does not."
        )


def measure_agreement(ratings: Ratings, *, seed: int = 0) -> Agreement:
    """Every coefficient, each with the number of items behind it and a seeded 95% interval."""
    percent, fleiss, alpha, ac1, *by_label = _group_estimates(ratings.votes, seed)
    if len(ratings.annotators) == 2:
        cohen = pair_agreement(ratings, *ratings.annotators, seed=seed).cohen_kappa
    else:
        reason = f"Cohen's kappa is for two annotators at a time, and there are {len(ratings.annotators)}."
        cohen = Estimate(None, percent.n, reason=reason if percent.n else NO_OVERLAP)
    labelled = dict(zip(ratings.labels, by_label, strict=False))
    return Agreement(ratings, percent, cohen, fleiss, alpha, ac1, labelled, seed)


def pair_agreement(ratings: Ratings, first: str, second: str, *, seed: int = 0) -> PairAgreement:
    """Raw agreement and Cohen's (1960) kappa. Observed and chance agreement come from the same items."""
    confusion = ratings.confusion(first, second)
    n = int(confusion.sum())
    if not n:
        return PairAgreement(first, second, *[Estimate(None, 0, reason=NO_OVERLAP)] * 2)
    used = np.flatnonzero((confusion + confusion.T).any(axis=0))
    confusion = confusion[np.ix_(used, used)]
    # Kappa is symmetric, and its seeded interval should be too.
    if confusion.tolist() < confusion.T.tolist():
        confusion = confusion.T
    prior = _prior(len(confusion))
    counts = np.zeros_like(prior)
    counts[: len(confusion), : len(confusion)] = confusion
    rows, columns = np.nonzero(counts + prior)
    one_hot = np.eye(len(prior))
    terms = np.column_stack([rows == columns, one_hot[rows], one_hot[columns]])
    results = bootstrap(terms, counts[rows, columns], prior[rows, columns], _pair_statistics, seed)
    percent, kappa = (
        Estimate(result[0], n, result[1]) if result else Estimate(None, n, reason=ONE_LABEL)
        for result in results
    )
    return PairAgreement(first, second, percent, kappa)


def self_consistency(repeats: Iterable[tuple[str, str, str]]) -> dict[str, Estimate]:
    """From (annotator, first label, label on the hidden repeat) rows: how often each gave the same again."""
    matches = defaultdict(list)
    for annotator, first, again in repeats:
        matches[annotator].append(first == again)
    return {
        annotator: Estimate(sum(same) / len(same), len(same), wilson_interval(sum(same), len(same)))
        for annotator, same in matches.items()
    }


def _overlapping(ratings: Ratings) -> Iterator[tuple[str, str]]:
    labelled = ratings.codes != MISSING
    for at, first in enumerate(ratings.annotators):
        shares_an_item = labelled[labelled[:, at]].any(axis=0)
        yield from (
            (first, ratings.annotators[other]) for other in np.flatnonzero(shares_an_item) if other > at
        )


def _pair_without_intervals(ratings: Ratings, first: str, second: str) -> PairAgreement:
    confusion = ratings.confusion(first, second)
    n, agreed = int(confusion.sum()), confusion.trace()
    if confusion.diagonal().max() == n:
        return PairAgreement(first, second, Estimate(1.0, n), Estimate(None, n, reason=ONE_LABEL))
    sums = np.array([[agreed, *confusion.sum(axis=1), *confusion.sum(axis=0)]], dtype=float)
    percent, kappa = _pair_statistics(sums)[0].tolist()
    return PairAgreement(first, second, Estimate(percent, n), Estimate(kappa, n))


def _prior(label_count: int) -> Floats:
    """A confusion matrix of imagined items. It has a second label even when the annotators used only one."""
    same = np.eye(max(label_count, 2))
    neighbours = np.roll(same, 1, axis=1) + np.roll(same, -1, axis=1)
    return PRIOR_AGREEMENT * same / same.sum() + PRIOR_DISAGREEMENT * neighbours / neighbours.sum()


def _beyond_chance(observed: Floats, chance: Floats) -> Floats:
    return (observed - chance) / (1 - chance)


def _shares(totals: Floats) -> Floats:
    return totals / totals.sum(axis=1, keepdims=True)


def _pair_statistics(sums: Floats) -> Floats:
    first, second = np.split(sums[:, 1:], 2, axis=1)
    observed = sums[:, 0] / first.sum(axis=1)
    chance = (_shares(first) * _shares(second)).sum(axis=1)
    return np.column_stack([observed, _beyond_chance(observed, chance)])


def _group_estimates(votes: NDArray[np.int64], seed: int) -> list[Estimate]:
    """Percent agreement, Fleiss' kappa, alpha and AC1, then the agreement on each label."""
    shared = votes[votes.sum(axis=1) > 1]
    if not len(shared):
        return [Estimate(None, 0, reason=NO_OVERLAP)] * (4 + votes.shape[1])
    prior = _prior(votes.shape[1])
    rows, columns = np.nonzero(prior)
    one_hot = np.eye(len(prior))
    seen, counts = np.unique(
        np.pad(votes, [(0, 0), (0, len(prior) - votes.shape[1])]), axis=0, return_counts=True
    )
    results = bootstrap(
        _group_terms(np.vstack([seen, one_hot[rows] + one_hot[columns]])),
        np.concatenate([counts, np.zeros(len(rows))]),
        np.concatenate([np.zeros(len(seen)), prior[rows, columns]]),
        _group_statistics,
        seed,
    )
    sizes = [len(shared)] * 4 + np.count_nonzero(shared, axis=0).tolist()
    return [
        Estimate(result[0], n, result[1])
        if result
        else Estimate(None, n, reason=ONE_LABEL if n else "No item with this label was labelled twice.")
        for result, n in zip(results, sizes, strict=False)
    ]


def _group_terms(votes: Floats) -> Floats:
    """What one item with each row of votes adds to the sums that `_group_statistics` unpacks."""
    raters = votes.sum(axis=1, keepdims=True)
    shared, others = raters > 1, np.maximum(raters - 1, 1)
    agreeing = votes * (votes - 1)
    matches = agreeing.sum(axis=1, keepdims=True) / others
    return np.hstack(
        [shared, matches / raters, matches, votes / raters, votes * shared, agreeing, votes * (raters - 1)]
    )


def _group_statistics(sums: Floats) -> Floats:
    shared_items, item_agreement, matches = sums[:, :3].T
    item_shares, pairable, agreeing, possible = np.split(sums[:, 3:], 4, axis=1)
    # Gwet (2014): agreement is averaged over items labelled twice or more, label shares over all items.
    observed = item_agreement / shared_items
    concentration = (_shares(item_shares) ** 2).sum(axis=1)
    fleiss = _beyond_chance(observed, concentration)  # Fleiss (1971)
    ac1 = _beyond_chance(observed, (1 - concentration) / (item_shares.shape[1] - 1))  # Gwet (2008)
    values = pairable.sum(axis=1)
    alpha = 1 - (values - 1) * (values - matches) / (
        values**2 - (pairable**2).sum(axis=1)
    )  # Krippendorff (2011)
    by_label = agreeing / possible  # Specific agreement: Cicchetti and Feinstein (1990)
    return np.column_stack([observed, fleiss, alpha, ac1, by_label])
