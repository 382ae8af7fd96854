"""Who labels which word, and in what order."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

REPEAT_GAP = 15


def shuffled(words: Iterable[str], seed: str) -> list[str]:
    """An order that depends on the seed and the words alone, never on the order that they came in."""
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed}\n{word}".encode()).digest())


def chance_of(seed: str) -> np.random.Generator:
    return np.random.default_rng(list(seed.encode()))


def queue_of(words: NDArray[np.uint32], repeat_share: float, seed: str) -> NDArray[np.uint32]:
    """Numbered words in a random order, with a share of them again after at least REPEAT_GAP others."""
    chance = chance_of(seed)
    order, early = chance.permutation(words), max(len(words) - REPEAT_GAP, 0)
    again = chance.choice(early, min(round(repeat_share * len(words)), early), replace=False)
    return np.insert(order, chance.integers(again + REPEAT_GAP, len(words)) + 1, order[again])


def deal(
    holds: NDArray[np.bool_], loads: NDArray[np.float64], overlap: int | None, seed: str
) -> NDArray[np.bool_]:
    """Give each word to people who lack it, least busy first, until `overlap` hold it (or everyone does).

    `holds`, like the result, has a row for each word and a column for each person. `loads` says how busy
    each is already; someone with an infinite load takes no words.
    """
    free = ~holds & np.isfinite(loads)
    if overlap is None:
        return free
    chance, dealt, loads = chance_of(seed), np.zeros_like(holds), loads.copy()
    wanted = np.minimum(overlap - holds.sum(axis=1), free.sum(axis=1))
    for word in chance.permutation(np.flatnonzero(wanted > 0)):
        # Random ties make every pair of people share some words, which pairwise agreement needs.
        busy = np.where(free[word], loads + chance.random(len(loads)), np.inf)
        takers = busy.argpartition(wanted[word] - 1)[: wanted[word]]
        dealt[word, takers] = True
        loads[takers] += 1
    return dealt
