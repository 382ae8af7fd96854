"""An index's words, pooled by lemma."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version

import numpy as np

from delearn.corpus.arrays import Array, offsets, run_starts
from delearn.corpus.index import Index
from delearn.paths import written_atomically


def _accented(words: list[str], frequencies: Array) -> list[str]:
    """Each word that has no diacritics becomes the most frequent word with its letters: "fara", "fără"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", "\n".join(words))).split("\n")
    commonest = {bare[place]: words[place] for place in np.argsort(frequencies, kind="stable").tolist()}
    return [commonest.get(word, word) for word in words]


def _lemmatise(index: Index) -> Array:
    """For each word, a number that it shares with the other forms of its lemma. Numerals all share one."""
    numbers = {"": 0}
    words = index.spell(np.arange(1, len(index.frequencies)))
    if index.profile.often_unaccented:
        words = _accented(words, index.frequencies[1:])
    lemmas = (index.profile.lemma(word) if word[0].isalpha() else "0" for word in words)
    return np.array([0, *(numbers.setdefault(lemma, len(numbers)) for lemma in lemmas)], np.int32)


def kept_with(index: Index, name: str, make: Callable[[], Array]) -> Array:
    """An array that takes seconds to make and that not every run needs, so the first to make it keeps it."""
    path = index.folder / f"{name}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.load(path)
    made = make()
    with suppress(OSError), written_atomically(path) as file:
        np.save(file, made)
    return made


class Lemmas:
    def __init__(self, index: Index) -> None:
        self.of = kept_with(index, f"lemmas-{version('simplemma')}", lambda: _lemmatise(index))
        """Each word's lemma. That of a clause's end is 0."""
        self.frequencies = np.bincount(self.of, index.frequencies).astype(np.int64)
        self._forms = np.lexsort((-index.frequencies, self.of))
        self._starts = offsets(np.bincount(self.of))
        self.heads = self._forms[run_starts(self.of[self._forms])]
        """Each lemma's most frequent form. Lemmatisers err, so this is the one to show."""

    def __len__(self) -> int:
        return len(self.heads)

    def forms(self, lemma: int) -> Array:
        """The words of a lemma, the most frequent first."""
        return self._forms[self._starts[lemma] : self._starts[lemma + 1]]
