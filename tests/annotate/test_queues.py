from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from scipy.stats import spearmanr

from annotate.models import Card, Judgment
from annotate.services import annotators, labelling, studies
from delearn.evaluation.ordering import REPEAT_GAP
from tests.support.making import client_for, judge, label_all, make_study, unlabelled


def queue(annotator):
    unlabelled(annotator)
    return list(annotator.cards.values_list("item__word", flat=True))


def labellers_by_word(study):
    labelled = Card.objects.filter(item__study=study, is_repeat=False).exclude(label="")
    return Counter(labelled.values_list("item__word", flat=True))


def test_each_annotator_has_their_own_order_of_the_same_words(study):
    queues = [queue(each) for each in study.annotators.all()]
    assert len(set(map(tuple, queues))) == 3
    assert len({frozenset(each) for each in queues}) == 1


def test_the_order_survives_signing_in_again(study, annotator):
    expected = queue(annotator)
    for _ in range(2):
        deck = client_for(annotator.user).get(f"/api/labelling/{study.pk}/").json()
        assert [card["word"] for card in deck["cards"]] == expected[: len(deck["cards"])]
        assert len(deck["cards"]) > 10


def test_the_order_is_uncorrelated_with_rank(researcher, run):
    study = make_study(researcher, run, people=40, top_k=30)
    ranking = study.rankings.first().words
    places = [[order.index(word) for word in ranking] for order in map(queue, study.annotators.all())]
    correlations = [spearmanr(range(len(ranking)), each).statistic for each in places]
    assert abs(sum(correlations) / len(correlations)) < 0.2  # over six standard errors


@pytest.mark.django_db(transaction=True)
def test_five_people_racing_in_two_tabs_each_never_exceed_the_overlap(researcher, run):
    study = make_study(researcher, run, people=5, overlap=3)

    def tab(client):
        cards = client.get(f"/api/labelling/{study.pk}/").json()["cards"]
        while cards:
            label = {"card": cards[0]["key"], "key": uuid4(), "label": "DE"}
            cards = client.post(f"/api/labelling/{study.pk}/labels/", label).json()["next"]
        connection.close()

    with ThreadPoolExecutor(10) as threads:
        list(threads.map(tab, [client_for(each.user) for each in study.annotators.all() for _ in range(2)]))
    assert labellers_by_word(study) == dict.fromkeys(study.items.values_list("word", flat=True), 3)
    assert all(len(set(queue(each))) == len(queue(each)) for each in study.annotators.all())


def test_hidden_repeats_come_well_apart_and_look_like_any_card(researcher, run):
    annotator = make_study(researcher, run, people=1, top_k=30, repeat_share=0.2).annotators.get()
    repeats = unlabelled(annotator).filter(is_repeat=True)
    assert repeats.count() == round(0.2 * annotator.study.items.count())
    for repeat in repeats:
        pair = annotator.cards.filter(item=repeat.item)
        first, again = labelling.shown(pair)
        assert again["position"] - first["position"] > REPEAT_GAP
        assert {name for name in first if first[name] != again[name]} == {"key", "position"}


def test_the_review_offers_only_the_card_that_counts(researcher, run):
    annotator = make_study(researcher, run, people=1, top_k=30, repeat_share=0.2).annotators.get()
    label_all(annotator)
    listed = client_for(annotator.user).get(f"/api/labelling/{annotator.study_id}/review/").json()["results"]
    counted = annotator.cards.filter(is_repeat=False)
    assert [card["key"] for card in listed] == [str(card.key) for card in counted]


def test_a_newcomer_takes_a_share_and_no_label_is_lost(researcher, run):
    study = make_study(researcher, run, people=2, overlap=2, top_k=40)
    early = study.annotators.first()
    held = labelling.take_deck(early)["cards"]
    judge(early, early.cards.first(), "Hard")
    newcomer, _ = annotators.invite(researcher, study, "Latecomer")
    assert unlabelled(newcomer).count() > study.items.count() / 2
    assert {card["key"] for card in held} <= set(early.cards.values_list("key", flat=True))
    for each in study.annotators.all():
        label_all(each)
    assert set(labellers_by_word(study).values()) == {2}
    assert Judgment.objects.filter(label="Hard").count() == 1


def test_a_retired_annotators_labels_stay_and_their_words_go_to_others(researcher, run):
    study = make_study(researcher, run, people=3, overlap=2)
    leaver, *others = study.annotators.all()
    judge(leaver, unlabelled(leaver).first(), "Hard")
    annotators.retire(researcher, leaver)
    for each in others:
        label_all(each)
    assert [card.label for card in leaver.cards.votes()] == ["Hard"]
    assert labellers_by_word(study) == dict.fromkeys(study.items.values_list("word", flat=True), 2)


def finish(*people):
    for each in people:
        label_all(each)
        labelling.hand_in(each)


def overview(researcher, study):
    return " ".join(client_for(researcher).get(f"/studies/{study.pk}/").text.split())


def test_a_leavers_words_call_back_those_who_have_handed_in(researcher, run):
    study = make_study(researcher, run, people=3, overlap=2)
    *others, leaver = study.annotators.all()
    finish(*others)
    assert annotators.retire(researcher, leaver) == others
    assert "Waiting for 2 annotators" in overview(researcher, study)
    finish(*study.annotators.active())
    assert labellers_by_word(study) == dict.fromkeys(study.items.values_list("word", flat=True), 2)
    assert "Every word has its labels" in overview(researcher, study)


def test_a_replacement_who_came_first_takes_the_leavers_words(researcher, run):
    study = make_study(researcher, run, people=3, overlap=2)
    *others, leaver = study.annotators.all()
    finish(*others)
    words = set(queue(leaver))
    replacement, _ = annotators.invite(researcher, study, "Replacement")
    assert annotators.retire(researcher, leaver) == []
    assert set(queue(replacement)) == words


def test_the_overview_says_when_nobody_is_left_for_a_word(researcher, run):
    study = make_study(researcher, run, people=2, overlap=2)
    stayer, leaver = study.annotators.all()
    finish(stayer)
    annotators.retire(researcher, leaver)
    assert f"{study.items.count()} words are short of labels, and nobody" in overview(researcher, study)


@pytest.mark.parametrize("end", [studies.start_conference, studies.close])
def test_words_that_were_frozen_unjudged_go_back_to_labelling(researcher, run, end):
    study = make_study(researcher, run, people=2, top_k=40)
    first, second = study.annotators.all()
    finish(first)
    labelling.take_deck(second)
    judge(second, disputed := second.cards.first(), "Hard")
    end(researcher, study)
    studies.resume(researcher, study)
    assert list(study.items.filter(is_frozen=True)) == [disputed.item]
    finish(study.annotators.last())
    assert labellers_by_word(study) == dict.fromkeys(study.items.values_list("word", flat=True), 2)


def test_work_that_was_handed_in_by_mistake_can_be_returned(researcher, study, annotator):
    finish(annotator)
    client_for(researcher).post(f"/studies/{study.pk}/annotators/{annotator.pk}/return/")
    assert judge(annotator, annotator.cards.first(), "Hard")
    assert client_for(annotator.user).get(f"/api/labelling/{study.pk}/").json()["is_open"]


def test_opening_writes_a_row_for_each_word_or_person_and_never_for_each_pair(researcher, run):
    study = make_study(researcher, run, people=5)
    assert not Card.objects.exists()
    progress = client_for(researcher).get(f"/api/studies/{study.pk}/annotators/").json()["results"]
    assert [each["total"] for each in progress] == [study.items.count()] * 5
