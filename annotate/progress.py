"""How far each annotator has got, which says nothing of their labels."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from django.db.models import Count, Max, Q
from django.db.models.functions import Length
from django.utils import timezone

from annotate.models import Annotator, Card, Judgment, Queue, Stage, Study
from annotate.queries import QUEUED_ID
from delearn_base.accounts.models import SignInLink

# Pace is the median of this many of a study's latest judgments, so a long study costs no more to show.
RECENT_JUDGMENTS = 3000


@dataclass(frozen=True)
class Progress:
    annotator: Annotator
    labelled: int
    total: int
    seconds_a_word: float | None
    last_label_at: int | None
    link_expires_at: datetime | None

    @property
    def link_has_expired(self) -> bool:
        return self.link_expires_at is not None and self.link_expires_at <= timezone.now()

    @property
    def state(self) -> str:
        if self.annotator.user_id is None:
            return "imported"
        if self.annotator.is_retired:
            return "retired"
        if self.annotator.has_handed_in:
            return "handed in"
        return "labelling" if self.labelled else "not started"

    @property
    def is_awaited(self) -> bool:
        return self.state in ("labelling", "not started") and self.total > 0

    @property
    def minutes_left(self) -> int | None:
        if self.seconds_a_word is None or not self.annotator.may_label:
            return None
        return round((self.total - self.labelled) * self.seconds_a_word / 60)

    @property
    def last_active(self) -> datetime | None:
        return datetime.fromtimestamp(self.last_label_at / 1000).astimezone() if self.last_label_at else None


def queue_lengths(study: Study) -> dict[int, int]:
    queues = Queue.objects.filter(annotator__study=study)
    return dict(queues.values_list("annotator", Length("item_ids") / QUEUED_ID.itemsize))


def awaited(study: Study) -> int:
    """How many labels are still to come."""
    if study.stage != Stage.LABELLING:
        return 0
    return Card.objects.filter(annotator__study=study).awaited().count() + sum(queue_lengths(study).values())


def progress_of(study: Study) -> list[Progress]:
    cards = Card.objects.filter(annotator__study=study).order_by().values_list("annotator")
    # Once labelling has ended, the total still includes the words that they had not reached.
    is_theirs = Q(locked_at=None) if study.stage == Stage.LABELLING else Q(annotator__is_retired=False)
    counted = cards.annotate(
        labelled=Count("pk", filter=~Q(label="")),
        total=Count("pk", filter=~Q(label="") | is_theirs),
        last=Max("made_at"),
    )
    counts, queued = {annotator: rest for annotator, *rest in counted}, queue_lengths(study)
    seconds = defaultdict(list)
    timed = Judgment.objects.filter(card__annotator__study=study, seconds__isnull=False).order_by("-id")
    for annotator_id, taken in timed.values_list("card__annotator", "seconds")[:RECENT_JUDGMENTS]:
        seconds[annotator_id].append(taken or 0)
    links = SignInLink.objects.filter(user__annotating__study=study).order_by("expires_at")
    expiry: dict[int | None, datetime] = dict(links.values_list("user", "expires_at"))
    rows = []
    for annotator in study.annotators.select_related("user"):
        labelled, total, last = counts.get(annotator.pk, (0, 0, None))
        total += queued.get(annotator.pk, 0)
        pace = median(seconds[annotator.pk]) if seconds[annotator.pk] else None
        rows.append(Progress(annotator, labelled, total, pace, last, expiry.get(annotator.user_id)))
    return rows
