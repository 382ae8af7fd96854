"""MENT's two runs (Vanderwende, Menezes and Snow 2006, section 5)."""

import json
import math
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from delearn.entailment.alignment import Alignment
from delearn.entailment.verdict import Mismatch

WEIGHTS = Path(__file__).with_name("weights.json")


@cache
def learned() -> dict[str, Any]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))


def features(alignment: Alignment, mismatches: tuple[Mismatch, ...]) -> dict[str, float]:
    """Run 1's features: the alignment score, each check and each of its parts, and the alignment's make-up."""
    content = alignment.hypothesis.content
    size = max(len(content), 1)
    values = {"score": alignment.score}
    for mismatch in mismatches:
        values[mismatch.check] = values[f"{mismatch.check}: {mismatch.part}"] = 1
    for heuristic, count in Counter(link.heuristic for link in alignment.links).items():
        values[f"share aligned by {heuristic}"] = count / size
    return values


def probability(values: dict[str, float]) -> float:
    """Run 1: the chance of entailment by maximum entropy (Berger, Della Pietra and Della Pietra 1996)."""
    weights = learned()["weights"]
    total = learned()["bias"] + sum(weights.get(name, 0) * value for name, value in values.items())
    return 1 / (1 + math.exp(-total))
