"""Who gave which label to which item, and the views that settle on one label a word."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from delearn.errors import InputError
from delearn.evaluation.labels import LABELS, UNRESOLVED, WordLabels

MISSING = -1
MAX_LABELS = 200
MAX_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Ratings:
    """Independent labels. `codes[item, annotator]` is a position in `labels`, or MISSING."""

    items: tuple[str, ...]
    annotators: tuple[str, ...]
    labels: tuple[str, ...]
    codes: NDArray[np.int16]

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[str, str, str]]) -> "Ratings":
        """From (item, annotator, label) rows, with at most one label for an item from an annotator."""
        rows = list(rows)
        items, annotators, given = ([row[at] for row in rows] for at in range(3))
        # A fixed order of labels keeps the seeded intervals the same in whatever order the rows come.
        used = set(given)
        labels = (*(label for label in LABELS if label in used), *sorted(used.difference(LABELS)))
        if len(labels) > MAX_LABELS:
            raise InputError(f"There are {len(labels):,} different labels; the limit is {MAX_LABELS}.")
        item_names, annotator_names = tuple(dict.fromkeys(items)), tuple(dict.fromkeys(annotators))
        if len(item_names) * max(len(annotator_names), len(labels)) > MAX_CELLS:
            raise InputError(f"Items times annotators, or times labels, is over the limit of {MAX_CELLS:,}.")
        codes = np.full((len(item_names), len(annotator_names)), MISSING, dtype=np.int16)
        cells = _positions(items, item_names), _positions(annotators, annotator_names)
        given_codes = _positions(given, labels)
        codes[cells] = given_codes
        for conflict in np.flatnonzero(codes[cells] != given_codes)[:1]:
            raise InputError(f"{annotators[conflict]} gives “{items[conflict]}” two different labels.")
        return cls(item_names, annotator_names, labels, codes)

    @cached_property
    def votes(self) -> NDArray[np.int64]:
        """How many annotators gave each item (a row) each label (a column)."""
        items, annotators = np.nonzero(self.codes != MISSING)
        shape = len(self.items), len(self.labels)
        cells = items * shape[1] + self.codes[items, annotators]
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def codes_of(self, annotator: str) -> NDArray[np.int16]:
        """One annotator's column of `codes`. Someone who has labelled nothing has a column of MISSING."""
        if annotator not in self.annotators:
            return np.full(len(self.items), MISSING, dtype=np.int16)
        return self.codes[:, self.annotators.index(annotator)]

    def label_counts(self, annotator: str | None = None) -> dict[str, int]:
        """How often each label was given, by one annotator or by all."""
        codes = self.codes if annotator is None else self.codes_of(annotator)
        counts = np.bincount(codes[codes != MISSING], minlength=len(self.labels))
        return dict(zip(self.labels, counts.tolist(), strict=True))

    def confusion(self, first: str, second: str) -> NDArray[np.int64]:
        """Counts of the items that both labelled, with `first`'s labels as rows and `second`'s as columns."""
        rows, columns, size = self.codes_of(first), self.codes_of(second), len(self.labels)
        both = (rows != MISSING) & (columns != MISSING)
        cells = rows[both].astype(np.int64) * size + columns[both]
        return np.bincount(cells, minlength=size * size).reshape(size, size)


def _positions(values: list[str], names: tuple[str, ...]) -> NDArray[np.intp]:
    position = {name: at for at, name in enumerate(names)}
    return np.fromiter(map(position.__getitem__, values), np.intp, len(values))


def resolved_labels(ratings: Ratings, conference: WordLabels | None = None) -> dict[str, str]:
    """The conference's label, else the one that all of a word's votes give, else UNRESOLVED."""
    unanimous = ratings.votes.max(axis=1, initial=0) == ratings.votes.sum(axis=1)
    return _winners(ratings, unanimous) | dict(conference or {})


def majority_labels(ratings: Ratings) -> dict[str, str]:
    """The label with more than half of a word's votes, else UNRESOLVED."""
    return _winners(ratings, 2 * ratings.votes.max(axis=1, initial=0) > ratings.votes.sum(axis=1))


def annotator_labels(ratings: Ratings, annotator: str) -> dict[str, str]:
    """One annotator's own labels."""
    coded = zip(ratings.items, ratings.codes_of(annotator).tolist(), strict=True)
    return {item: ratings.labels[code] for item, code in coded if code != MISSING}


def _winners(ratings: Ratings, settled: NDArray[np.bool_]) -> dict[str, str]:
    if not ratings.items:
        return {}
    outcomes = zip(ratings.items, ratings.votes.argmax(axis=1).tolist(), settled.tolist(), strict=True)
    return {item: ratings.labels[code] if won else UNRESOLVED for item, code, won in outcomes}
