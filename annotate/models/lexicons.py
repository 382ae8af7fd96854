import uuid
from functools import cached_property

from django.db import models
from django.utils import timezone

from annotate.models.studies import Study
from delearn.lexicon import Entry
from delearn_base.accounts import audit
from delearn_base.accounts.models import User
from runs.models import Run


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
