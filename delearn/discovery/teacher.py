"""The operators that `transfer` learns from, and what they say of a corpus's words."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.discovery.meaning import directions, kernel, predicted, text_of
from delearn.encoder import Encoder, vectors_of
from delearn.encoder.kept import kept_in
from delearn.paths import data_dir

RIDGE = 0.5
MIN_GOOD_PRIOR = 0.2
BACKGROUND = 1500
SUSPECT_SHARE = 0.1
SHOWN, MIN_LIKENESS = 3, 0.5
COMMONEST = 500
UNKNOWN, KNOWN = 0.48, 0.6
"""How like an English word the commonest words are, on average: about 0.4 enciphered, and 0.7 in German."""


@cache
def shipped() -> tuple[list[str], list[str]]:
    """English operators, and other English words."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    operators = [term.strip() for term in listed["operators"].split(",")]
    return operators, list(dict.fromkeys(listed["others"].split()))


def _english(encoder: Encoder) -> tuple[Array, Array]:
    operators, others = shipped()
    folder = data_dir() / "cache"
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    vectors = kept_in(folder, operators + others, encoder)
    english = directions(vectors, vectors[len(operators) :].mean(axis=0))
    return english[: len(operators)], english[len(operators) :]


def familiarity(index: Index, words: Sequence[str], encoder: Encoder) -> float:
    """From 0 to 1, how well the encoder knows a language, given its words with the commonest first."""
    vectors = vectors_of(index, words[:COMMONEST], encoder)
    likeness = directions(vectors, vectors.mean(axis=0)) @ np.vstack(_english(encoder)).T
    return float(np.interp(likeness.max(axis=1).mean(), [UNKNOWN, KNOWN], [0, 1]))


@dataclass(frozen=True)
class Opinion:
    priors: Array
    """For each word, about 1 if it means what an operator does, and about 0 if not."""
    nearness: Array
    """Its likeness to the nearest operator."""
    like: list[tuple[str, ...]]


def opinion(index: Index, vectors: Array, own: Sequence[str], encoder: Encoder) -> Opinion:
    """`vectors` are of a corpus's words, the commonest first. With no `own` teacher, the shipped one."""
    centre = vectors.mean(axis=0)
    words, names = directions(vectors, centre), own or shipped()[0]
    if own:
        operators = directions(vectors_of(index, [text_of([term]) for term in own], encoder), centre)
        others = _background(words[:BACKGROUND], operators)
    else:
        operators, others = _english(encoder)
    labels = np.repeat([1.0, 0.0], [len(operators), len(others)])
    likeness = words @ operators.T
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :SHOWN].tolist()
    like = [
        tuple(names[place] for place in places if row[place] >= MIN_LIKENESS)
        for row, places in zip(likeness, nearest, strict=True)
    ]
    examples = np.vstack((operators, others))
    priors = predicted(kernel(words, examples), kernel(examples, examples), labels, RIDGE)
    return Opinion(priors / _good(priors), likeness.max(axis=1), like)


def _good(priors: Array) -> float:
    """The 20th best prior, since a short teacher gives low ones. A small corpus may lack 20 operators."""
    return max(np.sort(priors)[-20:][0], priors.max() / 2, MIN_GOOD_PRIOR)


def _background(common: Array, operators: Array) -> Array:
    """A lexicon lists no other words, so common ones stand in, but for those that may be operators."""
    likeness = (common @ operators.T).max(axis=1)
    return common[likeness < np.quantile(likeness, 1 - SUSPECT_SHARE)]
