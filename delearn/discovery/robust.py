"""The default method: words compete for each clue, and a new clue must help to foresee the seeds."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import distinct
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.competition import Competition
from delearn.discovery.contexts import Statements, single_words
from delearn.discovery.kin import is_kin
from delearn.discovery.likeness import Likeness
from delearn.discovery.pseudo_npis import followers, held_out, improves
from delearn.discovery.results import Candidate
from delearn.discovery.scope import Scope
from delearn.discovery.settings import Settings
from delearn.discovery.sightings import Sightings, sight
from delearn.discovery.usage import Usage

LEARNED_WEIGHT = 0.5
MIN_LICENSING = 2
"""How many times as often as an average word a pseudo-NPI must be licensed by a known operator."""
# A stranger is a word that nothing vouches for. Most that seem to qualify are parts of idioms.
MAX_STRANGERS = 10
STRANGERS_SPREAD = 0.5
STRANGERS_FORESIGHT = 0.5
SCORE_DIGITS = 6


class Robust:
    stops_when_nothing_is_learned = True

    def __init__(self, index: Index, settings: Settings) -> None:
        self.index = index
        self.settings = settings
        self.statements = Statements(index, settings.known or (), repeats=False)
        self.lemmas = Lemmas(index)
        self.usage = Usage(self.statements, self.lemmas, Scope.of(self.statements, settings.seeds))
        self.likeness = Likeness(self.usage, single_words(index, settings.seeds))
        self.seeds = Sightings.join([sight(seed, self.statements, self.usage) for seed in settings.seeds])
        self.min_licensed = MIN_LICENSING * self.usage.scope.coverage(self.statements.known)
        self.learned: list[Sightings] = []
        self.tried = {word for seed in settings.seeds for word in seed.split()}

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        index, lemmas = self.index, self.lemmas
        sightings = Sightings.join([self.seeds, *self.learned])
        self.competition = Competition.fit(sightings, self.usage)
        pairs = distinct(sightings.clauses << 32 | sightings.lemmas)
        contexts = np.bincount(pairs & 0xFFFFFFFF, minlength=len(lemmas))
        contexts[lemmas.of[single_words(index, clues)]] = 0
        contexts[np.isin(lemmas.heads, single_words(index, self.settings.known or ()))] = 0
        common = lemmas.frequencies >= (self.settings.min_frequency or 0)
        found = np.flatnonzero(common & (contexts >= (self.settings.min_contexts or 1)))
        found = found[np.array([word[0].isalpha() for word in index.spell(lemmas.heads[found])], dtype=bool)]
        if not len(found):
            return []
        scores = self.competition.scores(found)
        scores *= self.likeness.support(found, scores)
        # The last bits depend on the order of the sentences and on the linear algebra library.
        scores = np.array([float(f"{score:.{SCORE_DIGITS}g}") for score in scores])
        order = np.lexsort((lemmas.heads[found], -contexts[found], -scores))[: self.settings.depth]
        ranking = []
        for lemma, score in zip(found[order], scores[order].tolist(), strict=True):
            forms = tuple(map(index.word, lemmas.forms(lemma)))
            ranking.append(
                Candidate(forms[0], score, int(contexts[lemma]), int(lemmas.frequencies[lemma]), forms)
            )
        return ranking

    def learn(self, operators: Sequence[str], clues: Sequence[str]) -> list[str]:
        return list(islice(self._accepted(operators), self.settings.n_r))

    def _proposals(self, operators: Sequence[str]) -> Iterator[tuple[str, bool]]:
        """Words to try, and whether each is vouched for: by the user's list, or as kin of a seed."""
        index, settings = self.index, self.settings
        lemmas = distinct(self.lemmas.of[single_words(index, operators)])
        numbers, spread = followers(self.usage, lemmas)
        listed = np.isin(numbers, single_words(index, settings.npi_list))
        eligible = ~np.isin(self.lemmas.of[numbers], lemmas) & (listed | (not settings.npi_list))
        for place, word in enumerate(index.spell(numbers[eligible])):
            vouched = bool(settings.npi_list) or any(is_kin(word, seed) for seed in settings.seeds)
            promising = place < MAX_STRANGERS and spread[eligible][place] >= STRANGERS_SPREAD
            if (vouched or promising) and word[0].isalpha() and word not in self.tried:
                self.tried.add(word)
                yield word, vouched

    def _accepted(self, operators: Sequence[str]) -> Iterator[str]:
        before = held_out(self.seeds, self.learned, self.usage)
        for word, vouched in self._proposals(operators):
            clue = sight(word, self.statements, self.usage)
            if not self._is_polar(clue, vouched):
                continue
            # However common it is, a word is tested with less weight than the seeds have.
            modest = clue.scaled(LEARNED_WEIGHT * min(1, self.seeds.weights.sum() / clue.weights.sum()))
            if improves(before, held_out(self.seeds, [*self.learned, modest], self.usage)):
                self.learned.append(clue.scaled(LEARNED_WEIGHT) if vouched else modest)
                yield word
                before = held_out(self.seeds, self.learned, self.usage)

    def _is_polar(self, clue: Sightings, vouched: bool) -> bool:
        """Whether a word keeps to the known operators, and to the words that rank well so far."""
        foresight = self.competition.foresight(clue).sum()
        if foresight <= 0 or clue.licensed_share < self.min_licensed:
            return False
        return vouched or (
            foresight > STRANGERS_FORESIGHT * clue.weights.sum()
            and clue.licensed_share >= self.seeds.licensed_share / 2
        )
