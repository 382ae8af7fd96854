"""Words and phrases compete for each clue, and a new clue must help to predict the seeds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, distinct, packed, unpacked
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.competition import Competition
from delearn.discovery.contexts import single_words
from delearn.discovery.kin import is_kin
from delearn.discovery.likeness import Likeness
from delearn.discovery.method import Method
from delearn.discovery.observations import Observations, observe
from delearn.discovery.pseudo_npis import followers, held_out, improves
from delearn.discovery.results import Candidate, rounded
from delearn.discovery.scope import Scope
from delearn.discovery.units import find_units
from delearn.discovery.usage import Usage

if TYPE_CHECKING:
    from delearn.discovery.settings import Settings

LEARNED_WEIGHT = 0.5
MIN_LICENSING = 2
"""How many times as often as an average word a pseudo-NPI must be licensed by a known operator."""
# Most words that seem to qualify, though nothing vouches for them, are parts of idioms.
MAX_UNVOUCHED = 10
UNVOUCHED_SPREAD = 0.5
UNVOUCHED_LOG_RATIO = 0.5


class Robust(Method):
    name = "robust"
    summary = "our method, which resists drift"
    defaults: ClassVar = {"min_frequency": 1, "min_contexts": 1, "frames": 200}
    advice = "Add text or seeds"
    ranks_operators = True
    counts_repeated_sentences = False
    stops_when_nothing_is_learned = True

    def __init__(self, index: Index, settings: "Settings") -> None:
        super().__init__(index, settings)
        self.lemmas = Lemmas(index)
        self.scope = Scope.of(self.statements, settings.seeds)
        self._tried = {word for seed in settings.seeds for word in seed.split()}
        found = [observe(seed, self.statements, self.scope, self.lemmas) for seed in settings.seeds]
        seeds = Observations.join(found)
        link_weights = seeds.nearness * seeds.weights[seeds.owners]
        # The seeds alone decide which phrases count, so that every iteration ranks the same units.
        self.units = find_units(index, self.lemmas, seeds.positions, link_weights)
        self.seeds = seeds.counted_as(self.units)
        self._observed: dict[str, Observations] = {}

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.statements, self.units, self.scope)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.usage, single_words(self.index, self.settings.seeds))

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        scores, contexts = self.scored(clues)
        return self.candidates(self.best(scores, contexts)[: self.settings.depth], scores, contexts)

    def scored(self, clues: Sequence[str]) -> tuple[Array, Array]:
        """Each unit's score, which is 0 if it is not ranked, and its contexts."""
        observations = Observations.join(list(map(self._weighed, clues)))
        pairs = distinct(packed(self.index.clauses_at(observations.positions)[1], observations.units))
        contexts = np.bincount(unpacked(pairs)[1], minlength=len(self.units))
        found = self.eligible(np.flatnonzero(contexts), contexts, clues)
        scores = np.zeros(len(self.units))
        if len(found):
            own = Competition.fit(observations, self.usage).scores(found) * self.units.discounts(found)
            scores[found] = rounded(own * self.likeness.support(found, own))
        return scores, contexts

    def eligible(self, found: Array, contexts: Array, clues: Sequence[str]) -> Array:
        """Those of the units that are words, reach the thresholds, and are neither clues nor known."""
        index, units, settings = self.index, self.units, self.settings
        return found[
            ~np.isin(units.head_lemmas[found], self.lemmas.of[single_words(index, clues)])
            & ~np.isin(units.heads[found], single_words(index, settings.known or ()))
            & (units.frequencies[found] >= (settings.min_frequency or 1))
            & (contexts[found] >= (settings.min_contexts or 0))
            & np.array([word[0].isalpha() for word in index.spell(units.heads[found])], dtype=bool)
        ]

    def best(self, scores: Array, contexts: Array) -> Array:
        """The units that have a score, in order."""
        found = np.flatnonzero(scores)
        return found[np.lexsort((self.units.heads[found], -contexts[found], -scores[found]))]

    def candidates(self, units: Array, scores: Array, contexts: Array) -> list[Candidate]:
        return [
            Candidate(forms[0], float(scores[u]), int(contexts[u]), int(self.units.frequencies[u]), forms)
            for u in units.tolist()
            for forms in [self.units.forms(u)]
        ]

    def learn(self, operators: Sequence[str], clues: Sequence[str]) -> list[str]:
        return list(islice(self._accepted(operators, clues), self.settings.n_r))

    def reaches(self, places: Array, clue: str) -> Array:
        return np.logical_or.reduce(np.isin(places.T, self._observe(clue).positions))

    def entry(self, term: str) -> tuple[str, ...]:
        return self.units.forms(unit) if (unit := self.units.named(term)) else ()

    def places(self, form: str) -> Array:
        return self.units.places(unit, form) if (unit := self.units.named(form)) else super().places(form)

    def _observe(self, clue: str) -> Observations:
        if clue not in self._observed:
            found = observe(clue, self.statements, self.scope, self.lemmas)
            self._observed[clue] = found.counted_as(self.units)
        return self._observed[clue]

    def _is_vouched_for(self, word: str) -> bool:
        """By the user's list, or as kin of a seed."""
        return bool(self.settings.npi_list) or any(is_kin(word, seed) for seed in self.settings.seeds)

    def _weighed(self, clue: str) -> Observations:
        found = self._observe(clue)
        if clue in self.settings.seeds:
            return found
        return found.scaled(LEARNED_WEIGHT) if self._is_vouched_for(clue) else self._capped(found)

    def _capped(self, clue: Observations) -> Observations:
        """However common it is, with less weight than the seeds have."""
        return clue.scaled(LEARNED_WEIGHT * min(1, self.seeds.weights.sum() / max(clue.weights.sum(), 1e-9)))

    def _proposals(self, operators: Sequence[str]) -> Iterator[str]:
        index, settings = self.index, self.settings
        units = np.array(sorted(set(map(self.units.named, operators)) - {0}), np.int64)
        numbers, spread = followers(self.usage, units)
        listed = np.isin(numbers, single_words(index, settings.npi_list))
        eligible = ~np.isin(self.lemmas.of[numbers], units) & (listed | (not settings.npi_list))
        for place, word in enumerate(index.spell(numbers[eligible])):
            promising = place < MAX_UNVOUCHED and spread[eligible][place] >= UNVOUCHED_SPREAD
            if (promising or self._is_vouched_for(word)) and word[0].isalpha() and word not in self._tried:
                self._tried.add(word)
                yield word

    def _accepted(self, operators: Sequence[str], clues: Sequence[str]) -> Iterator[str]:
        learned = [self._weighed(clue) for clue in clues if clue not in self.settings.seeds]
        competition = Competition.fit(Observations.join([self.seeds, *learned]), self.usage)
        min_licensed = MIN_LICENSING * self.scope.coverage(self.statements.known)
        before = held_out(self.seeds, learned, self.usage)
        for word in self._proposals(operators):
            clue = observe(word, self.statements, self.scope, self.lemmas).counted_as(self.units)
            if clue.licensed_share < min_licensed or not self._is_polar(word, clue, competition):
                continue
            if improves(before, held_out(self.seeds, [*learned, self._capped(clue)], self.usage)):
                learned.append(self._weighed(word))
                yield word
                before = held_out(self.seeds, learned, self.usage)

    def _is_polar(self, word: str, clue: Observations, competition: Competition) -> bool:
        """Whether a word keeps to the words that rank well so far."""
        log_ratio = competition.log_likelihood_ratios(clue).sum()
        if self._is_vouched_for(word):
            return bool(log_ratio > 0)
        is_licensed = clue.licensed_share >= self.seeds.licensed_share / 2
        return is_licensed and log_ratio > UNVOUCHED_LOG_RATIO * clue.weights.sum()
