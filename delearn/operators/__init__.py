"""Operators as a linguist describes them: one record, from the ranking to entailment."""

from delearn.corpus.terms import GAP
from delearn.operators.record import PARTS_OF_SPEECH, REACHES, Operator

__all__ = ["GAP", "PARTS_OF_SPEECH", "REACHES", "Operator"]
