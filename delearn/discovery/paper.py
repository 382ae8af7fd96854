"""The published scores: Danescu-Niculescu-Mizil and Lee (2010), and its forerunner DLD09.

DLD09 is Danescu-Niculescu-Mizil, Lee and Ducott (2009).
"""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from delearn.corpus import Profile
from delearn.corpus.arrays import Array
from delearn.discovery.contexts import Contexts, single_words
from delearn.discovery.method import Method
from delearn.discovery.results import Candidate


class Paper(Method):
    name = "paper"
    summary = "Danescu-Niculescu-Mizil and Lee (2010)"
    # DLD09 asks for over 150 occurrences and over 10 contexts.
    defaults: ClassVar = {"min_frequency": 151, "min_contexts": 11, "frames": 0}
    advice = "Lower them, or use a method that needs none"
    ranks_operators = False
    counts_repeated_sentences = True
    stops_when_nothing_is_learned = False

    @classmethod
    def default_seeds(cls, profile: Profile) -> tuple[str, ...]:
        return profile.published_seeds or profile.seeds

    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        contexts = self.statements.left_of(clues)
        words, hits, scores = self._score(contexts, banned=clues)
        return self._ordered(words, hits, self._refine(contexts, words, hits, scores))

    def learn(self, operators: Sequence[str], clues: Sequence[str]) -> list[str]:
        """The 2010 paper's rDLD: the same score, on the words to the right of operators."""
        contexts = self.statements.right_of(operators)
        words, hits, scores = self._score(contexts, banned=[*operators, *clues])
        if self.settings.npi_list:
            listed = np.isin(words, single_words(self.index, self.settings.npi_list))
            words, hits, scores = words[listed], hits[listed], scores[listed]
        return [candidate.word for candidate in self._ordered(words, hits, scores)[: self.settings.n_r]]

    def reaches(self, places: Array, clue: str) -> Array:
        lasts, clues = places[:, -1], np.append(self.statements.locate([clue]).starts, len(self.index.tokens))
        return clues[np.searchsorted(clues, lasts, side="right")] < self.index.clauses_at(lasts)[1]

    def entry(self, term: str) -> tuple[str, ...]:
        return tuple(map(self.index.word, single_words(self.index, [term])))

    def _refine(self, contexts: Contexts, words: Array, hits: Array, scores: Array) -> Array:
        return scores

    def _score(self, contexts: Contexts, banned: Sequence[str]) -> tuple[Array, Array, Array]:
        """f(x) of the 2010 paper: the share of contexts that hold x, over x's relative frequency."""
        frequencies = self.index.frequencies
        hits = np.bincount(contexts.words, minlength=len(frequencies))
        hits[single_words(self.index, banned)] = 0
        common = frequencies >= (self.settings.min_frequency or 0)
        words = np.flatnonzero(common & (hits >= (self.settings.min_contexts or 1)))
        words = words[np.array([word[0].isalpha() for word in self.index.spell(words)], dtype=bool)]
        # Python divides whole numbers of any size exactly, so equal fractions tie.
        pairs = zip(hits[words].tolist(), frequencies[words].tolist(), strict=True)
        scores = [n * self.index.word_count / (contexts.count * frequency) for n, frequency in pairs]
        return words, hits[words], np.array(scores)

    def _ordered(self, words: Array, hits: Array, scores: Array) -> list[Candidate]:
        order = np.lexsort((words, -hits, -scores))[: self.settings.depth]
        spellings, frequencies = self.index.spell(words[order]), self.index.frequencies[words[order]]
        rows = zip(spellings, scores[order].tolist(), hits[order].tolist(), frequencies.tolist(), strict=True)
        return [Candidate(word, score, n, frequency, (word,)) for word, score, n, frequency in rows]


class Distilled(Paper):
    name = "distilled"
    summary = "the paper's loop, with the 2009 distilled score"

    def _refine(self, contexts: Contexts, words: Array, hits: Array, scores: Array) -> Array:
        """DLD09's S_d: the mean share of a context's total score that a word takes."""
        size = len(self.index.frequencies)
        pair_scores = np.bincount(words, scores, size)[contexts.words]
        totals = np.bincount(contexts.owners, pair_scores)[contexts.owners]
        shares = pair_scores / np.where(totals > 0, totals, 1)
        return np.bincount(contexts.words, shares, size)[words] / hits
