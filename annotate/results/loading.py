"""From a study's rows to its `Findings`, in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from itertools import count

from annotate.models import Annotator, Card, Judgment, Ruling, Study
from delearn.evaluation import Findings, View
from delearn.evaluation.findings import Ranking, Vote, Word

# A card's annotator and item.
CardKey = tuple[int, int]


def view_in(query: Mapping[str, str]) -> View:
    return View(**{each.name: query[each.name] for each in fields(View) if query.get(each.name)})


def pseudonyms(study: Study) -> dict[str, Annotator]:
    return {f"A{number}": each for number, each in enumerate(study.annotators.select_related("user"), 1)}


def findings_of(study: Study, view: View | None = None, *, timed: bool = True) -> Findings:
    """Times come from every judgment ever made, so a page that shows none does without them."""
    # Cards come first: the words and people that they refer to are then sure to be loaded.
    labels, repeats = card_labels(study)
    seconds = card_seconds(study) if timed else {}
    names = {annotator.pk: name for name, annotator in pseudonyms(study).items()}
    rulings = dict(Ruling.objects.filter(item__study=study).values_list("item", "label"))
    items = study.items.values_list("pk", "word", "lemma", "is_distractor")
    words = {pk: Word(word, lemma, distracts, rulings.get(pk)) for pk, word, lemma, distracts in items}
    votes = [
        Vote(words[key[1]].word, names[key[0]], labels.get(key), repeats.get(key), seconds.get(key))
        for key in sorted(labels | repeats)
        if key[0] in names
    ]
    people = list(names.values())
    return Findings(study.top_k, people, rankings_of(study), sorted(words.values()), votes, view or View())


def card_labels(study: Study) -> tuple[dict[CardKey, str], dict[CardKey, str]]:
    """The independent labels, and those of the hidden repeats."""
    cards = Card.objects.filter(annotator__study=study).exclude(label="").order_by()
    labels: dict[CardKey, str] = {}
    repeats: dict[CardKey, str] = {}
    for annotator, item, label, is_repeat in cards.values_list("annotator", "item", "label", "is_repeat"):
        (repeats if is_repeat else labels)[annotator, item] = label
    return labels, repeats


def card_seconds(study: Study) -> dict[CardKey, float]:
    """The time on each word, with any visits to change its label."""
    judgments = Judgment.objects.filter(card__annotator__study=study, card__is_repeat=False)
    seconds: dict[CardKey, float] = defaultdict(float)
    for annotator, item, taken in judgments.values_list("card__annotator", "card__item", "seconds"):
        if taken is not None:
            seconds[annotator, item] += taken
    return seconds


def rankings_of(study: Study) -> list[Ranking]:
    """By system, in the order of pooling, then by iteration. Systems that share a name are numbered."""
    by_system = defaultdict(list)
    for pk, name, run, run_name, iteration, words in study.rankings.values_list(
        "pk", "name", "run", "run__name", "iteration", "words"
    ):
        by_system[run_name or name, run or -pk].append((iteration, pk, words))
    rankings: list[Ranking] = []
    taken: set[str] = set()
    for (name, _), pooled in by_system.items():
        spellings = (name if number == 1 else f"{name} ({number})" for number in count(1))
        taken.add(system := next(each for each in spellings if each not in taken))
        rankings += [Ranking(pk, system, iteration, words) for iteration, pk, words in sorted(pooled)]
    return rankings
