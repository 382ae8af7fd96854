"""What a study's rounds have found, against what the same effort finds among ordinary words."""

from collections.abc import Sequence
from itertools import chain

from delearn.evaluation.exhibit import Exhibit
from delearn.evaluation.intervals import wilson_interval
from delearn.evaluation.labels import DE, LABELS, WordLabels

RECENT = 50
"""The yield of the latest rounds is taken over this many judged words."""


def found_among(words: Sequence[str], labels: WordLabels) -> list[bool]:
    """For each of these words that has a settled label, whether it is DE."""
    return [labels[word] == DE for word in words if labels.get(word) in LABELS]


def has_run_dry(rounds: Sequence[Sequence[str]], distractors: Sequence[str], labels: WordLabels) -> bool:
    """Whether the latest words are DE no more often than the top of the distractors' 95% interval."""
    recent, ordinary = found_among(list(chain(*rounds)), labels)[-RECENT:], found_among(distractors, labels)
    if len(recent) < RECENT:
        return False
    return sum(recent) / RECENT <= (wilson_interval(sum(ordinary), len(ordinary)).high if ordinary else 0)


def rounds_exhibit(
    first: Sequence[str], rounds: Sequence[Sequence[str]], distractors: Sequence[str], labels: WordLabels
) -> Exhibit:
    """Round 0 is the words of the rankings."""
    ordinary = found_among(distractors, labels)
    rate = sum(ordinary) / len(ordinary) if ordinary else None
    rows, judged, found = [], 0, 0
    for number, words in enumerate([first, *rounds]):
        settled = found_among(words, labels)
        judged, found = judged + len(settled), found + sum(settled)
        share = sum(settled) / len(settled) if settled else None
        rows.append((number, len(words), len(settled), sum(settled), share, rate, judged, found))
    return Exhibit(
        "Operators found, against words judged",
        "Round 0 is the rankings' own words. Looking further is worth it for as long as a round's yield "
        "stays above the distractors' rate.",
        ("Round", "Words", "Judged", "DE", "Yield", "Distractors' rate", "Judged so far", "Found so far"),
        rows,
        "rounds",
    )
