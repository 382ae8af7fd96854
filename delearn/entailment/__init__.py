"""Textual entailment for English. Importing this is cheap, and needs neither the extras nor the resources."""

from delearn.entailment.evaluation import (
    CheckFigures,
    Comparison,
    Confusion,
    Evaluation,
    Share,
    compare,
    evaluate,
)
from delearn.entailment.lexicon import Lexicon
from delearn.entailment.pair_files import MAX_PAIRS, pairs_table, read_pairs
from delearn.entailment.pairs import MAX_CHARACTERS, Pair
from delearn.entailment.systems import DEFAULT_SYSTEM, SYSTEMS, judge, judge_all, missing
from delearn.entailment.verdict import CHECK_NAMES, Link, Mismatch, Operator, Step, Token, Verdict

__all__ = [
    "CHECK_NAMES",
    "DEFAULT_SYSTEM",
    "MAX_CHARACTERS",
    "MAX_PAIRS",
    "SYSTEMS",
    "CheckFigures",
    "Comparison",
    "Confusion",
    "Evaluation",
    "Lexicon",
    "Link",
    "Mismatch",
    "Operator",
    "Pair",
    "Share",
    "Step",
    "Token",
    "Verdict",
    "compare",
    "evaluate",
    "judge",
    "judge_all",
    "missing",
    "pairs_table",
    "read_pairs",
]
