"""Who labels which word, and in what order."""

import hashlib
import random
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import TypeVar

Person = TypeVar("Person", bound=Hashable)

REPEAT_GAP = 15


def shuffled(words: Iterable[str], seed: str) -> list[str]:
    """An order that depends on the seed and the words alone, never on the order that they came in."""
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed}\n{word}".encode()).digest())


def with_repeats(words: list[str], share: float, seed: str) -> list[str]:
    """The words, with a share of them shown again after at least REPEAT_GAP others."""
    chance = random.Random(seed)
    early = range(max(len(words) - REPEAT_GAP, 0))
    again = chance.sample(early, min(round(share * len(words)), len(early)))
    places = [(place, False, word) for place, word in enumerate(words)]
    places += [(chance.randrange(place + REPEAT_GAP, len(words)), True, words[place]) for place in again]
    return [word for _, _, word in sorted(places)]


def deal(
    holders: Mapping[str, Set[Person]], loads: Mapping[Person, int], overlap: int | None, seed: str
) -> dict[Person, list[str]]:
    """Give each word to people who lack it, least busy first, until `overlap` hold it (or everyone does).

    `holders` says who has each word already, and `loads` how many words each person who takes part has.
    """
    chance = random.Random(seed)
    dealt: dict[Person, list[str]] = {person: [] for person in loads}
    for word in shuffled(holders, seed):
        free = [person for person in loads if person not in holders[word]]
        # Random ties make every pair of people share some words, which pairwise agreement needs.
        free.sort(key=lambda person: (loads[person] + len(dealt[person]), chance.random()))
        for person in free if overlap is None else free[: max(overlap - len(holders[word]), 0)]:
            dealt[person].append(word)
    return dealt
