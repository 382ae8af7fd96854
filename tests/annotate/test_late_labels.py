import pytest

from annotate.models import Judgment, now_ms
from annotate.services import annotators, labelling, studies
from delearn_base.accounts.models import Event
from tests.support.making import client_for, judge, unlabelled

ENDINGS = {
    "conference": lambda member, annotator: studies.start_conference(member, annotator.study),
    "retirement": annotators.retire,
    "handing in": lambda member, annotator: labelling.hand_in(annotator),
}


@pytest.fixture
def card(study, annotator):
    """Everyone has called its word DE."""
    for each in study.annotators.all():
        for card in unlabelled(each):
            judge(each, card, "DE", made_at=1)
    return annotator.cards.first()


def disputes(member, study):
    return [
        each["word"]
        for each in client_for(member).get(f"/api/labelling/{study.pk}/conference/").json()["results"]
    ]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_label_that_was_made_in_time_counts_and_can_start_a_dispute(
    researcher, study, annotator, card, ending
):
    made_at = now_ms() - 1
    ENDINGS[ending](researcher, annotator)
    assert judge(annotator, card, "Hard", made_at=made_at)
    assert Event.objects.first().detail == f"“{card.item}” as Hard, by Speaker 1: it counts"
    if ending != "conference":
        studies.start_conference(researcher, study)
    assert disputes(researcher, study) == [card.item.word]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_label_that_was_made_too_late_is_kept_and_does_not_count(researcher, annotator, card, ending):
    ENDINGS[ending](researcher, annotator)
    assert not judge(annotator, card, "Hard")
    assert annotator.cards.first().label == "DE"
    assert Judgment.objects.get(label="Hard").lateness.counts is None


@pytest.mark.parametrize("counts, label", [(True, "Hard"), (False, "DE")])
def test_after_closing_the_members_decide(researcher, study, annotator, card, counts, label):
    made_at, member = now_ms() - 1, client_for(researcher)
    studies.close(researcher, study)
    assert not judge(annotator, card, "Hard", made_at=made_at)
    assert "1 label came late" in member.get(f"/studies/{study.pk}/results/").text
    (late,) = member.get(f"/api/studies/{study.pk}/late-labels/").json()["results"]
    member.post(f"/studies/{study.pk}/late/", {"chosen": late["id"], "counts": counts})
    assert annotator.cards.first().label == label
    assert "came late" not in member.get(f"/studies/{study.pk}/results/").text
    again = member.post(f"/api/studies/{study.pk}/late-labels/{late['id']}/", {"counts": not counts})
    assert "decided already" in again.json()["detail"]


def test_a_retired_annotator_gets_no_words_and_no_conference(researcher, study, annotator):
    annotators.retire(researcher, annotator)
    client = client_for(annotator.user)
    deck = client.get(f"/api/labelling/{study.pk}/").json()
    assert (deck["is_open"], deck["cards"]) == (False, [])
    studies.start_conference(researcher, study)
    assert client.get(f"/api/labelling/{study.pk}/conference/").status_code == 404
