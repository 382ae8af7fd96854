"""The values of numbers, however they are written: 6th, sixth, a dozen, 1.8 billion."""

import re
from functools import lru_cache

ONES = "zero one two three four five six seven eight nine".split()
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
TENS = dict(
    zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True)
)
BELOW_100 = (
    {word: value for value, word in enumerate(ONES + TEENS)}
    | TENS
    | {f"{ten} {ONES[one]}": value + one for ten, value in TENS.items() for one in range(1, 10)}
)
# Largest first, which is the order in which a number is taken apart.
MULTIPLIERS = {
    "trillion": 10**12,
    "billion": 10**9,
    "bn": 10**9,
    "million": 10**6,
    "thousand": 10**3,
    "hundred": 100,
    "dozen": 12,
}
IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
CARDINAL_OF = {
    form: word
    for word in [*ONES, *TEENS, *TENS, *MULTIPLIERS]
    for form in (IRREGULAR_ORDINALS.get(word, re.sub("y$", "ie", word) + "th"), f"{word}s")
}
FIGURE = re.compile(r"(\d[\d,]{0,30}(?:\.\d+)?)(?:st|nd|rd|th)?")


@lru_cache(maxsize=100_000)
def numeric_value(phrase: str) -> float | None:
    """The value of a lower-case phrase, or None if it is not one number."""
    *words, last = re.split(r" |(?<=[a-z])-(?=[a-z])", phrase)
    return cardinal_value([*words, CARDINAL_OF.get(last, last)])


def cardinal_value(words: list[str]) -> float | None:
    for multiplier, size in MULTIPLIERS.items():
        if words.count(multiplier) == 1 and words[-1].isalpha():
            place = words.index(multiplier)
            before, after = words[:place], words[place + 1 :]
            count = cardinal_value(before) if before else 1
            rest = cardinal_value(after[after[0] == "and" :]) if after else 0
            return round(count * size + rest, 0) if count and rest is not None and rest < size else None
    text = " ".join(words)
    figure = FIGURE.fullmatch(text)
    return float(figure[1].replace(",", "")) if figure else BELOW_100.get(text)
