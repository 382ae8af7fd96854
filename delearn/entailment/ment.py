"""MENT's two runs (Vanderwende, Menezes and Snow 2006, section 5)."""

import json
import math
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from delearn.entailment import wordnet
from delearn.entailment.alignment import Alignment, neighbours
from delearn.entailment.logical_form import CONTENT, MODALS, NEGATIONS
from delearn.entailment.parsing import Word
from delearn.entailment.verdict import Mismatch

WEIGHTS = Path(__file__).with_name("weights.json")
FAR = 8


@cache
def learned() -> dict[str, Any]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))


def features(alignment: Alignment, mismatches: tuple[Mismatch, ...]) -> dict[str, float]:
    """Run 1's features: the alignment score, each check and each of its parts, and the alignment's shape."""
    values = {"score": alignment.score}
    for mismatch in mismatches:
        values[mismatch.check] = values[f"{mismatch.check}: {mismatch.part}"] = 1
    return values | coverage(alignment) | cohesion(alignment) | context(alignment)


def coverage(alignment: Alignment) -> dict[str, float]:
    """How the hypothesis's words were aligned, and what the text leaves unaccounted for."""
    gaps = {word: 1 - score for word, score in alignment.scores.items() if word not in alignment.hard}
    counts = Counter(link.heuristic for link in alignment.links)
    values = {f"share aligned by {name}": count / len(alignment.scores) for name, count in counts.items()}
    for pos in CONTENT:
        values[f"unaligned {pos}"] = min(2, sum(gap for word, gap in gaps.items() if word.pos == pos))
    # A word with few senses is a rare one, and is less likely to have been paraphrased.
    rare = sum(gap / math.sqrt(len(wordnet.senses(word.lemma)) or 1) for word, gap in gaps.items())
    return values | {"unaligned rare words": rare / 2, "all aligned": not gaps}


def cohesion(alignment: Alignment) -> dict[str, float]:
    """Whether words that belong together in the hypothesis do so in the text."""
    if not alignment.hard:
        return {}
    distances = [
        min(tree_distance(alignment.candidates[word], alignment.candidates[other]), FAR)
        for word in alignment.hard
        for other in neighbours(word)
        if other in alignment.hard and other.index < word.index
    ]
    places = [word.index for word in alignment.hard.values()]
    return {
        "share of edges kept": sum(distance <= 2 for distance in distances) / len(alignment.scores),
        "share of edges stretched": sum(distance > 2 for distance in distances) / len(alignment.scores),
        "longest edge": 2 * max(distances, default=0) / FAR,
        "spread": math.log((max(places) - min(places) + 1) / len(places)),
    }


def tree_distance(ones: list[Word], others: list[Word]) -> float:
    """The fewest dependencies between a word of each group."""
    heights = [heights_above(words) for words in (ones, others)]
    return min(
        (heights[0][top] + heights[1][top] for top in heights[0].keys() & heights[1]), default=math.inf
    )


def heights_above(words: list[Word]) -> dict[Word, int]:
    heights: dict[Word, int] = {}
    for word in words:
        for height, above in enumerate(islice(word.lineage(), FAR)):
            heights[above] = min(height, heights.get(above, height))
    return heights


def context(alignment: Alignment) -> dict[str, float]:
    text, hypothesis = ({word.norm for word in form.words} for form in (alignment.text, alignment.hypothesis))
    negative, modal = (
        [not words.isdisjoint(kind) for words in (text, hypothesis)] for kind in (NEGATIONS, MODALS)
    )
    return {
        "text length": math.log(len(alignment.text.words)) / 2,
        "hypothesis length": math.log(len(alignment.scores) or 1),
        "only the text has a negation": negative == [True, False],
        "only the hypothesis has a negation": negative == [False, True],
        "only the text has a modal": modal == [True, False],
    }


def probability(values: dict[str, float]) -> float:
    """Run 1: the chance of entailment by maximum entropy (Berger, Della Pietra and Della Pietra 1996)."""
    weights = learned()["weights"]
    total = learned()["bias"] + sum(weights.get(name, 0) * value for name, value in values.items())
    return (1 + math.tanh(total / 2)) / 2  # the logistic function, in a form that cannot overflow
