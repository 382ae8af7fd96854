"""Counting a candidate from its forms alone, so that a ranking and an explanation agree."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus import terms
from delearn.corpus.arrays import Array
from delearn.discovery.method import Method


class Tally:
    """The occurrences of a candidate's forms, as a method counts them."""

    def __init__(self, method: Method, forms: Sequence[str], clues: Sequence[str]) -> None:
        self.index = index = method.index
        found: dict[str, Array] = {}
        taken = np.empty(0, np.int64)
        # Where two forms overlap, the occurrence is the longer one's.
        for form in sorted(set(forms), key=lambda form: (-len(form), form)):
            places = method.places(terms.spelled(index, form))
            found[form] = places[~np.isin(places, taken).any(axis=1)]
            taken = np.append(taken, places)
        self.forms = {form: len(found[form]) for form in forms}
        width = max(places.shape[1] for places in found.values())
        padded = (np.pad(places, ((0, 0), (0, width - places.shape[1])), "edge") for places in found.values())
        self.places = np.vstack(list(padded))
        self.usable = self.places[method.statements.usable[index.sentences_at(self.places[:, 0])]]
        self.reached = {clue: method.reaches(self.usable, clue) for clue in clues}
        self.with_clue = self.usable[np.logical_or.reduce(list(self.reached.values()))]
        self.frequency, self.contexts = len(self.places), self.clauses(self.with_clue)

    def clauses(self, places: Array) -> int:
        return len(np.unique(self.index.clauses_at(places[:, 0])[1]))
