"""Who is to label which words. They are dealt ahead of time, so no race can exceed the overlap.

An annotator's words wait in their queue, from which they can be dealt again. A few at a time become cards.
"""

import numpy as np
from django.db.models import Max
from numpy.typing import NDArray

from annotate import queries
from annotate.models import MAX_POOL, Annotator, Card, Item, Queue, Stage, Study
from delearn.evaluation.ordering import deal, queue_of
from runs.models import ACTIVE

Ids = NDArray[np.uint32]


def ids_in(queue: Queue) -> Ids:
    return np.frombuffer(queue.item_ids, queries.QUEUED_ID)


def load_of(annotator: Annotator, words: int) -> float:
    if annotator.is_retired or annotator.user_id is None:
        return np.inf
    # Whoever has handed in is called back only for words that nobody else can take.
    return words + annotator.has_handed_in * 2 * MAX_POOL


def deal_cards(study: Study) -> list[Annotator]:
    """Bring every open word to its number of annotators, and return those who are called back for it.

    The caller holds the study's lock.
    """
    if study.stage != Stage.LABELLING:
        return []
    # A word that was frozen before they reached it is theirs again once it is open.
    Card.objects.filter(annotator__in=study.annotators.active(), label="").exclude(locked_at=None).unlock()
    open_items = study.items.filter(is_frozen=False).order_by("id")
    item_ids = np.array(open_items.values_list("id", flat=True), queries.QUEUED_ID)
    people = list(study.annotators.all())
    queues = {each.pk: ids_in(each) for each in Queue.objects.filter(annotator__study=study)}
    waiting = [queues.get(each.pk, item_ids[:0]) for each in people]
    holds = holders(study, item_ids, people, waiting)
    loads = np.array([*map(load_of, people, holds.sum(axis=0))], float)
    changed = []
    for person, queue, dealt in zip(
        people, waiting, deal(holds, loads, study.overlap, study.seed).T, strict=True
    ):
        kept = queue[np.isin(queue, item_ids)]
        if dealt.any() or len(kept) < len(queue):
            longer = np.append(kept, queue_of(item_ids[dealt], study.repeat_share, person.seed))
            changed.append(Queue(annotator=person, item_ids=longer.astype(queries.QUEUED_ID).tobytes()))
    Queue.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["annotator"], update_fields=["item_ids"]
    )
    recalled = [each for each in people if each.has_handed_in and queries.tally(each).remaining]
    study.annotators.filter(pk__in=[each.pk for each in recalled]).update(has_handed_in=False)
    return recalled


def holders(study: Study, item_ids: Ids, people: list[Annotator], waiting: list[Ids]) -> NDArray[np.bool_]:
    """For each of these items and people, whether they have labelled it or still will."""
    holds = np.zeros((len(item_ids), len(people)), bool)
    for column, queue in enumerate(waiting):
        holds[:, column] = np.isin(item_ids, queue)
    cards = Card.objects.filter(annotator__study=study, item__is_frozen=False, is_repeat=False).order_by()
    pairs = cards.exclude(label="", locked_at__isnull=False).values_list("item", "annotator")
    items, annotators = np.array(pairs, int).reshape(-1, 2).T
    holds[item_ids.searchsorted(items), np.searchsorted([each.pk for each in people], annotators)] = True
    return holds


def share_out_again(study: Study) -> None:
    """Make room for a newcomer by dealing again all that no browser can hold yet."""
    if study.overlap:
        Queue.objects.filter(annotator__study=study).delete()
    deal_cards(study)


def draw(annotator: Annotator, count: int) -> None:
    """Turn the head of the annotator's queue into cards, but for words whose frames are still to come."""
    with queries.holding(annotator) as (stage, _):
        queue = Queue.objects.filter(annotator=annotator).first()
        if queue is None or stage != Stage.LABELLING:
            return
        ids, being_framed = ids_in(queue), Item.objects.none()
        if Study.objects.filter(pk=annotator.study_id, job__status__in=ACTIVE).exists():
            being_framed = Item.objects.filter(study=annotator.study_id).unframed()
        places = np.flatnonzero(~np.isin(ids, list(being_framed.values_list("pk", flat=True))))[:count]
        if not len(places):
            return
        head, rest = ids[places], np.delete(ids, places)
        asked = set(annotator.cards.filter(item__in=head.tolist()).values_list("item", flat=True))
        last, cards = annotator.cards.aggregate(last=Max("position", default=0))["last"], []
        for position, item in enumerate(head.tolist(), last + 1):
            cards.append(Card(annotator=annotator, item_id=item, position=position, is_repeat=item in asked))
            asked.add(item)
        Card.objects.bulk_create(cards)
        queue.item_ids = rest.tobytes()
        queue.save(update_fields=["item_ids"])
