"""What the corpus shows of a word, joined to what a multilingual encoder says that it means."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.discovery.meaning import above_the_rest, text_of
from delearn.discovery.relatives import one_of_each_family
from delearn.discovery.results import Candidate, rounded
from delearn.discovery.robust import Robust
from delearn.discovery.shortlist import Shortlist
from delearn.discovery.teacher import COMMONEST, Opinion, familiarity, opinion
from delearn.encoder import Encoder, open_encoder, vectors_of

if TYPE_CHECKING:
    from delearn.discovery.settings import Settings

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
    def shortlist(self) -> Shortlist:
        return Shortlist(self)

    @cached_property
    def trust(self) -> float:
        texts = [text_of(candidate.forms) for candidate in self.shortlist.considered.values()]
        return familiarity(self.index, texts, self.encoder)

    @cached_property
    def opinion(self) -> Opinion:
        texts = [text_of(candidate.forms) for candidate in self.shortlist.sound.values()]
        vectors = vectors_of(self.index, texts, self.encoder)
        return opinion(self.index, vectors, self.settings.teacher, self.encoder)

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        """The whole shortlist, since labels may lift a word from anywhere in it."""
        evidence, contexts = self.scored(clues)
        if not evidence.any() or not self.trust or not self.shortlist.sound:
            return [replace(candidate, corpus_only=True) for candidate in super().rank(clues)]
        units, scores = np.array(list(self.shortlist.sound)), np.zeros(len(self.units))
        kept = self.eligible(units, contexts, clues)
        scores[kept] = self._joined(units, evidence)[np.isin(units, kept)]
        places = {unit: place for place, unit in enumerate(self.shortlist.sound)}
        ranking = []
        for unit in self.best(scores, contexts).tolist():
            counted = replace(
                self.shortlist.sound[unit], score=float(scores[unit]), contexts=int(contexts[unit])
            )
            ranking.append(self._with_grounds(counted, places[unit]))
        return one_of_each_family(ranking, self.shortlist.family_of)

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
        if (
            not self.scored(clues)[0].any()
            or not self.trust
            or self.units.named(word) not in self.shortlist.considered
        ):
            return None
        if word in self.shortlist.junk:
            return self.shortlist.junk[word]
        for rank, candidate in enumerate(self.rank(clues), 1):
            if word in candidate.forms:
                if word != candidate.word:
                    return f"is counted under “{candidate.word}”"
                below = f"scored below the last kept rank, {self.settings.top:,}"
                return below if rank > self.settings.top else "is in the ranking"
        return "is the head of a phrase that ranks better"
