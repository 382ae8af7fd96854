"""The values of numbers, however they are written: 6th, sixth, a dozen, 1.8 billion."""

import re
from functools import lru_cache

from text_to_num import alpha2digit

MULTIPLIERS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "bn": 10**9,
    "trillion": 10**12,
}
FIGURE = re.compile(r"(\d[\d,]{0,30}(?:\.\d+)?)(?:st|nd|rd|th)?")


@lru_cache(maxsize=100_000)
def numeric_value(phrase: str) -> float | None:
    """The value of a lower-case phrase, or None if it is not one number."""
    if figure := FIGURE.fullmatch(alpha2digit(phrase, "en", threshold=0)):
        return float(figure[1].replace(",", ""))
    count, _, last = phrase.rpartition(" ")
    if last in MULTIPLIERS and (times := numeric_value(count) if count else 1):
        return round(times * MULTIPLIERS[last], 0)
    return None
