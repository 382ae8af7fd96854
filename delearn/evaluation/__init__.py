"""From labels to results: precision, comparisons and agreement, with their tables and figures."""

from delearn.evaluation.agreement import (
    Agreement,
    PairAgreement,
    measure_agreement,
    pair_agreement,
    self_consistency,
)
from delearn.evaluation.agreement_exhibits import (
    agreement_exhibit,
    annotators_exhibit,
    by_label_exhibit,
    confusion_exhibit,
    pairs_exhibit,
)
from delearn.evaluation.comparison import Comparison, compare_rankings
from delearn.evaluation.exhibit import Exhibit
from delearn.evaluation.findings import Findings, View
from delearn.evaluation.intervals import Estimate, Interval
from delearn.evaluation.labels import DE, HARD, LABELS, NOT_DE, UNRESOLVED
from delearn.evaluation.precision import Precision, average_precision, base_rate, precision_at, recall_at
from delearn.evaluation.ranking_exhibits import (
    comparison_exhibit,
    cutoffs,
    iterations_exhibit,
    labels_exhibit,
    precision_exhibit,
    recall_exhibit,
)
from delearn.evaluation.ranking_files import ranking_table, read_ranking
from delearn.evaluation.rating_files import LabelRow, labels_table, ratings_table, read_labels, read_ratings
from delearn.evaluation.ratings import Ratings, annotator_labels, majority_labels, resolved_labels
from delearn.evaluation.translation import translation_exhibit

__all__ = [
    "DE",
    "HARD",
    "LABELS",
    "NOT_DE",
    "UNRESOLVED",
    "Agreement",
    "Comparison",
    "Estimate",
    "Exhibit",
    "Findings",
    "Interval",
    "LabelRow",
    "PairAgreement",
    "Precision",
    "Ratings",
    "View",
    "agreement_exhibit",
    "annotator_labels",
    "annotators_exhibit",
    "average_precision",
    "base_rate",
    "by_label_exhibit",
    "compare_rankings",
    "comparison_exhibit",
    "confusion_exhibit",
    "cutoffs",
    "iterations_exhibit",
    "labels_exhibit",
    "labels_table",
    "majority_labels",
    "measure_agreement",
    "pair_agreement",
    "pairs_exhibit",
    "precision_at",
    "precision_exhibit",
    "ranking_table",
    "ratings_table",
    "read_labels",
    "read_ranking",
    "read_ratings",
    "recall_at",
    "recall_exhibit",
    "resolved_labels",
    "self_consistency",
    "translation_exhibit",
]
