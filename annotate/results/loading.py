"""From a study's rows to its `Findings`, in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from itertools import count
from typing import Any

from django.db.models import Sum

from annotate.models import Annotator, Card, Judgment, Ruling, Study
from delearn.evaluation import Findings, View
from delearn.evaluation.findings import Ranking, Vote, Word


def view_in(query: Mapping[str, str]) -> View:
    return View(**{each.name: query[each.name] for each in fields(View) if query.get(each.name)})


def pseudonyms(study: Study) -> dict[str, Annotator]:
    return {f"A{number}": each for number, each in enumerate(study.annotators.select_related("user"), 1)}


def findings_of(study: Study, view: View | None = None, *, timed: bool = True) -> Findings:
    """Times come from every judgment ever made, so a page that shows none does without them."""
    names = {annotator.pk: name for name, annotator in pseudonyms(study).items()}
    rulings = dict(Ruling.objects.filter(item__study=study).values_list("item", "label"))
    cards = Card.objects.filter(annotator__in=names).exclude(label="").order_by("annotator_id", "item_id")
    again = cards.filter(is_repeat=True).values_list("annotator", "item", "retest")
    retests: dict[tuple[int, int], Any] = {(annotator, item): retest for annotator, item, retest in again}
    labels = list(cards.filter(is_repeat=False).values_list("annotator", "item", "label", "pk"))
    # A word's time includes any visits to change its label.
    times = Judgment.objects.filter(card__annotator__in=names).values_list("card").annotate(Sum("seconds"))
    seconds = dict(times) if timed else {}
    rounds = [words for words in study.rounds.values_list("words", flat=True) if words]
    # Words come after cards, so that none is missing if the pool grows meanwhile.
    items = study.items.values_list("pk", "word", "lemma", "is_distractor")
    words = {pk: Word(word, lemma, distracts, rulings.get(pk)) for pk, word, lemma, distracts in items}
    votes: list[Vote] = []
    for who, item, label, card in labels:
        before, repeat = retests.pop((who, item), (None, None))
        votes.append((words[item].word, names[who], label, repeat, seconds.get(card), before))
    for (who, item), (_, repeat) in retests.items():
        votes.append((words[item].word, names[who], None, repeat, None, None))
    people = list(names.values())
    pool = sorted(words.values())
    return Findings(study.top_k, people, rankings_of(study), pool, votes, view or View(), rounds)


def rankings_of(study: Study) -> list[Ranking]:
    """By system, in the order of pooling, then by iteration. Systems that share a name are numbered."""
    by_system = defaultdict(list)
    for pk, name, run, run_name, iteration, words, substitutes in study.rankings.values_list(
        "pk", "name", "run", "run__name", "iteration", "words", "substitutes"
    ):
        by_system[run_name or name, run or -pk].append((iteration, pk, words, substitutes))
    rankings: list[Ranking] = []
    taken: set[str] = set()
    for (name, _), pooled in by_system.items():
        spellings = (name if number == 1 else f"{name} ({number})" for number in count(1))
        taken.add(system := next(each for each in spellings if each not in taken))
        for iteration, pk, words, substitutes in sorted(pooled):
            rankings.append(Ranking(pk, system, iteration, words, substitutes))
    return rankings
