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


def kernel(some: Array, others: Array) -> Array:
    """How alike in meaning each pair of `directions` is, from about 0 to 1."""
    return np.exp(SHARPNESS * (some @ others.T - 1))


def predicted(to_examples: Array, among_examples: Array, values: Array, ridge: float) -> Array:
    """Kernel ridge regression. Far from all the examples, it predicts 0."""
    return to_examples @ np.linalg.solve(among_examples + ridge * np.eye(len(values)), values).astype(
        np.float32
    )


def above_the_rest(scores: Array, rest: int = 400) -> Array:
    """Log scores, from 0 for the `rest`th best and all below it, to 1 for the 20th. In a short ranking both
    marks move up."""
    ranked = np.sort(scores[scores > 0])[::-1]
    if not len(ranked):
        return np.zeros(len(scores))
    poor, good = ranked[min(rest, len(ranked) - 1)], ranked[min(19, len(ranked) // 20)]
    return np.log(np.maximum(scores, poor) / poor) / max(np.log(good / poor), 1)
