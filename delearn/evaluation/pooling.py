"""Distractors: ordinary corpus words that annotators cannot tell from a system's outputs.

They give the base rate of DE labels (Danescu-Niculescu-Mizil, Lee and Ducott 2009).
"""

import math
import random
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from delearn.corpus.terms import GAP

NEIGHBOURS = 300
TRIES = 12
# What it costs to differ in the last one, two and three letters, punctuation, the number of words and script.
TRAIT_COSTS = np.array([0.5, 0.5, 0.5, 3, 1, 3])


def traits(words: Sequence[str]) -> NDArray[np.int64]:
    """A row for each word, in which equal traits have equal numbers."""
    rows = [
        (word[-1:], word[-2:], word[-3:], word.isalpha(), word.count(" "), word[0] < "\u0250")
        for word in words
    ]
    numbers: dict[object, int] = {}
    return np.array([[numbers.setdefault(trait, len(numbers)) for trait in row] for row in rows])


def shape(term: str) -> tuple[bool, bool]:
    """Whether it is a phrase, and whether a separated one."""
    return " " in term, GAP in term


def choose_distractors(
    outputs: Sequence[str],
    count: int,
    frequencies: Mapping[str, int],
    is_allowed: Callable[[str], bool],
    is_capitalised: Callable[[str], bool],
    seed: str,
) -> list[str]:
    """Up to `count` allowed terms. Each shape has its share, so that being a phrase gives no output away."""
    chosen: list[str] = []
    left = len(outputs)
    for wanted in sorted(set(map(shape, outputs)), reverse=True):
        models = [term for term in outputs if shape(term) == wanted]
        alike = {term: frequency for term, frequency in frequencies.items() if shape(term) == wanted}
        share = math.ceil((count - len(chosen)) * len(models) / left)
        chosen += nearest(models, share, alike, is_allowed, is_capitalised, seed)
        left -= len(models)
    return chosen


def nearest(
    outputs: Sequence[str],
    count: int,
    frequencies: Mapping[str, int],
    is_allowed: Callable[[str], bool],
    is_capitalised: Callable[[str], bool],
    seed: str,
) -> list[str]:
    """Each is the nearest match for a randomly drawn output."""
    pooled, models = set(outputs), sorted(outputs)
    random.Random(seed).shuffle(models)
    ordinary = (word for word in frequencies if word[0].isalpha() and word not in pooled)
    words = [*models, *sorted(ordinary, key=lambda word: (frequencies[word], word))]
    rarity = np.log1p([frequencies.get(word, 0) for word in words])
    lengths, shapes = np.array([len(word) for word in words]), traits(words)
    free = np.arange(len(models), len(words))
    chosen: list[str] = []
    while models and len(free) and len(chosen) < count:
        model = len(chosen) % len(models)
        middle = free.searchsorted(len(models) + rarity[len(models) :].searchsorted(rarity[model]))
        near = free[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS]
        unlikeness = (
            4 * abs(rarity[near] - rarity[model])
            + abs(lengths[near] - lengths[model]) / 3
            + (shapes[near] != shapes[model]) @ TRAIT_COSTS
        )
        tries = near[unlikeness.argsort(kind="stable")[:TRIES]]
        allowed = [each for each in tries if is_allowed(words[each])]
        # Names would stand out in their sentences, though the index holds every word in lower case.
        alike = (each for each in allowed if is_capitalised(words[each]) == is_capitalised(words[model]))
        best = [next(alike, allowed[0])] if allowed else []
        chosen += [words[each] for each in best]
        free = np.delete(free, free.searchsorted([*best, *(each for each in tries if each not in allowed)]))
    return chosen
