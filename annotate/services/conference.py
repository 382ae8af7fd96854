"""Settling disagreements together, with names hidden and still blind to rank."""

from typing import Any
from uuid import UUID

from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from annotate.access import conference_for, locked
from annotate.models import Card, Item, Label, Ruling, Stage, Study
from delearn.evaluation.ordering import shuffled
from delearn_site.accounts import audit
from delearn_site.accounts.models import User


def disputed(study: Study) -> QuerySet[Item]:
    """Items whose independent labels differ, in the order of their random keys, with any `final` label."""
    votes = Q(cards__is_repeat=False) & ~Q(cards__label="")
    differing = study.items.values("pk").annotate(kinds=Count("cards__label", votes, distinct=True))
    final = Ruling.objects.filter(item=OuterRef("pk")).order_by("-id").values("label")[:1]
    items = study.items.filter(pk__in=differing.filter(kinds__gt=1).values("pk"))
    return items.annotate(final=Subquery(final)).order_by("key")


def with_debate(items: QuerySet[Item]) -> QuerySet[Item]:
    votes = Card.objects.filter(is_repeat=False).exclude(label="")
    return items.prefetch_related(Prefetch("cards", votes), "comments")


def shown(item: Any, viewer: User) -> dict[str, Any]:
    """All that a participant is told about one of the items from `with_debate(disputed(study))`."""
    # Each word has its own order of votes, so that a place in the list never stands for a person.
    votes = {card.key.hex: {"label": card.label, "example": card.example} for card in item.cards.all()}
    return {
        "key": item.key,
        "word": item.word,
        "sentences": item.sentences,
        "votes": [votes[key] for key in shuffled(votes, item.key.hex)],
        "comments": [
            {"text": each.text, "is_mine": each.author_id == viewer.pk} for each in item.comments.all()
        ],
        "final": item.final,
    }


def comment(user: User, study: Study, key: UUID, text: str) -> None:
    with locked(conference_for(user, study.pk), Stage.CONFERENCE):
        get_object_or_404(disputed(study), key=key).comments.create(author=user, text=text)


def rule(user: User, study: Study, key: UUID, label: Label) -> None:
    with locked(conference_for(user, study.pk), Stage.CONFERENCE):
        item = get_object_or_404(disputed(study), key=key)
        item.rulings.create(label=label, set_by=user)
        audit.record(user, "adjudicated", item.word, study.log_scope)
