"""How far each annotator has got, which says nothing of their labels."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from statistics import median

from django.db.models import Count, Max, Q

from annotate.models import Annotator, Card, Judgment, Study
from delearn_site.accounts.models import SignInLink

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
    def state(self) -> str:
        if self.annotator.user_id is None:
            return "imported"
        if self.annotator.is_retired:
            return "retired"
        if self.annotator.has_handed_in:
            return "handed in"
        return "labelling" if self.labelled else "not started"

    @property
    def minutes_left(self) -> int | None:
        if self.seconds_a_word is None or self.state != "labelling":
            return None
        return round((self.total - self.labelled) * self.seconds_a_word / 60)

    @property
    def last_active(self) -> datetime | None:
        return datetime.fromtimestamp(self.last_label_at / 1000).astimezone() if self.last_label_at else None


def progress_of(study: Study) -> list[Progress]:
    cards = Card.objects.filter(annotator__study=study).order_by().values_list("annotator")
    counted = cards.annotate(
        labelled=Count("pk", filter=~Q(label="")), total=Count("pk"), last=Max("made_at")
    )
    counts = {annotator: rest for annotator, *rest in counted}
    seconds = defaultdict(list)
    timed = Judgment.objects.filter(card__annotator__study=study, seconds__isnull=False).order_by("-id")
    for annotator_id, taken in timed.values_list("card__annotator", "seconds")[:RECENT_JUDGMENTS]:
        seconds[annotator_id].append(taken or 0)
    links = SignInLink.objects.filter(user__annotating__study=study).order_by("expires_at")
    expiry: dict[int | None, datetime] = dict(links.values_list("user", "expires_at"))
    rows = []
    for annotator in study.annotators.select_related("user"):
        labelled, total, last = counts.get(annotator.pk, (0, 0, None))
        pace = median(seconds[annotator.pk]) if seconds[annotator.pk] else None
        rows.append(Progress(annotator, labelled, total, pace, last, expiry.get(annotator.user_id)))
    return rows
