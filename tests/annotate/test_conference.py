import pytest

from annotate.models import Card, Ruling
from annotate.services import studies
from delearn_base.accounts.models import Event
from tests.support.making import client_for, label_all, true_label


@pytest.fixture
def disputed(researcher, study):
    """Twelve words on which the first annotator alone says Hard."""
    words = set(study.items.values_list("word", flat=True)[:12])
    dissenter, *others = study.annotators.all()
    label_all(dissenter, lambda word: "Hard" if word in words else true_label(word))
    for each in others:
        label_all(each)
    studies.start_conference(researcher, study)
    return words


def disputes(user, study):
    return client_for(user).get(f"/api/labelling/{study.pk}/conference/").json()["results"]


def test_there_is_no_conference_while_labelling_goes_on(study, annotator):
    client = client_for(annotator.user)
    assert client.get(f"/api/labelling/{study.pk}/conference/").status_code == 404
    assert client.get(f"/label/{study.pk}/conference/").url == f"/label/{study.pk}/"


def test_only_disagreements_are_shown(study, annotator, disputed):
    assert {each["word"] for each in disputes(annotator.user, study)} == disputed


def test_votes_have_no_names_and_no_fixed_order(study, annotator, disputed):
    shown = disputes(annotator.user, study)
    assert all(set(vote) == {"label", "example"} for each in shown for vote in each["votes"])
    assert len({[vote["label"] for vote in each["votes"]].index("Hard") for each in shown}) > 1


def test_a_final_label_records_who_set_it_and_leaves_the_originals(study, annotator, disputed):
    originals = list(Card.objects.order_by("id").values_list("label"))
    key = disputes(annotator.user, study)[0]["key"]
    for label in ("Hard", "DE"):
        client_for(annotator.user).post(f"/label/{study.pk}/conference/{key}/", {"label": label})
    assert disputes(annotator.user, study)[0]["final"] == "DE"
    assert [each.set_by for each in Ruling.objects.all()] == [annotator.user] * 2
    word = disputes(annotator.user, study)[0]["word"]
    logged = Event.objects.filter(action="adjudicated", user=annotator.user).values_list("detail", flat=True)
    assert list(logged) == [f"“{word}” as {label}, by Speaker 1" for label in ("DE", "Hard")]
    assert list(Card.objects.order_by("id").values_list("label")) == originals


def test_comments_reach_the_others_without_a_name(study, annotator, disputed):
    key = disputes(annotator.user, study)[0]["key"]
    client_for(annotator.user).post(f"/label/{study.pk}/conference/{key}/", {"text": "<b>Why?</b>"})
    other = study.annotators.last().user
    assert disputes(other, study)[0]["comments"] == [{"text": "<b>Why?</b>", "is_mine": False}]
    assert "&lt;b&gt;Why?" in client_for(other).get(f"/label/{study.pk}/conference/").text


def test_a_closed_study_takes_no_more_rulings(researcher, study, annotator, disputed):
    key = disputes(annotator.user, study)[0]["key"]
    studies.close(researcher, study)
    path = f"/api/labelling/{study.pk}/conference/{key}/final/"
    assert client_for(annotator.user).post(path, {"label": "DE"}).status_code == 400
    assert not Ruling.objects.exists()


def test_another_persons_ruling_gives_way_only_to_whoever_names_it(researcher, study, annotator, disputed):
    path = f"/api/labelling/{study.pk}/conference/{disputes(researcher, study)[0]['key']}/final/"
    client_for(annotator.user).post(path, {"label": "DE"})
    assert "recorded “DE”" in client_for(researcher).post(path, {"label": "Hard"}).json()["detail"]
    assert client_for(researcher).post(path, {"label": "Hard", "replaces": "DE"}).status_code == 204
    assert disputes(researcher, study)[0]["final"] == "Hard"
