import pytest
from django.test import Client

from annotate.services import annotators, lexicons, studies
from delearn_base.accounts.models import Event, User
from entail.models import Evaluation
from tests.entail.sets import BANS, evaluated, stored_lexicon, tsv
from tests.support.making import client_for, label_all, make_corpus, make_run, make_study
from tests.support.text import corpus_text

LISTS = ["/entail/", "/entail/evaluations/", "/api/entailment/lexicons/", "/api/evaluations/"]


def statuses(client, evaluation):
    """How every route of one evaluation answers."""
    page, api = f"/entail/evaluations/{evaluation.pk}/", f"/api/evaluations/{evaluation.pk}/"
    answers = [client.get(root + below) for root in (page, api) for below in ("", "pairs/")]
    answers += [client.get(f"{page}files/accuracy.csv"), client.get(f"{api}files/predictions.csv/")]
    answers += [client.post(root + below) for root in (page, api) for below in ("cancel/", "retry/")]
    answers += [client.post(f"{page}delete/"), client.delete(api)]
    return [answer.status_code for answer in answers]


def test_visitors_and_annotators_get_nothing(evaluation):
    annotator = client_for(User.objects.create(username="speaker", role="annotator"))
    for client, refusals in ((Client(), {302, 401}), (annotator, {403})):
        answers = [*map(client.get, LISTS), client.post("/api/entailment/", BANS)]
        answers += [
            client.post(path, {"file": tsv()}) for path in ("/entail/evaluations/", "/api/evaluations/")
        ]
        assert {*statuses(client, evaluation), *(answer.status_code for answer in answers)} == refusals
    assert Evaluation.objects.get() == evaluation


def test_other_researchers_only_read_and_an_admin_may_delete(evaluation, outsider, admin):
    assert statuses(client_for(outsider), evaluation) == [200] * 6 + [403] * 6
    assert client_for(admin).delete(f"/api/evaluations/{evaluation.pk}/").status_code == 204


def test_a_studys_lexicon_and_its_evaluations_are_hidden_from_outsiders_and_the_blind(
    researcher, outsider, admin, study
):
    key = str(stored_lexicon(researcher, "Secret list", study=study).pk)
    evaluation = evaluated(researcher, lexicons=["default", key], name="Secret trial")
    assert all("Secret" in client_for(researcher).get(path).text for path in LISTS)
    annotators.add_staff_annotator(researcher, study, researcher)
    for client in map(client_for, (outsider, admin, researcher)):
        assert set(statuses(client, evaluation)) == {404}
        assert not any("Secret" in client.get(path, {"lexicon": key}).text for path in LISTS)
        assert "why" not in client.get("/entail/", BANS | {"lexicon": key}).context
        assert client.post("/api/entailment/", BANS | {"lexicon": key}).status_code == 400
        assert client.post("/api/evaluations/", {"file": tsv(), "lexicons": [key]}).status_code == 400
    assert not Event.objects.filter(detail__contains="Secret").exists()


@pytest.mark.parametrize(("label", "entails"), [("DE", True), ("not DE", False)])
def test_an_operator_confirmed_in_a_study_changes_a_verdict(admin, researcher, label, entails):
    run = make_run(admin, make_corpus(admin, corpus_text(1000).replace("banned", "shunned")))
    study = make_study(researcher, run, people=2, overlap=2)
    for annotator in study.annotators.all():
        label_all(annotator, lambda word: {"shunned": label, "denied": "DE"}.get(word, "not DE"))
    studies.close(researcher, study)
    lexicon = lexicons.from_study(researcher, study)
    client = client_for(researcher)
    pair = {"text": "The town shuns dogs.", "hypothesis": "The town shuns poodles."}
    assert client.post("/api/entailment/", pair).json()["entails"] is False
    verdict = client.post("/api/entailment/", pair | {"lexicon": lexicon.pk}).json()
    assert verdict["entails"] is entails
    assert [each["lexicon"] for each in verdict["steps"][0]["operators"]] == [lexicon.name] * entails
