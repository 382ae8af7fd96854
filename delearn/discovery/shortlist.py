"""The words that are worth encoding: the commonest, and those that stand near the seeds."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from importlib.metadata import version

import numpy as np

from delearn import __version__
from delearn.corpus.lemmas import kept_with
from delearn.discovery.junk import junk_among
from delearn.discovery.relatives import family_of
from delearn.discovery.results import Candidate
from delearn.discovery.robust import Robust

COMMON, NEAR_SEEDS = 9000, 1500


class Shortlist:
    """The seeds alone decide it, so that words are encoded once a run."""

    def __init__(self, method: Robust) -> None:
        self.index, seeds = method.index, method.settings.seeds
        scores, contexts = method.scored(seeds)
        by_frequency = np.lexsort((method.units.heads, -method.units.frequencies))
        chosen = np.isin(by_frequency, method.best(scores, contexts)[:NEAR_SEEDS])
        chosen[:COMMON] = True
        units = method.eligible(by_frequency[chosen & (by_frequency > 0)], contexts, seeds)
        self.considered = dict(zip(units.tolist(), method.candidates(units, scores, contexts), strict=True))
        """By unit, the commonest first."""
        self._words = [candidate.word for candidate in self.considered.values()]

    @cached_property
    def junk(self) -> dict[str, str]:
        return self._kept("junk", lambda: junk_among(self.index, list(self.considered.values())))

    @cached_property
    def sound(self) -> dict[int, Candidate]:
        return {unit: each for unit, each in self.considered.items() if each.word not in self.junk}

    @cached_property
    def _families(self) -> dict[str, str]:
        return self._kept("families", lambda: {w: family_of(w, self.index.profile) for w in self._words})

    def family_of(self, term: str) -> str:
        return self._families.get(term) or family_of(term, self.index.profile)

    def _kept(self, name: str, make: Callable[[], dict[str, str]]) -> dict[str, str]:
        """What a dictionary says of these words, since asking it takes longer than ranking them."""
        digest = hashlib.sha256(repr((__version__, version("simplemma"), self._words)).encode()).hexdigest()
        kept = kept_with(self.index, f"{name}-{digest[:12]}", lambda: np.array(json.dumps(make()).encode()))
        return json.loads(kept.item())
