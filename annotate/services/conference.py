"""Settling disagreements together, with names hidden and still blind to rank."""

from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotate.access import conference_for, locked
from annotate.models import Card, Item, Label, Ruling, Stage, Study
from delearn.errors import InputError
from delearn.evaluation.ordering import shuffled
from delearn_base.accounts import audit
from delearn_base.accounts.models import User


class RuledMeanwhile(InputError):
    def __init__(self, ruling: Ruling) -> None:
        self.label = ruling.label
        said = _("Someone else has recorded “%(label)s” as the final label of “%(word)s”.")
        super().__init__(said % {"label": Label(ruling.label).label, "word": ruling.item.word})


def disputed(study: Study) -> QuerySet[Item]:
    """Items whose independent labels differ, in the order of their random keys, with any `final` label."""
    votes = Q(cards__is_repeat=False) & ~Q(cards__label="")
    differing = study.items.values("pk").annotate(kinds=Count("cards__label", votes, distinct=True))
    final = Ruling.objects.filter(item=OuterRef("pk")).order_by("-id").values("label")[:1]
    # A late label can end a dispute that has a ruling, which must then stay in view.
    debated = Q(pk__in=differing.filter(kinds__gt=1).values("pk")) | Q(final__isnull=False)
    return study.items.annotate(final=Subquery(final)).filter(debated).order_by("key")


def unsettled(study: Study) -> int:
    return disputed(study).filter(rulings=None).count()


def with_debate(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.prefetch_related(Prefetch("cards", Card.objects.votes()), "comments")


def shown(item: Any, viewer: User) -> dict[str, Any]:
    """All that a participant is told about one of the items from `with_debate(disputed(study))`."""
    # Each word has its own order of votes, so that a place in the list never stands for a person.
    votes = {card.key.hex: {"label": card.label, "example": card.example} for card in item.cards.all()}
    return {
        "key": item.key,
        "word": item.word,
        "sentences": item.sentences,
        "marks": item.marks,
        "frame": item.frame,
        "votes": [votes[key] for key in shuffled(votes, item.key.hex)],
        "comments": [
            {"text": each.text, "is_mine": each.author_id == viewer.pk} for each in item.comments.all()
        ],
        "final": item.final,
    }


def comment(user: User, study: Study, key: UUID, text: str) -> None:
    with locked(conference_for(user, study.pk), Stage.CONFERENCE):
        get_object_or_404(disputed(study), key=key).comments.create(author=user, text=text)


def rule(user: User, study: Study, key: UUID, label: Label, replaces: str = "") -> None:
    """Another person's ruling gives way only to someone who names it in `replaces`."""
    with locked(conference_for(user, study.pk), Stage.CONFERENCE):
        item = get_object_or_404(disputed(study), key=key)
        earlier = item.rulings.last()
        if earlier and earlier.label == label:
            return
        if earlier and earlier.label != replaces and earlier.set_by_id != user.pk:
            raise RuledMeanwhile(earlier)
        item.rulings.create(label=label, set_by=user)
        name = study.annotators.filter(user=user).first() or user
        audit.record(user, "adjudicated", f"“{item}” as {label}, by {name}", study.log_scope)
