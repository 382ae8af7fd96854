from django.db import models
from django.utils import timezone

from annotate.models import Lexicon
from delearn_base.accounts.models import User
from runs.models import Job


class Evaluation(models.Model):
    """An uploaded set of pairs, and the systems that are tried on it."""

    name = models.CharField(max_length=200)
    size = models.PositiveIntegerField(help_text="How many pairs the set has.")
    labelled = models.PositiveIntegerField(help_text="How many of them have a label.")
    comparisons = models.JSONField(default=list)
    version = models.CharField(max_length=40)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def may_be_changed_by(self, user: User) -> bool:
        return user.is_admin or user.pk == self.created_by_id


class Entry(models.Model):
    """One system, with one lexicon, in an evaluation."""

    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="entries")
    system = models.CharField(max_length=20)
    stored_lexicon = models.ForeignKey(Lexicon, models.PROTECT, null=True, related_name="+")
    lexicon_name = models.CharField(max_length=230, blank=True, help_text="Empty if the system uses none.")
    figures = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.system} (lexicon: {self.lexicon_name})" if self.lexicon_name else self.system

    @property
    def lexicon(self) -> str:
        """The key that `entail.lexicons` knows."""
        return str(self.stored_lexicon_id or self.lexicon_name or "default")


class Pair(models.Model):
    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="pairs", db_index=False)
    position = models.PositiveIntegerField()
    name = models.TextField(help_text="Its id in the file, or else its number there.")
    text = models.TextField()
    hypothesis = models.TextField()
    label = models.BooleanField(null=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "position"], name="one_pair_a_position")]

    def __str__(self) -> str:
        return self.name


class Prediction(models.Model):
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="predictions", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="predictions")
    entails = models.BooleanField()
    verdict = models.JSONField(help_text="Without its bulky word-by-word parts, which can be found again.")

    class Meta:
        ordering = ["entry_id"]
        constraints = [models.UniqueConstraint(fields=["pair", "entry"], name="one_prediction_an_entry")]

    def __str__(self) -> str:
        return f"{self.entry} on {self.pair}"
