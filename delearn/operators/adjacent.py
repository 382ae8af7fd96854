"""Reading a word's use from its neighbours, where there is no parser."""

from functools import cached_property
from itertools import takewhile

import numpy as np

from delearn.corpus import Index
from delearn.operators.sampling import Occurrence
from delearn.operators.uses import Part, Use
from delearn.syntax import grammar_of

GRAMMAR_WORDS = 40
COMMONEST = 15
MAX_AFTER_COMMONEST = 0.3
STRETCH = 1_000_000


class Neighbours:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.grammar = grammar_of(index.profile.code)

    @cached_property
    def markers(self) -> frozenset[str]:
        """Those of the grammar, or else the commonest words, less the articles, which follow those often."""
        if self.grammar.markers:
            return frozenset(self.grammar.markers)
        common = np.argsort(-self.index.frequencies[1:], kind="stable")[:GRAMMAR_WORDS] + 1
        tokens = self.index.tokens[:STRETCH]
        after_commonest = tokens[1:][np.isin(tokens[:-1], common[:COMMONEST])]
        return frozenset(
            self.index.word(number)
            for number in common.tolist()
            if (after_commonest == number).sum() <= MAX_AFTER_COMMONEST * (tokens == number).sum()
        )

    def use(self, occurrence: Occurrence, place: int) -> Use:
        form = self._word(place)
        lemma = self.index.profile.lemma(form)
        following = list(
            takewhile(occurrence.spans.__contains__, range(place + 1, max(occurrence.spans) + 1))
        )
        particle = self._particle(form, following)
        run = list(takewhile(lambda at: self._word(at) in self.markers, following[:2]))
        runs = [run[: length + 1] for length in range(len(run)) if run[length] not in particle.places]
        near = [at for at in (place - 1, place + 1, place - 2) if at in occurrence.spans]
        reflexives = [at for at in near if self._word(at) in self.grammar.reflexives]
        return Use(
            occurrence,
            place,
            form,
            lemma,
            particle=particle,
            reflexive=Part(self.grammar.reflexives[0], (reflexives[0],)) if reflexives else Part(),
            markers={Part(" ".join(map(self._word, run)), tuple(run)): "complement" for run in runs},
        )

    def _word(self, place: int) -> str:
        word = self.index.word(int(self.index.tokens[place]))
        return self.grammar.contractions.get(word, word)

    def _particle(self, form: str, following: list[int]) -> Part:
        """One that is written onto its verb closes the clause when it is not. Any other follows the verb."""
        for place in following[-1:] if self.grammar.joins_particles else following[:1]:
            particle = self.index.word(int(self.index.tokens[place]))
            if particle in self.grammar.particles and self._takes(form, particle):
                return Part(particle, (place,))
        return Part()

    def _takes(self, form: str, particle: str) -> bool:
        joined = particle + form
        is_word = self.index.number(joined) or self.index.profile.lemma(joined) != joined
        return bool(is_word) or not self.grammar.joins_particles
