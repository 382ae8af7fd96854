"""What an annotator does alone: take cards, look their labels over, hand in."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from annotate import queries
from annotate.access import locked
from annotate.models import Annotator, Card, Stage, Study, now_ms
from annotate.services import queues, rounds
from delearn.errors import InputError
from delearn_base.accounts import audit

# A browser holds, and may label offline, this many of an annotator's next cards.
PRELOADED = 25
DRAWN_AHEAD = 15
CARDS_TO_GO_BACK_TO = 5
UNLABELLED = {"label": "", "example": None, "made_at": 0}


def shown(cards: QuerySet[Card]) -> list[dict[str, Any]]:
    """All that an annotator is ever told about their cards."""
    columns = [
        "key",
        "position",
        "item__word",
        "item__sentences",
        "item__marks",
        "item__frame",
        "label",
        "example",
        "made_at",
    ]
    names = [column.removeprefix("item__") for column in columns]
    return [dict(zip(names, row, strict=True)) for row in cards.values_list(*columns)]


def standing(annotator: Annotator, after: int = 0) -> dict[str, Any]:
    """How far they are, and the cards to have ready, less those up to position `after`."""
    now, (labelled, in_hand, queued) = now_ms(), queries.tally(annotator)
    is_active = not annotator.is_retired and not annotator.has_handed_in
    expects_more = is_active and rounds.look_further(annotator.study_id, in_hand + queued)
    if queued and in_hand < PRELOADED:
        queues.draw(annotator, PRELOADED + DRAWN_AHEAD - in_hand)
    following = [card | UNLABELLED for card in queries.unlabelled_cards(annotator, PRELOADED, after)]
    counts = {"labelled": labelled, "total": labelled + in_hand + queued, "expects_more": expects_more}
    return {"now": now, **counts, "next": following}


def take_deck(annotator: Annotator, revisited: UUID | None = None) -> dict[str, Any]:
    """What the labelling screen starts from: a few cards to go back to, then the next ones."""
    if not annotator.has_started:
        Annotator.objects.filter(pk=annotator.pk).update(has_started=True)
    deck = standing(annotator)
    changeable = annotator.cards.changeable()
    recent = changeable.order_by("-position").values("pk")[:CARDS_TO_GO_BACK_TO]
    cards = shown(changeable.filter(Q(pk__in=recent) | Q(key=revisited))) + deck.pop("next")
    return deck | {"is_open": annotator.may_label, "cards": cards}


def finish_practice(annotator: Annotator) -> None:
    Annotator.objects.filter(pk=annotator.pk).update(has_practised=True)


def hand_in(annotator: Annotator) -> None:
    with locked(annotator.study):
        annotator.refresh_from_db(fields=["has_handed_in", "is_retired"])
        if annotator.has_handed_in:
            return
        if annotator.is_retired or annotator.study.stage != Stage.LABELLING:
            raise InputError(_("Labelling is not open, so there is nothing to hand in."))
        if queries.tally(annotator).remaining:
            raise InputError(_("Some words have no label yet."))
        if rounds.is_looking(Study.objects.get(pk=annotator.study_id)):
            raise InputError(_("More words are on their way."))
        annotator.cards.lock()
        annotator.has_handed_in = True
        annotator.save(update_fields=["has_handed_in"])
        audit.record(annotator.user, "handed in", annotator, annotator.study.log_scope)
