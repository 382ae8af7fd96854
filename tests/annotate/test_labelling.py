from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from uuid import uuid4

import pytest
from django.db import connection

from annotate.models import Judgment, now_ms
from annotate.services import labelling, studies
from annotate.services.labelling import PRELOADED
from tests.support.imported import table
from tests.support.making import client_for, judge, label_all, make_study, unlabelled

EXAMPLE = {"sentence": "He denied any crime.", "general": "crime", "specific": "theft"}


def send(annotator, client=None, **fields):
    label = {"card": annotator.cards.first().key, "key": uuid4(), "label": "DE"} | fields
    path = f"/api/labelling/{annotator.study_id}/labels/"
    return (client or client_for(annotator.user)).post(path, label, content_type="application/json")


@pytest.mark.django_db(transaction=True)
def test_one_label_sent_twenty_times_at_once_is_stored_once(annotator):
    key = uuid4()

    def resend(client):
        status = send(annotator, client, key=key).status_code
        connection.close()
        return status

    with ThreadPoolExecutor(20) as threads:
        assert set(threads.map(resend, [client_for(annotator.user) for _ in range(20)])) == {200}
    assert Judgment.objects.count() == 1


def test_a_change_is_a_new_row(annotator):
    send(annotator, label="DE")
    send(annotator, label="Hard")
    card = annotator.cards.first()
    assert card.label == "Hard"
    assert [each.label for each in card.judgments.order_by("id")] == ["DE", "Hard"]


def test_a_late_label_never_overwrites_a_newer_one(annotator):
    now = now_ms()
    send(annotator, label="Hard", made_at=now - 1000)
    assert send(annotator, label="DE", made_at=now - 5000).status_code == 200
    assert annotator.cards.first().label == "Hard"


def test_a_clock_that_runs_ahead_cannot_block_later_changes(annotator):
    send(annotator, label="Hard", made_at=now_ms() + 10**9)
    send(annotator, label="DE")
    assert annotator.cards.first().label == "DE"


def test_a_labelled_word_does_not_come_back(annotator):
    first = str(annotator.cards.first().key)
    following = [card["key"] for card in send(annotator).json()["next"]]
    assert following and first not in following


def test_the_next_cards_are_shown_like_any_others(annotator):
    assert labelling.standing(annotator, after=2)["next"] == labelling.shown(
        annotator.cards.all()[2:PRELOADED]
    )


@pytest.mark.parametrize("bad", [{"label": "maybe"}, {"key": "1"}, {"example": {"sentence": "Half of one"}}])
def test_a_malformed_label_is_refused(annotator, bad):
    assert send(annotator, **bad).status_code == 400
    assert not Judgment.objects.exists()


def test_a_study_can_require_an_example_inference(researcher, run):
    annotator = make_study(researcher, run, people=1, examples_required=True).annotators.get()
    unlabelled(annotator)
    assert "needs an example" in send(annotator).json()["detail"]
    send(annotator, example=EXAMPLE)
    assert Judgment.objects.get().example == EXAMPLE


def test_handing_in_needs_every_label_and_then_fixes_them(study, annotator):
    client, path = client_for(annotator.user), f"/api/labelling/{study.pk}/hand-in/"
    assert client.post(path).json() == {"detail": "Some words have no label yet."}
    label_all(annotator)
    assert [client.post(path).status_code for _ in range(2)] == [204, 204]
    assert not send(annotator, label="Hard").json()["counts"]
    assert annotator.cards.first().label != "Hard"


def test_a_resend_is_acknowledged_even_after_labelling_has_ended(researcher, study, annotator):
    key = uuid4()
    send(annotator, key=key)
    studies.start_conference(researcher, study)
    assert send(annotator, key=key).json()["counts"]
    assert Judgment.objects.filter(lateness=None).count() == Judgment.objects.count() == 1


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_corrected_repeat_is_the_label_and_its_first_answer_measures_consistency(researcher, run, order):
    annotator = make_study(researcher, run, people=1, top_k=30, repeat_share=0.1).annotators.get()
    again = unlabelled(annotator).filter(is_repeat=True).first()
    first = annotator.cards.get(item=again.item, is_repeat=False)
    answers = [(first, "DE"), (again, "DE"), (again, "Hard")]
    for moment in order:
        judge(annotator, *answers[moment], made_at=1 + moment)
    study = annotator.study_id
    (listed,) = client_for(annotator.user).get(f"/api/labelling/{study}/review/").json()["results"]
    (row,) = table(client_for(researcher), annotator.study, "annotators")
    assert (listed["label"], row["Hard"], row["Self-consistency"], row["Repeats"]) == ("Hard", 1, 1, 1)


def test_guidelines_and_practice_come_first_and_store_no_labels(researcher, run):
    study = make_study(researcher, run, people=1, practice=True)
    client = client_for(study.annotators.get().user)
    assert client.get("/", follow=True).redirect_chain[-1][0] == f"/label/{study.pk}/guidelines/"
    assert "We would say" in client.get(f"/label/{study.pk}/practice/?answer=Hard").text
    assert client.post(f"/label/{study.pk}/practice/", follow=True).context["deck"]["cards"]
    assert not Judgment.objects.exists()


def test_edited_guidelines_are_markdown_and_never_html(researcher, study, annotator):
    studies.change(researcher, study, guidelines="**Think** <script>alert(1)</script> [x](javascript:1)")
    page = client_for(annotator.user).get(f"/label/{study.pk}/guidelines/").text
    assert "<strong>Think</strong> &lt;script&gt;" in page
    assert 'href="javascript' not in page
