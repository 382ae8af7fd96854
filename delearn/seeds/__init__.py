"""Starting from nothing: which words of a language to take as seeds and as known operators."""

from delearn.seeds.licensing import SELDOM_LICENSED, seldom_licensed
from delearn.seeds.suggesting import Suggestion, suggest_seeds

__all__ = ["SELDOM_LICENSED", "Suggestion", "seldom_licensed", "suggest_seeds"]
