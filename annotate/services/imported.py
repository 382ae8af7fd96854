"""Keeping labels that were collected elsewhere, under an annotator who has no account."""

from django.db.models import Max

from annotate.access import changing
from annotate.models import Annotator, Card, Judgment, Stage, Study, now_ms
from annotate.services import queues
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.models import User


def store(study: Study, name: str, labels: dict[int, str]) -> None:
    """`labels` go by item id. The caller holds the study's lock."""
    annotator, _ = study.annotators.get_or_create(name=name, user=None, has_handed_in=True)
    last, now = annotator.cards.aggregate(last=Max("position", default=0))["last"], now_ms()
    cards = Card.objects.bulk_create(
        Card(annotator=annotator, item_id=item, position=position, label=label, made_at=now, locked_at=now)
        for position, (item, label) in enumerate(labels.items(), last + 1)
    )
    Judgment.objects.bulk_create(Judgment(card=card, label=card.label, made_at=now) for card in cards)


def remove_labels(member: User, annotator: Annotator) -> None:
    """Undo an import, as long as none of its labels has been frozen."""
    study = annotator.study
    with changing(member, study, Stage.LABELLING):
        if annotator.user_id:
            raise InputError("Only imported labels can be removed.")
        if annotator.cards.filter(item__is_frozen=True).exists():
            raise InputError(f"The labels of {annotator} are frozen, so they stay.")
        audit.record(member, "removed imported labels", annotator, study.log_scope)
        Judgment.objects.filter(card__annotator=annotator).delete()
        annotator.cards.all().delete()
        annotator.delete()
        queues.deal_cards(study)
