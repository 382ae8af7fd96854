"""Who labels which word, and what they and the conference say of it."""

import time
import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotate.models.studies import Item, Stage, Study, new_seed
from delearn import evaluation
from delearn_base.accounts.models import User


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Label(models.TextChoices):
    DE = evaluation.DE, _("DE")
    NOT_DE = evaluation.NOT_DE, _("not DE")
    HARD = evaluation.HARD, _("Hard")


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
