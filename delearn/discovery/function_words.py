"""The function words from which phrases are built. They are not in a profile, which is part of an index."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array

Words = tuple[str, ...]


@dataclass(frozen=True)
class FunctionWords:
    prepositions: Words = ()
    """They may end a phrase ("frei von"), and begin one too ("în loc de")."""
    complementisers: Words = ()
    """They may only end one: "rather than"."""
    particles: Words = ()
    """They may end one from a few words away: "keep … from"."""
    coordinators: Words = ()
    """They end a clause without a comma."""
    complement_openers: Words = ()
    """They begin a complement clause, where the spelling puts a comma before it."""
    adjunct_openers: Words = ()
    """If listed, an infinitive clause is a complement too, unless one of them begins it, as "um" does."""


@cache
def function_words_of(language: str) -> FunctionWords:
    """Empty for a language that is not listed, which then has single words as candidates."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    lists = listed.get(language.partition("-")[0], {})
    return FunctionWords(**{name: tuple(words.split()) for name, words in lists.items()})


def places_in(words: Words, index: Index) -> Array:
    """For each word of the index, its place among `words`, counted from 1, or else 0."""
    places = np.zeros(len(index.frequencies), np.uint8)
    places[list(map(index.number, words))] = np.arange(1, len(words) + 1)
    places[0] = 0
    return places
