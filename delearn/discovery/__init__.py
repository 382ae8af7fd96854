"""Ranking candidate downward-entailing operators, and the co-learning loop around it."""

from delearn.discovery.explanation import Evidence, Explanation, explain
from delearn.discovery.loop import discover
from delearn.discovery.preview import SeedPreview, preview_seeds
from delearn.discovery.results import Candidate, Iteration
from delearn.discovery.settings import METHODS, Settings

__all__ = [
    "METHODS",
    "Candidate",
    "Evidence",
    "Explanation",
    "Iteration",
    "SeedPreview",
    "Settings",
    "discover",
    "explain",
    "preview_seeds",
]
