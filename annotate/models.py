import secrets
import time
import uuid
from functools import cached_property
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from delearn.lexicon import Entry
from delearn.operators import Operator
from delearn_base.accounts import audit
from delearn_base.accounts.models import User
from runs.models import Corpus, Job, Run

MAX_TOP_K = 1000
MAX_POOL = 10_000
MAX_RANKINGS = 500
MAX_ANNOTATORS = 200
SENTENCES = 9


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def new_seed() -> str:
    return secrets.token_hex(8)


class Label(models.TextChoices):
    DE = "DE", _("DE")
    NOT_DE = "not DE", _("not DE")
    HARD = "Hard", _("Hard")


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
    practice = models.BooleanField("start with a practice round", default=True)
    guidelines = models.TextField(
        blank=True,
        max_length=50_000,
        help_text="Markdown. Left as it is, or emptied, it follows each annotator's language.",
    )
    seed = models.CharField(max_length=40, default=new_seed)
    job = models.OneToOneField(
        Job, models.PROTECT, null=True, related_name="+", help_text="It frames the words."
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


class AnnotatorQuerySet(models.QuerySet["Annotator"]):
    def active(self) -> "AnnotatorQuerySet":
        """Those who can be given words."""
        return self.filter(is_retired=False, user__isnull=False)


class Annotator(models.Model):
    """One person's part in one study. Without a user, it holds labels that were collected elsewhere."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="annotators")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="annotating")
    name = models.CharField(max_length=150)  # as long as a username, which staff annotate under
    seed = models.CharField(max_length=40, default=new_seed)
    has_practised = models.BooleanField(default=False)
    has_started = models.BooleanField(default=False)
    has_handed_in = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)

    objects = AnnotatorQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="a_person_annotates_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def may_label(self) -> bool:
        return self.study.stage == Stage.LABELLING and not self.has_handed_in and not self.is_retired

    @property
    def needs_practice(self) -> bool:
        return self.study.practice and not self.has_practised and not self.has_started


class Queue(models.Model):
    """The words that await an annotator and are not cards yet. A second mention is a hidden repeat."""

    annotator = models.OneToOneField(Annotator, models.CASCADE, primary_key=True)
    # One value, since a row for each word and person would be millions to write under the lock.
    item_ids = models.BinaryField(help_text="Four bytes each, little-endian.")

    def __str__(self) -> str:
        return f"queue of {self.annotator}"


class CardQuerySet(models.QuerySet["Card"]):
    def votes(self) -> "CardQuerySet":
        """The independent labels."""
        return self.filter(is_repeat=False).exclude(label="")

    def awaited(self) -> "CardQuerySet":
        return self.filter(label="", locked_at=None)

    def changeable(self) -> "CardQuerySet":
        return self.filter(locked_at=None).exclude(label="")

    def lock(self) -> None:
        self.filter(locked_at=None).update(locked_at=now_ms())

    def unlock(self) -> None:
        self.filter(item__is_frozen=False).update(locked_at=None)


class Card(models.Model):
    """A word that an annotator's browser may hold. It is never deleted, so a label can always arrive for it.

    `label` and `example` mirror the newest judgment that counts.
    """

    annotator = models.ForeignKey(Annotator, models.PROTECT, related_name="cards")
    item = models.ForeignKey(Item, models.PROTECT, related_name="cards")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    position = models.PositiveIntegerField()
    is_repeat = models.BooleanField(default=False)
    locked_at = models.BigIntegerField(null=True, help_text="A label that arrives after this is late.")
    label = models.CharField(max_length=10, choices=Label, blank=True)
    example = models.JSONField(null=True)
    made_at = models.BigIntegerField(default=0)
    retest = models.JSONField(
        null=True, help_text="Of an answered repeat: the word's label until then, and the first answer."
    )

    objects = CardQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["annotator", "label", "locked_at", "position"], name="next_cards")]
        constraints = [
            models.UniqueConstraint(fields=["annotator", "item", "is_repeat"], name="asked_once"),
            models.UniqueConstraint(fields=["annotator", "position"], name="one_card_a_place"),
        ]

    def __str__(self) -> str:
        return f"card {self.position}"


class Judgment(models.Model):
    """Append-only: a changed label is a new row."""

    card = models.ForeignKey(Card, models.PROTECT, related_name="judgments")
    key = models.UUIDField(
        default=uuid.uuid4, help_text="Chosen by the sender, so that a resend is recognised."
    )
    label = models.CharField(max_length=10, choices=Label)
    example = models.JSONField(null=True, help_text="A sentence, a general phrase and a specific phrase.")
    seconds = models.FloatField(null=True, help_text="How long the word was on screen.")
    made_at = models.BigIntegerField(help_text="Milliseconds since 1970, by the server's clock.")
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["card", "key"], name="stored_once")]

    def __str__(self) -> str:
        return self.label


class LateLabel(models.Model):
    """A judgment that arrived after its card was locked."""

    judgment = models.OneToOneField(Judgment, models.PROTECT, related_name="lateness")
    was_made_in_time = models.BooleanField(help_text="Before the card was locked, by the sender's word.")
    counts = models.BooleanField(null=True, help_text="Null until a member decides.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        card = self.judgment.card
        return f"“{card.item}” as {self.judgment.label}, by {card.annotator}"


class Ruling(models.Model):
    """A conference's final label. Append-only: an item's newest ruling counts."""

    item = models.ForeignKey(Item, models.PROTECT, related_name="rulings")
    label = models.CharField(max_length=10, choices=Label)
    set_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label


class Comment(models.Model):
    item = models.ForeignKey(Item, models.PROTECT, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField(max_length=2000)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class LexiconQuerySet(models.QuerySet["Lexicon"]):
    def english(self) -> "LexiconQuerySet":
        return self.filter(language__iregex=r"^en($|[-_])")

    def newest(self) -> "LexiconQuerySet":
        later = Lexicon.objects.filter(
            series=models.OuterRef("series"), version__gt=models.OuterRef("version")
        )
        return self.exclude(models.Exists(later))


class Lexicon(models.Model):
    """One version of a study's confirmed operators, or of an imported list. An edit makes the next."""

    name = models.CharField(max_length=200)
    language = models.CharField(max_length=35)
    study = models.ForeignKey(Study, models.PROTECT, null=True, related_name="lexicons")
    series = models.UUIDField(default=uuid.uuid4, help_text="Shared by the versions of one lexicon.")
    version = models.PositiveIntegerField(default=1)
    change = models.TextField(blank=True, help_text="What this version did to the one before.")
    operators = models.JSONField(help_text="Entries, as `delearn.lexicon.Entry` writes them.")
    judged = models.JSONField(
        default=list, help_text="Every word that the study settled, whatever its label."
    )
    follow_ups = models.ManyToManyField(Run, related_name="lexicons")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = LexiconQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["series", "version"], name="versions_in_one_line")]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name}, version {self.version}"

    @cached_property
    def entries(self) -> list[Entry]:
        return [Entry.from_dict(each) for each in self.operators]

    @property
    def words(self) -> list[str]:
        return [each.operator.word for each in self.entries]

    @property
    def versions(self) -> LexiconQuerySet:
        """The newest first."""
        return Lexicon.objects.filter(series=self.series)

    @property
    def log_scope(self) -> str:
        return self.study.log_scope if self.study else audit.LAB
