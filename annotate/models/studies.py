"""A study, and the words of its pool."""

import secrets
import uuid
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from delearn.operators import Operator
from delearn_base.accounts.models import User
from runs.models import Corpus, Job, Run

MAX_TOP_K = 1000
MAX_POOL = 10_000
MAX_RANKINGS = 500
MAX_ANNOTATORS = 200
SENTENCES = 9


def new_seed() -> str:
    return secrets.token_hex(8)


class Stage(models.TextChoices):
    DRAFT = "draft"
    LABELLING = "labelling"
    CONFERENCE = "conference"
    CLOSED = "closed"


class Study(models.Model):
    name = models.CharField(max_length=200, help_text="Only the study's members see it.")
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="studies")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.DRAFT)
    members = models.ManyToManyField(User, related_name="studies")
    top_k = models.PositiveIntegerField(
        "words from each ranking",
        default=50,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TOP_K)],
        help_text="The top k of every chosen ranking are pooled, and a word is asked for once.",
    )
    distractor_share = models.FloatField(
        "distractors for each output",
        default=0.5,
        validators=[MinValueValidator(0), MaxValueValidator(2)],
        help_text="Ordinary words mixed in, to measure how often anything at all is labelled DE.",
    )
    distractor_list = models.JSONField(default=list, blank=True)
    overlap = models.PositiveSmallIntegerField(
        "annotators for each word",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ANNOTATORS)],
        help_text="Leave empty to give every word to everyone.",
    )
    repeat_share = models.FloatField(
        "share of hidden repeats",
        default=0.05,
        validators=[MinValueValidator(0), MaxValueValidator(0.5)],
        help_text="These words come back later, to measure each annotator's consistency.",
    )
    examples_required = models.BooleanField(
        "require an example inference for each label",
        default=False,
        help_text="The paper's protocol. It is much slower.",
    )
    budget = models.PositiveIntegerField(
        "keep looking, for up to this many more words",
        default=0,
        blank=True,
        validators=[MaxValueValidator(MAX_POOL)],
        help_text="They come in rounds, each chosen by the labels so far and mixed with distractors.",
    )
    practice = models.BooleanField("start with a practice round", default=True)
    guidelines = models.TextField(
        blank=True,
        max_length=50_000,
        help_text="Markdown. Left as it is, or emptied, it follows each annotator's language.",
    )
    seed = models.CharField(max_length=40, default=new_seed)
    job = models.OneToOneField(
        Job, models.PROTECT, null=True, related_name="+", help_text="It frames words, and deals rounds."
    )
    created_at = models.DateTimeField(default=timezone.now)

    seen: int | None = None
    """The last change that the page of whoever acts had shown. A later one refuses their action."""

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    @property
    def language(self) -> str:
        return self.corpus.language

    @property
    def log_scope(self) -> str:
        return f"study {self.pk}"


class Ranking(models.Model):
    """The top k of one iteration of a run, or of another system's list, as it went into the pool."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="rankings")
    name = models.CharField(max_length=300)
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="pooled")
    iteration = models.PositiveSmallIntegerField(null=True)
    words = models.JSONField()
    forms = models.JSONField(default=dict, help_text="The other forms that the run pooled under a word.")
    substitutes = models.JSONField(
        null=True, help_text="The deeper words that move up when a lemma takes one place; null if not kept."
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["study", "run", "iteration"], name="pooled_once")]

    def __str__(self) -> str:
        return self.name


class Round(models.Model):
    """Words that were chosen by the labels so far. They are in the pool, and in no ranking."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    words = models.JSONField()
    taught_by = models.PositiveIntegerField(help_text="How many words had a label when these were chosen.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="dealt_once")]

    def __str__(self) -> str:
        return f"round {self.number}"


class ItemQuerySet(models.QuerySet["Item"]):
    def unframed(self) -> "ItemQuerySet":
        """A word that anyone has been shown stays as it was, so that all are asked the same."""
        return self.filter(frame__isnull=True, cards=None)


class Item(models.Model):
    """A word of the pool. Annotators know it by its random key, since ids have an order."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="items")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    word = models.CharField(max_length=200)
    lemma = models.CharField(max_length=200)
    is_distractor = models.BooleanField()
    is_frozen = models.BooleanField(default=False, help_text="It has been to a conference: no more labels.")
    sentences = models.JSONField()
    marks = models.JSONField(null=True, help_text="For each sentence, the spans of the frame's own words.")
    frame = models.JSONField(null=True, help_text="Its operator record. Null until a job has found it.")

    objects = ItemQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "word"], name="a_word_appears_once")]

    def __str__(self) -> str:
        return self.word

    @property
    def attested(self) -> list[dict[str, Any]]:
        """Its sentences, as `text` and `spans`."""
        stretches = [[[len(before), len(before + word)]] for before, word, _ in self.sentences]
        marks = zip(self.sentences, self.marks or stretches, strict=False)
        return [{"text": "".join(parts), "spans": spans} for parts, spans in marks]

    @property
    def operator(self) -> Operator:
        return Operator.from_dict(self.frame or {"word": self.word})
