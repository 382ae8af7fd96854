"""The reads behind saving a label, in SQL. Through the ORM they were two thirds of that request's time."""

import json
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import connection
from django.http import Http404

from annotate.models import Annotator, Card

ACTIVE_ANNOTATOR = """
    SELECT * FROM annotate_annotator WHERE user_id = %s AND study_id = %s AND NOT is_retired
"""
OWN_CARD = """
    SELECT id, label, made_at, is_locked,
        (SELECT examples_required FROM annotate_study WHERE id = %s) AS needs_example
    FROM annotate_card WHERE annotator_id = %s AND key = %s
"""
NEXT_CARDS = """
    SELECT card.key, card.position, item.word, item.sentences
    FROM (
        SELECT key, position, item_id FROM annotate_card
        WHERE annotator_id = %s AND label = '' AND NOT is_locked ORDER BY position LIMIT %s
    ) card JOIN annotate_item item ON item.id = card.item_id
    WHERE card.position > %s ORDER BY card.position
"""
LARGEST_ID = 2**63 - 1


def only_row(rows: Iterable[Any]) -> Any:
    for row in rows:
        return row
    raise Http404


def active_annotator(user_id: int, study_id: int) -> Annotator:
    return only_row(Annotator.objects.raw(ACTIVE_ANNOTATOR, [user_id, min(study_id, LARGEST_ID)]))


def locked_card(annotator: Annotator, key: UUID) -> Any:
    """The card, with `needs_example`. Nobody else changes it until the transaction ends."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    return only_row(Card.objects.raw(OWN_CARD + lock, [annotator.study_id, annotator.pk, key.hex]))


def unlabelled_cards(annotator: Annotator, count: int, after: int) -> list[dict[str, Any]]:
    """Those of the next `count` that are past position `after`."""
    with connection.cursor() as cursor:
        cursor.execute(NEXT_CARDS, [annotator.pk, count, min(after, LARGEST_ID)])
        return [
            {"key": UUID(str(key)), "position": position, "word": word, "sentences": json.loads(sentences)}
            for key, position, word, sentences in cursor.fetchall()
        ]
