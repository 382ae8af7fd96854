"""Likeness of meaning between words, and the regression that learns from it."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus.arrays import Array
from delearn.corpus.terms import GAP

SHARPNESS = 5


def text_of(forms: Sequence[str]) -> str:
    """The form that is encoded: "abgelehnt" says more than "lehnt … ab"."""
    return next((form for form in forms if GAP not in form), forms[0].replace(f" {GAP} ", " "))


def directions(vectors: Array, centre: Array) -> Array:
    """Unit vectors from the centre of a language's words, which takes out what all of them share."""
    moved = vectors - centre
    return moved / np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), 1e-9)


def _kernel(some: Array, others: Array) -> Array:
    return np.exp(SHARPNESS * (some @ others.T - 1))


def predicted(words: Array, examples: Array, values: Array, ridge: float) -> Array:
    """Kernel ridge regression on `directions`. Far from all the examples, it predicts 0."""
    weights = np.linalg.solve(_kernel(examples, examples) + ridge * np.eye(len(examples)), values)
    return _kernel(words, examples) @ weights.astype(np.float32)


def above_the_rest(scores: Array) -> Array:
    """Log scores, from 0 for the 400th best and all below it, to 1 for the 20th. In a short ranking both
    marks move up."""
    ranked = np.sort(scores[scores > 0])[::-1]
    if not len(ranked):
        return np.zeros(len(scores))
    rest, good = ranked[min(400, len(ranked) - 1)], ranked[min(19, len(ranked) // 20)]
    return np.log(np.maximum(scores, rest) / rest) / max(np.log(good / rest), 1)
