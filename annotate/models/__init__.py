from annotate.models.labels import Annotator, Card, Comment, Judgment, Label, LateLabel, Queue, Ruling, now_ms
from annotate.models.lexicons import Lexicon, LexiconQuerySet
from annotate.models.studies import (
    MAX_ANNOTATORS,
    MAX_POOL,
    MAX_RANKINGS,
    SENTENCES,
    Item,
    Ranking,
    Round,
    Stage,
    Study,
    new_seed,
)

__all__ = [
    "MAX_ANNOTATORS",
    "MAX_POOL",
    "MAX_RANKINGS",
    "SENTENCES",
    "Annotator",
    "Card",
    "Comment",
    "Item",
    "Judgment",
    "Label",
    "LateLabel",
    "Lexicon",
    "LexiconQuerySet",
    "Queue",
    "Ranking",
    "Round",
    "Ruling",
    "Stage",
    "Study",
    "new_seed",
    "now_ms",
]
