"""Annotators' queues of cards. Callers hold the study's lock.

Words are dealt out ahead of time, so no race between tabs or people can exceed the overlap.
"""

from collections import Counter

from django.db.models import Max

from annotate.models import Annotator, Card, Stage, Study
from delearn.evaluation.ordering import deal, shuffled, with_repeats

# A browser holds, and may label offline, this many of an annotator's next cards.
PRELOADED = 25


def deal_cards(study: Study) -> None:
    """Bring every word that is still open to its number of annotators."""
    if study.stage != Stage.LABELLING:
        return
    item_ids = dict(study.items.filter(is_frozen=False).values_list("word", "id"))
    holders: dict[str, set[int]] = {word: set() for word in item_ids}
    cards = Card.objects.filter(item__study=study, item__is_frozen=False, is_repeat=False)
    for word, annotator_id in cards.values_list("item__word", "annotator_id"):
        holders[word].add(annotator_id)
    held = Counter(annotator_id for people in holders.values() for annotator_id in people)
    active = study.annotators.filter(is_retired=False, has_handed_in=False).exclude(user=None)
    annotators = list(active.annotate(last_position=Max("cards__position", default=0)).order_by("id"))
    dealt = deal(holders, {each.pk: held[each.pk] for each in annotators}, study.overlap, study.seed)
    for annotator in annotators:
        queue = with_repeats(
            shuffled(dealt[annotator.pk], annotator.seed), study.repeat_share, annotator.seed
        )
        append_cards(annotator, [item_ids[word] for word in queue], annotator.last_position)


def append_cards(annotator: Annotator, item_ids: list[int], last_position: int) -> None:
    cards, seen = [], set()
    for position, item_id in enumerate(item_ids, last_position + 1):
        cards.append(Card(annotator=annotator, item_id=item_id, position=position, is_repeat=item_id in seen))
        seen.add(item_id)
    Card.objects.bulk_create(cards)


def take_back(annotator: Annotator, *, keep: int = 0) -> None:
    """Remove an annotator's unlabelled cards, after the next `keep` of them."""
    # Locking the rows lets a label that is being saved right now keep its card.
    unlabelled = annotator.cards.select_for_update().filter(label="", is_locked=False)
    Card.objects.filter(pk__in=list(unlabelled.values_list("pk", flat=True))[keep:]).delete()


def share_out_again(study: Study) -> None:
    """Make room for a newcomer by redealing the words that no browser can have loaded yet."""
    if study.overlap:
        for annotator in study.annotators.select_for_update():
            take_back(annotator, keep=PRELOADED if annotator.has_started else 0)
    deal_cards(study)
