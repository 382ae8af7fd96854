"""Storing judgments, and deciding which of them count. None is ever refused for coming late."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate import queries
from annotate.access import changing, results_for
from annotate.models import Annotator, Card, Judgment, LateLabel, Stage, Study, now_ms
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.models import User

OUTCOMES = {True: "it counts", False: "it is left out", None: "it awaits a member's decision"}


def judge(
    annotator: Annotator,
    *,
    card: UUID,
    key: UUID,
    label: str,
    example: dict[str, str] | None = None,
    seconds: float | None = None,
    made_at: int | None = None,
) -> bool:
    """Store a label once, however often it is sent, and say whether it counts."""
    with queries.holding(annotator) as (stage, needs_example):
        if needs_example and not example:
            raise InputError(_("This study needs an example inference with every label."))
        held, now = queries.own_card(annotator, card), now_ms()
        made_at = now if made_at is None else min(made_at, now)
        judgment = Judgment(
            card_id=held.id, key=key, label=label, example=example, seconds=seconds, made_at=made_at
        )
        if not queries.add(judgment):
            return counting().filter(card=held.id, key=key).exists()
        if held.locked_at is not None:
            stored = Judgment.objects.get(card=held.id, key=key)
            late = LateLabel(judgment=stored, was_made_in_time=made_at < held.locked_at)
            counts = late.was_made_in_time and stage != Stage.CLOSED
            settle(late, counts or None, annotator.user, "sent a late label")
            return counts
        if held.is_repeated:
            recount(annotator.pk, held.item_id)
        else:
            queries.mirror(judgment)
        return True


def counting() -> QuerySet[Judgment]:
    return Judgment.objects.filter(lateness=None) | Judgment.objects.filter(lateness__counts=True)


def recount(annotator_id: int, item_id: int) -> None:
    """Work a word's label out from all of the annotator's judgments, in whatever order they arrived.

    The first answer to a hidden repeat only measures consistency. Any later one is a correction.
    """
    cards = Card.objects.filter(annotator=annotator_id, item=item_id)
    answers = list(counting().filter(card__in=cards).select_related("card").order_by("made_at", "id"))
    if repeated := [each for each in answers if each.card.is_repeat]:
        place = answers.index(repeated[0])
        del answers[place]
        before = answers[max(place - 1, 0)].label if answers else None
        show(cards.filter(is_repeat=True), repeated[-1], retest=[before, repeated[0].label])
    if answers:
        show(cards.filter(is_repeat=False), answers[-1])


def show(card: QuerySet[Card], judgment: Judgment, **more: object) -> None:
    card.update(label=judgment.label, example=judgment.example, made_at=judgment.made_at, **more)


def settle(late: LateLabel, counts: bool | None, user: User | None, action: str) -> None:
    card, late.counts = late.judgment.card, counts
    late.save()
    if counts:
        recount(card.annotator_id, card.item_id)
    audit.record(user, action, f"{late}: {OUTCOMES[counts]}", card.annotator.study.log_scope)


def late_labels(study: Study) -> QuerySet[LateLabel]:
    arrived = LateLabel.objects.filter(judgment__card__annotator__study=study)
    return arrived.select_related("judgment__card__item", "judgment__card__annotator")


def decide(member: User, study: Study, chosen: Iterable[LateLabel], counts: bool) -> None:
    """Count, or leave out, labels that were made too late or that arrived after closing."""
    results_for(member, study.pk)
    with changing(member, study):
        for late in late_labels(study).filter(pk__in=[each.pk for each in chosen]):
            if late.counts is None:
                settle(late, counts, member, "decided on a late label")
            elif late.counts != counts:
                raise InputError(f"That is decided already. {late}: {OUTCOMES[late.counts]}.")
