"""Distractors: ordinary corpus words that annotators cannot tell from a system's outputs.

They give the base rate of DE labels (Danescu-Niculescu-Mizil, Lee and Ducott 2009).
"""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

NEIGHBOURS = 300
TRIES = 12


def unlikeness(word: str, frequency: int, model: str, model_frequency: int) -> float:
    """How easily `word` is told from `model` by its frequency, length, ending, script or punctuation."""
    return (
        4 * abs(math.log((frequency + 1) / (model_frequency + 1)))
        + abs(len(word) - len(model)) / 3
        + sum(word[-length:] != model[-length:] for length in (1, 2, 3)) / 2
        + 3 * (word.isalpha() != model.isalpha())
        + 3 * ((word[0] < "\u0250") != (model[0] < "\u0250"))
    )


def choose_distractors(
    outputs: Sequence[str],
    count: int,
    frequencies: Mapping[str, int],
    is_allowed: Callable[[str], bool],
    is_capitalised: Callable[[str], bool],
    seed: str,
) -> list[str]:
    """Up to `count` allowed words, each the nearest match for a randomly drawn output."""
    chance = random.Random(seed)
    models = sorted(outputs)
    chance.shuffle(models)
    pooled = set(outputs)
    by_frequency = sorted(
        (n, word) for word, n in frequencies.items() if word[0].isalpha() and word not in pooled
    )
    chosen: list[str] = []
    while models and by_frequency and len(chosen) < count:
        model = models[len(chosen) % len(models)]
        frequency = frequencies.get(model, 0)
        middle = bisect_left(by_frequency, (frequency, ""))
        near = by_frequency[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS]
        near.sort(key=lambda entry: unlikeness(entry[1], entry[0], model, frequency))
        # Names would stand out in their sentences, though the index holds every word in lower case.
        best = next((e for e in near[:TRIES] if is_capitalised(e[1]) == is_capitalised(model)), near[0])
        del by_frequency[bisect_left(by_frequency, best)]
        if is_allowed(best[1]):
            chosen.append(best[1])
    return chosen
