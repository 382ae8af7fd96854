"""Polarity items come in series that share a beginning or an end: "any-" in English, "-kolwiek" in Polish."""

from itertools import takewhile


def _shared_beginning(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def is_kin(word: str, seed: str) -> bool:
    half = min(len(word), len(seed)) / 2
    beginning, ending = _shared_beginning(word, seed), _shared_beginning(word[::-1], seed[::-1])
    return beginning >= max(half, min(3, len(seed))) or ending >= max(half, 4)
