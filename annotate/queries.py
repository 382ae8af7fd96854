"""SQL for what must be quick: saving a label, and whatever holds the lock that labels wait for."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db import connection, transaction
from django.http import Http404

from annotate.models import Annotator, Item, Judgment

QUEUED_ID = np.dtype("<u4")
LARGEST_ID = 2**63 - 1

COLUMNS = [field.attname for field in Annotator._meta.concrete_fields]
OWN_PART = f"SELECT {', '.join(COLUMNS)} FROM annotate_annotator WHERE user_id = %s AND study_id = %s"
STUDY = "SELECT stage, examples_required FROM annotate_study WHERE id = %s"
OWN_CARD = """
    SELECT id, item_id, locked_at, is_repeat OR EXISTS (
        SELECT 1 FROM annotate_card twin
        WHERE twin.annotator_id = card.annotator_id AND twin.item_id = card.item_id
            AND twin.is_repeat AND twin.label <> ''
    )
    FROM annotate_card card WHERE annotator_id = %s AND key = %s
"""
ADD_JUDGMENT = """
    INSERT INTO annotate_judgment (card_id, key, label, example, seconds, made_at, received_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
"""
MIRROR = "UPDATE annotate_card SET label = %s, example = %s, made_at = %s WHERE id = %s AND made_at <= %s"
ADD_ITEM = """
    INSERT INTO annotate_item (study_id, key, word, lemma, is_distractor, sentences, is_frozen)
    VALUES (%s, %s, %s, %s, %s, %s, FALSE)
"""
TALLY = """
    SELECT
        (SELECT COUNT(*) FROM annotate_card WHERE annotator_id = %s AND label > ''),
        (SELECT COUNT(*) FROM annotate_card WHERE annotator_id = %s AND label = '' AND locked_at IS NULL),
        (SELECT LENGTH(item_ids) FROM annotate_queue WHERE annotator_id = %s)
"""
NEXT_CARDS = """
    SELECT card.key, card.position, item.word, item.sentences, item.marks, item.frame
    FROM (
        SELECT key, position, item_id FROM annotate_card
        WHERE annotator_id = %s AND label = '' AND locked_at IS NULL ORDER BY position LIMIT %s
    ) card JOIN annotate_item item ON item.id = card.item_id
    WHERE card.position > %s ORDER BY card.position
"""


class HeldCard(NamedTuple):
    id: int
    item_id: int
    locked_at: int | None
    is_repeated: bool
    """It is a hidden repeat, or its repeat has been answered."""


class Tally(NamedTuple):
    labelled: int
    in_hand: int
    queued: int

    @property
    def remaining(self) -> int:
        return self.in_hand + self.queued


def rows(query: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return cursor.fetchall()


def change(statement: str, *parameters: Any) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.rowcount > 0


def ready_to_insert(items: Sequence[Item]) -> list[tuple[Any, ...]]:
    """Rows for `insert_items`. The ORM would spend a second on this inside the transaction."""
    return [
        (each.study_id, each.key.hex, each.word, each.lemma, each.is_distractor, json.dumps(each.sentences))
        for each in items
    ]


def insert_items(items: list[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(ADD_ITEM, items)


def only(found: Sequence[Any]) -> Any:
    if not found:
        raise Http404
    return found[0]


def own_part(user_id: int, study_id: int) -> Annotator:
    return Annotator.from_db(
        connection.alias, COLUMNS, only(rows(OWN_PART, user_id, min(study_id, LARGEST_ID)))
    )


@contextmanager
def holding(annotator: Annotator) -> Iterator[tuple[str, bool]]:
    """A transaction in which nobody else changes the study, or this annotator's cards.

    It gives the study's stage, and whether it requires examples.
    """
    with transaction.atomic():
        if connection.features.has_select_for_update:  # SQLite has one lock, which is taken already
            rows(f"{STUDY} FOR SHARE", annotator.study_id)
            rows(f"{OWN_PART} FOR UPDATE", annotator.user_id, annotator.study_id)
        yield only(rows(STUDY, annotator.study_id))


def own_card(annotator: Annotator, key: UUID) -> HeldCard:
    return HeldCard(*only(rows(OWN_CARD, annotator.pk, key.hex)))


def example_of(judgment: Judgment) -> str | None:
    return json.dumps(judgment.example) if judgment.example else None


def add(judgment: Judgment) -> bool:
    """Store it, and say whether it is new."""
    received_at = connection.ops.adapt_datetimefield_value(judgment.received_at)
    answer = judgment.label, example_of(judgment), judgment.seconds, judgment.made_at
    return change(ADD_JUDGMENT, judgment.card_id, judgment.key.hex, *answer, received_at)


def mirror(judgment: Judgment) -> None:
    """Show it on its card, unless that has a newer one."""
    change(MIRROR, judgment.label, example_of(judgment), judgment.made_at, judgment.card_id, judgment.made_at)


def tally(annotator: Annotator) -> Tally:
    labelled, in_hand, queue_bytes = only(rows(TALLY, *[annotator.pk] * 3))
    return Tally(labelled, in_hand, (queue_bytes or 0) // QUEUED_ID.itemsize)


def has_budget(study_id: int) -> bool:
    return bool(rows("SELECT 1 FROM annotate_study WHERE id = %s AND budget > 0", study_id))


def unlabelled_cards(annotator: Annotator, count: int, after: int) -> list[dict[str, Any]]:
    """Those of the next `count` that are past position `after`."""
    return [
        {
            "key": UUID(str(key)),
            "position": position,
            "word": word,
            "sentences": json.loads(sentences),
            "marks": marks and json.loads(marks),
            "frame": frame and json.loads(frame),
        }
        for key, position, word, sentences, marks, frame in rows(
            NEXT_CARDS, annotator.pk, count, min(after, LARGEST_ID)
        )
    ]
