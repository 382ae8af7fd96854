"""Ranking candidate downward-entailing operators, and the co-learning loop around it."""

from delearn.discovery.explanation import Evidence, Explanation, explain
from delearn.discovery.loop import discover, encoder_for, framer_for
from delearn.discovery.methods import METHODS
from delearn.discovery.phrases import common_phrases
from delearn.discovery.preview import SeedPreview, preview_seeds
from delearn.discovery.results import Candidate, Iteration
from delearn.discovery.rounds import next_round
from delearn.discovery.settings import Settings
from delearn.discovery.tables import rankings_csv
from delearn.discovery.unranked import why_unranked

__all__ = [
    "METHODS",
    "Candidate",
    "Evidence",
    "Explanation",
    "Iteration",
    "SeedPreview",
    "Settings",
    "common_phrases",
    "discover",
    "encoder_for",
    "explain",
    "framer_for",
    "next_round",
    "preview_seeds",
    "rankings_csv",
    "why_unranked",
]
