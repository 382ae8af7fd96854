"""Words compete for each occurrence of a clue, so that "deny" takes the credit from "vigorously".

A clue occurs at the rate `background + Σ nearness × rate` over the words linked to it. The rates are
fitted by expectation-maximisation under a gamma prior.
"""

from dataclasses import dataclass

import numpy as np

from delearn.corpus.arrays import Array
from delearn.discovery.observations import Observations
from delearn.discovery.usage import Usage

ROUNDS = 15
PRIOR_CREDIT = 0.1
# The prior's exposure, as credit that chance would give: a fixed part, and that of one word in 50,000.
PRIOR_CHANCE, PRIOR_SHARE = 0.035, 2e-5
QUANTILE = 0.1


@dataclass(frozen=True)
class Competition:
    """Each array has an item for every unit."""

    usage: Usage
    credit: Array
    """The weight of the occurrences that a unit accounts for."""
    entered: Array
    """The weight of those that it competed for."""
    chance: Array
    """The credit that its exposure alone would give it."""
    mean_rate: float
    background: float

    @classmethod
    def fit(cls, clues: Observations, usage: Usage) -> "Competition":
        exposure, size = usage.exposure, len(usage.exposure)
        total = max(clues.weights.sum(), 1e-9)
        mean_rate, background = total / max(exposure.sum(), 1), total / usage.words / 2
        entered = np.bincount(clues.units, clues.weights[clues.owners], size)
        prior_exposure = _prior_chance(total) / mean_rate
        rates = np.full(size, mean_rate)
        for _ in range(ROUNDS):
            claims = clues.nearness * rates[clues.units]
            shares = clues.weights / (background + np.bincount(clues.owners, claims, len(clues.weights)))
            credit = np.bincount(clues.units, claims * shares[clues.owners], size)
            rates = (credit + PRIOR_CREDIT) / (exposure + prior_exposure)
            background = max(background * shares.sum() / usage.words, 1e-30)
        return cls(usage, credit, entered, exposure * mean_rate, mean_rate, background)

    def scores(self, units: Array) -> Array:
        """A lower bound on how many times chance a unit's rate is, times the share of contests it wins."""
        from scipy.special import gammaincinv

        credit, chance = self.credit[units], self.chance[units] + _prior_chance(self.chance.sum())
        return gammaincinv(credit + PRIOR_CREDIT, QUANTILE) / chance * credit / self.entered[units]

    def log_likelihood_ratios(self, clues: Observations) -> Array:
        """For each occurrence, its weight times the log of its rate here over the rate at an average word."""
        # For prediction, a unit with no evidence has the mean rate.
        rates = self.mean_rate * (self.credit + PRIOR_CREDIT) / (self.chance + PRIOR_CREDIT)
        here = np.bincount(clues.owners, clues.nearness * rates[clues.units], len(clues.weights))
        average = np.sum(rates * self.usage.exposure) / self.usage.words
        return clues.weights * np.log((self.background + here) / (self.background + average))


def _prior_chance(total: float) -> float:
    return PRIOR_CHANCE + PRIOR_SHARE * total
