"""What the corpus shows of a word, joined to what a multilingual encoder says that it means."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from delearn import __version__
from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.corpus.lemmas import kept_with
from delearn.discovery.junk import junk_among
from delearn.discovery.meaning import above_the_rest, text_of
from delearn.discovery.relatives import family_of, one_of_each_family
from delearn.discovery.results import Candidate, rounded
from delearn.discovery.robust import Robust
from delearn.discovery.teacher import COMMONEST, Opinion, familiarity, opinion
from delearn.encoder import Encoder, open_encoder, vectors_of

if TYPE_CHECKING:
    from delearn.discovery.settings import Settings

COMMON, NEAR_SEEDS = 9000, 1500
"""How many of the commonest units are considered, and how many of `robust`'s best."""
EVIDENCE_WEIGHT = 0.55
PRIOR_WEIGHT = NEARNESS_WEIGHT = 0.7
FREQUENCY_WEIGHT = 0.08
VOUCHING_PRIOR = 0.25


class Transfer(Robust):
    name = "transfer"
    summary = "the corpus's evidence, and what words mean"
    defaults: ClassVar = {"min_frequency": 1, "min_contexts": 0, "frames": 200}
    has_teacher = True

    def __init__(self, index: Index, settings: "Settings") -> None:
        super().__init__(index, settings)
        self._scored: dict[tuple[str, ...], tuple[Array, Array]] = {}

    def scored(self, clues: Sequence[str]) -> tuple[Array, Array]:
        if (key := tuple(clues)) not in self._scored:
            self._scored[key] = super().scored(clues)
        return self._scored[key]

    @cached_property
    def encoder(self) -> Encoder:
        return open_encoder()

    @cached_property
    def considered(self) -> dict[int, Candidate]:
        """By unit, the commonest first. The seeds alone decide, so that words are encoded once a run."""
        scores, contexts = self.scored(self.settings.seeds)
        by_frequency = np.lexsort((self.units.heads, -self.units.frequencies))
        chosen = np.isin(by_frequency, self.best(scores, contexts)[:NEAR_SEEDS])
        chosen[:COMMON] = True
        units = self.eligible(by_frequency[chosen & (by_frequency > 0)], contexts, self.settings.seeds)
        return dict(zip(units.tolist(), self.candidates(units, scores, contexts), strict=True))

    @cached_property
    def trust(self) -> float:
        texts = [text_of(candidate.forms) for candidate in self.considered.values()]
        return familiarity(self.index, texts, self.encoder)

    @cached_property
    def junk(self) -> dict[str, str]:
        return self._kept("junk", lambda: junk_among(self.index, list(self.considered.values())))

    @cached_property
    def _families(self) -> dict[str, str]:
        words = [candidate.word for candidate in self.considered.values()]
        return self._kept("families", lambda: {word: family_of(word, self.index.profile) for word in words})

    def family_of(self, term: str) -> str:
        if term not in self._families:
            self._families[term] = family_of(term, self.index.profile)
        return self._families[term]

    def _kept(self, name: str, make: Callable[[], dict[str, str]]) -> dict[str, str]:
        """What a dictionary says of the considered words. It takes longer to ask than to rank."""
        words = [candidate.word for candidate in self.considered.values()]
        digest = hashlib.sha256(repr((__version__, version("simplemma"), words)).encode()).hexdigest()[:12]
        kept = kept_with(self.index, f"{name}-{digest}", lambda: np.array(json.dumps(make()).encode()))
        return json.loads(kept.item())

    @cached_property
    def shortlist(self) -> dict[int, Candidate]:
        return {unit: each for unit, each in self.considered.items() if each.word not in self.junk}

    @cached_property
    def opinion(self) -> Opinion:
        texts = [text_of(candidate.forms) for candidate in self.shortlist.values()]
        vectors = vectors_of(self.index, texts, self.encoder)
        return opinion(self.index, vectors, self.settings.teacher, self.encoder)

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        """The whole shortlist, since labels may lift a word from anywhere in it."""
        evidence, contexts = self.scored(clues)
        if not evidence.any() or not self.trust or not self.shortlist:
            return [replace(candidate, corpus_only=True) for candidate in super().rank(clues)]
        units, scores = np.array(list(self.shortlist)), np.zeros(len(self.units))
        kept = self.eligible(units, contexts, clues)
        scores[kept] = self._joined(units, evidence)[np.isin(units, kept)]
        places = {unit: place for place, unit in enumerate(self.shortlist)}
        ranking = []
        for unit in self.best(scores, contexts).tolist():
            counted = replace(self.shortlist[unit], score=float(scores[unit]), contexts=int(contexts[unit]))
            ranking.append(self._with_grounds(counted, places[unit]))
        return one_of_each_family(ranking, self.family_of)

    def by_corpus(self, ranking: list[Candidate], clues: Sequence[str]) -> list[Candidate]:
        return super().rank(clues)

    def _with_grounds(self, candidate: Candidate, place: int) -> Candidate:
        if candidate.contexts and self.opinion.priors[place] < VOUCHING_PRIOR:
            return replace(candidate, corpus_only=True)
        return replace(candidate, like=self.opinion.like[place])

    def _joined(self, units: Array, evidence: Array) -> Array:
        frequencies = self.units.frequencies[units]
        frequencies = np.minimum(frequencies, frequencies[:COMMONEST].min())  # or "and" would gain most
        meaning = PRIOR_WEIGHT * self.opinion.priors + NEARNESS_WEIGHT * self.opinion.nearness
        meaning += FREQUENCY_WEIGHT * np.log(frequencies / np.median(frequencies))
        scores = np.exp(self.trust * meaning + EVIDENCE_WEIGHT * above_the_rest(evidence)[units])
        return np.array(rounded(scores * self.likeness.support(units, scores)))

    def passes_over(self, forms: Sequence[str], clues: Sequence[str]) -> str | None:
        word = forms[0]
        if not self.scored(clues)[0].any() or not self.trust or self.units.named(word) not in self.considered:
            return None
        if word in self.junk:
            return self.junk[word]
        for rank, candidate in enumerate(self.rank(clues), 1):
            if word in candidate.forms:
                if word != candidate.word:
                    return f"is counted under “{candidate.word}”"
                below = f"scored below the last kept rank, {self.settings.top:,}"
                return below if rank > self.settings.top else "is in the ranking"
        return "is the head of a phrase that ranks better"
