import hashlib
import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from delearn.corpus import Choice, Profile, Reading, Source, load_profile
from delearn.discovery import Candidate, Settings, results
from delearn.discovery.settings import PRIVATE
from delearn_base.accounts.models import User


class Status(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = [Status.WAITING, Status.RUNNING]


class Job(models.Model):
    """Background work, made of steps. `name` goes into every log line, as in "run 12"."""

    name = models.CharField(max_length=100)
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING, db_index=True)
    error = models.TextField(blank=True)
    progress = models.FloatField(default=0)
    activity = models.TextField(blank=True, help_text="What it is doing now, if that takes long.")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @property
    def is_done(self) -> bool:
        return self.status == Status.DONE


class Step(models.Model):
    """One call that a worker makes, once every step of an earlier phase is done."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="steps")
    function = models.CharField(max_length=200)
    arguments = models.JSONField()
    phase = models.PositiveSmallIntegerField()
    is_done = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.function}{tuple(self.arguments)}"


class Worker(models.Model):
    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Corpus(models.Model):
    name = models.CharField(max_length=200)
    language = models.CharField(max_length=35)
    tokenized = models.BooleanField(default=False)
    encoding = models.CharField(max_length=40, default="utf-8")
    choices = models.JSONField(
        default=list, help_text="The formats, columns and lines that were chosen for its files."
    )
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    files = models.JSONField(help_text="The source files' names, in reading order.")
    size = models.BigIntegerField(help_text="Bytes, as uploaded.")
    checksum = models.CharField(max_length=128, blank=True)
    sentences = models.BigIntegerField(null=True)
    words = models.BigIntegerField(null=True)
    is_refused = models.BooleanField(default=False, help_text="Unreadable: only the reason is kept.")
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    seeds_job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    added_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def profile(self) -> Profile:
        return load_profile(self.language)

    @property
    def reading(self) -> Reading:
        choices = tuple(Choice(**choice) for choice in self.choices)
        return Reading(self.language, self.tokenized, self.encoding, choices)

    @property
    def is_in_use(self) -> bool:
        """Whether a run, a study or anything else rests on it."""
        return any(
            relation.field.model._base_manager.filter(**{relation.field.name: self}).exists()
            for relation in self._meta.get_fields(include_hidden=True)
            if isinstance(relation, models.ManyToOneRel)
        )

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "corpora" / self.key.hex

    def source(self, number: int) -> Path:
        # Numbered, since names may repeat, or be such as this file system cannot hold.
        return self.folder / "source" / str(number)

    @property
    def sources(self) -> list[Source]:
        return [Source(self.source(number), name) for number, name in enumerate(self.files)]

    @property
    def work_folder(self) -> Path:
        return self.folder / "work"

    @property
    def parts_folder(self) -> Path:
        """One for each reading, since a cancelled step may still write parts by an earlier one."""
        return self.work_folder / hashlib.sha256(repr(self.reading).encode()).hexdigest()[:16]

    @property
    def index_folder(self) -> Path:
        return self.folder / "index"


class Run(models.Model):
    name = models.CharField(max_length=200)
    corpus = models.ForeignKey(Corpus, models.PROTECT, related_name="runs")
    settings = models.JSONField(
        help_text="`confirmed`, `teacher` and `judged` are counts, since those words may be a study's own."
    )
    absent_known = models.JSONField(
        default=list, help_text="Known operators that were given but never occur, and so may be misspelt."
    )
    checksum = models.CharField(max_length=128)
    reading = models.JSONField(default=dict, help_text="How its corpus was to be read.")
    files = models.JSONField(
        default=list, help_text="How the corpus's files were read, with those alike as one."
    )
    sentences = models.BigIntegerField(null=True, help_text="In the text that it read.")
    words = models.BigIntegerField(null=True, help_text="In the text that it read.")
    profile = models.JSONField()
    parser = models.TextField(blank=True, help_text="The parser that its frames came from.")
    parser_licence = models.TextField(blank=True)
    parser_notice = models.TextField(blank=True, help_text="Why its frames came from no parser.")
    encoder = models.TextField(blank=True, help_text="The model that said what its words mean.")
    teacher = models.TextField(blank=True, help_text="What its method learned from, if it has a teacher.")
    version = models.CharField(max_length=40)
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    launched_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def full_settings(self) -> Settings:
        """What the library needs to repeat the run. Show only `settings`."""
        private = {name: getattr(self.guidance, name) for name in PRIVATE}
        return Settings.from_dict(self.settings | private)


class Guidance(models.Model):
    """The words that guide a run. They are apart from it, as the whole lab may read a run."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True)
    confirmed = models.JSONField()
    teacher = models.JSONField(default=list)
    judged = models.JSONField(default=dict)
    lexicon = models.BigIntegerField(
        null=True, help_text="The id of the teacher's version, which may be gone."
    )
    is_teacher_private = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"guidance of {self.run}"


class Iteration(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="iterations")
    number = models.PositiveSmallIntegerField()
    clues = models.JSONField()
    learned = models.JSONField(help_text="The pseudo-NPIs that this iteration's operators point to.")
    ranking = models.JSONField()

    class Meta:
        ordering = ["run", "number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_ranking_an_iteration")]

    def __str__(self) -> str:
        return f"{self.run}, iteration {self.number}"

    @property
    def words(self) -> list[str]:
        return [candidate["word"] for candidate in self.ranking]

    @property
    def result(self) -> results.Iteration:
        """As the library gave it."""
        ranking = tuple(map(Candidate.from_dict, self.ranking))
        return results.Iteration(self.number, tuple(self.clues), tuple(self.learned), ranking)
