"""What an annotator does alone: take cards, judge them, hand in."""

import time
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate import queries
from annotate.access import locked
from annotate.models import Annotator, Card, Judgment, Stage
from annotate.services.queues import PRELOADED
from delearn.errors import InputError
from delearn_site.accounts import audit

CARDS_TO_GO_BACK_TO = 5
UNLABELLED = {"label": "", "example": None, "made_at": 0}


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def shown(cards: QuerySet[Card]) -> list[dict[str, Any]]:
    """All that an annotator is ever told about their cards."""
    columns = ["key", "position", "item__word", "item__sentences", "label", "example", "made_at"]
    names = [column.removeprefix("item__") for column in columns]
    return [dict(zip(names, row, strict=True)) for row in cards.values_list(*columns)]


def unlabelled(annotator: Annotator) -> QuerySet[Card]:
    return annotator.cards.filter(label="", is_locked=False)


def reviewable(annotator: Annotator) -> QuerySet[Card]:
    """Each labelled word once. A correction made to a repeat would not count, so repeats are left out."""
    return annotator.cards.filter(is_repeat=False).exclude(label="")


def next_cards(annotator: Annotator, after: int = 0) -> list[dict[str, Any]]:
    """The cards to have ready, less those up to position `after`, which the caller holds already."""
    return [card | UNLABELLED for card in queries.unlabelled_cards(annotator, PRELOADED, after)]


def take_deck(annotator: Annotator, revisited: UUID | None = None) -> dict[str, Any]:
    """What the labelling screen starts from: a few cards to go back to, then the next ones."""
    if not annotator.has_started:
        Annotator.objects.filter(pk=annotator.pk).update(has_started=True)
    labelled = annotator.cards.exclude(label="")
    changeable = labelled.filter(is_locked=False)
    recent = changeable.order_by("-position").values("pk")[:CARDS_TO_GO_BACK_TO]
    done = labelled.count()
    return {
        "now": now_ms(),
        "labelled": done,
        "total": done + unlabelled(annotator).count(),
        "cards": shown(changeable.filter(Q(pk__in=recent) | Q(key=revisited))) + next_cards(annotator),
    }


def finish_practice(annotator: Annotator) -> None:
    Annotator.objects.filter(pk=annotator.pk).update(has_practised=True)


def judge(
    annotator: Annotator,
    *,
    card: UUID,
    key: UUID,
    label: str,
    example: dict[str, str] | None = None,
    seconds: float | None = None,
    made_at: int | None = None,
) -> None:
    """Store a label once, however often it is sent. One that arrives late never displaces a newer one."""
    now = now_ms()
    made_at = now if made_at is None else min(made_at, now)
    with transaction.atomic():
        held = queries.locked_card(annotator, card)
        if held.needs_example and not example:
            raise InputError(_("This study needs an example inference with every label."))
        # A card without a label has no judgments, which saves a query on nearly every request.
        if held.label and held.judgments.filter(key=key).exists():
            return
        if held.is_locked:
            raise InputError(_("Labelling has ended, so this label could not be saved."))
        Judgment.objects.create(
            card=held, key=key, label=label, example=example, seconds=seconds, made_at=made_at
        )
        if made_at >= held.made_at:
            held.label, held.example, held.made_at = label, example, made_at
            held.save(update_fields=["label", "example", "made_at"])


def hand_in(annotator: Annotator) -> None:
    with locked(annotator.study, Stage.LABELLING):
        if unlabelled(annotator).exists():
            raise InputError(_("Some words have no label yet."))
        annotator.cards.update(is_locked=True)
        annotator.has_handed_in = True
        annotator.save(update_fields=["has_handed_in"])
        audit.record(annotator.user, "handed in", annotator, annotator.study.log_scope)
