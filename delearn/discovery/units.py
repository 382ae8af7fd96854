"""What `robust` ranks: lemmas, with separable verbs made whole, and the phrases that earn a place."""

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, distinct
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.phrases import Phrases, by_form
from delearn.discovery.separable import separated_verbs

BOUND_SHARE = 0.8
"""A phrase with this share of its head's occurrences is a form of that word: "rather than"."""
# Any other must reach clues this many times as often as its head does elsewhere, at this significance.
MIN_GAIN, SIGNIFICANCE = 3, 0.1
SELECTION_DISCOUNT = 0.25
"""Phrases are picked for their clues, which flatters them. A score is cut by this power of the share."""


class Units:
    """Lemmas keep their numbers, and phrases follow. An occurrence inside a phrase is the phrase's."""

    def __init__(self, index: Index, lemmas: Lemmas, places: Array, units: Array) -> None:
        """`places` are the occurrences of several words, as `by_form` takes them, and `units` theirs."""
        self.index = index
        self.lemmas = lemmas
        order = np.argsort(units, kind="stable")
        self._places, self._units = places[order], units[order]
        # The head stands for the whole, and the other words for nothing.
        self._positions, firsts = np.unique(places.T[[1, 0, 2]], return_index=True)
        self._owners = np.append(units, 0).take(firsts, mode="clip")
        self._alone = index.frequencies - np.bincount(index.tokens[self._positions], None, len(lemmas.of))

        size = max(len(lemmas), units.max(initial=0) + 1)
        self.frequencies = np.bincount(lemmas.of, self._alone, size).astype(np.int64)
        self.frequencies += np.bincount(units, None, size)
        self.head_lemmas, is_phrase = np.arange(size) % len(lemmas), units >= len(lemmas)
        self.head_lemmas[units[is_phrase]] = lemmas.of[index.tokens[places[is_phrase, 1]]]
        self.heads = lemmas.heads[self.head_lemmas]
        """Each unit's head, as the most frequent form of its lemma."""

    def __len__(self) -> int:
        return len(self.heads)

    def at(self, positions: Array) -> Array:
        units = self.lemmas.of[self.index.tokens[positions]]
        places = np.searchsorted(self._positions, positions)
        inside = np.append(self._positions, -1)[places] == positions
        units[inside] = self._owners[places[inside]]
        return units

    def between(self, start: int, end: int) -> Array:
        """`at` for a whole stretch of the corpus."""
        units = self.lemmas.of.take(self.index.tokens[start:end])
        inside = slice(*np.searchsorted(self._positions, [start, end]))
        units[self._positions[inside] - start] = self._owners[inside]
        return units

    def discounts(self, units: Array) -> Array:
        shares = self.frequencies[units] / self.lemmas.frequencies[self.head_lemmas[units]]
        return np.where(units < len(self.lemmas), 1, shares**SELECTION_DISCOUNT)

    def forms(self, unit: int) -> tuple[str, ...]:
        """The most frequent first."""
        counts = {form: len(places) for form, places in self._phrasal_forms(unit).items()}
        words = self.lemmas.forms(unit).tolist() if unit < len(self.lemmas) else []
        counts |= {self.index.word(word): self._alone[word] for word in words if self._alone[word]}
        return tuple(sorted(counts, key=lambda form: (-counts[form], form)))

    def named(self, term: str) -> int:
        """The unit that has this form, or 0."""
        words = self.index.numbers(term)
        if len(words) < 2:
            return int(self.lemmas.of[words[0]]) if words else 0
        first, last = self.index.tokens[self._places[:, ::2]].T
        units = distinct(self._units[(first == words[0]) & (last == words[-1])])
        return next((unit for unit in units.tolist() if term in self._phrasal_forms(unit)), 0)

    def places(self, unit: int, form: str) -> Array:
        """A row for each occurrence of one of a unit's forms, with the positions of its words."""
        if len(words := self.index.numbers(form)) > 1:
            return self._phrasal_forms(unit)[form]
        positions = self.index.positions(words)
        return positions[self.at(positions) == unit, None]

    def _phrasal_forms(self, unit: int) -> dict[str, Array]:
        start, end = self._units.searchsorted([unit, unit + 1])
        return by_form(self.index, self._places[start:end])


def _weights(phrases: Phrases, linked: Array, weights: Array) -> tuple[Array, Array]:
    """For each phrase, the weight of its links to clues, and that of its head's other links."""
    linked, owners = np.unique(linked, return_inverse=True)
    weights = np.minimum(
        np.bincount(owners, weights), 1
    )  # one word before two clues is one piece of evidence
    places, found = phrases.at(linked)
    inside = np.bincount(found, weights[np.searchsorted(linked, places[:, 1])], len(phrases.heads))
    in_all = np.bincount(phrases.lemmas.of[phrases.index.tokens[linked]], weights, len(phrases.lemmas))
    return inside, np.maximum(in_all[phrases.heads] - inside, 0)


def _outdoes_its_head(shares: Array, inside: Array, outside: Array) -> Array:
    """A one-sided binomial test of the phrase's share of its head's links."""
    from scipy.special import betainc

    expected = MIN_GAIN * shares / (MIN_GAIN * shares + 1 - shares)
    return betainc(inside + 1e-9, outside + 1, np.minimum(expected, 1)) < SIGNIFICANCE


def find_units(index: Index, lemmas: Lemmas, linked: Array, weights: Array) -> Units:
    """`linked` has the positions of the words that may license a seed, and `weights` how much each counts."""
    separated, verbs = separated_verbs(index, lemmas)
    phrases = Phrases(index, lemmas)
    inside, outside = _weights(phrases, linked, weights)
    is_bound = phrases.shares >= BOUND_SHARE
    earned = is_bound | phrases.is_fixed | _outdoes_its_head(phrases.shares, inside, outside)
    chosen = earned & (inside > 0) & ~np.isin(phrases.heads, verbs)
    numbers = np.where(is_bound, phrases.heads, len(lemmas) - 1 + np.cumsum(chosen & ~is_bound))
    places, found = phrases.everywhere(chosen)
    free = ~np.isin(places[:, 1], separated[:, 1])
    return Units(index, lemmas, np.vstack((separated, places[free])), np.append(verbs, numbers[found[free]]))
