"""Every route to results, imports and lexicons, found from the URL patterns so that none is missed."""

import pytest
from django.test import Client
from django.urls import reverse

from annotate import urls
from annotate.api.urls import router
from annotate.models import Annotator, Lexicon, Stage
from annotate.services import annotators, lexicons, studies
from tests.support.imported import upload
from tests.support.making import client_for, label_all

MODULES = ("results", "imports", "lexicons")
OF_THE_LAB = {"lexicons", "lexicon-import", "api-lexicon-list", "api-lexicon-import-list"}


@pytest.fixture
def lexicon(researcher, study, annotator):
    label_all(annotator)
    studies.close(researcher, study)
    return lexicons.from_study(researcher, study)


def answers(client, lexicon):
    """Each route's status, for each method that it takes."""
    found = {}
    for route in [*urls.urlpatterns, *router.urls]:
        if route.callback.__module__.rpartition(".")[2] not in MODULES:
            continue
        is_of_study = "studies" in str(route.pattern)
        values = {
            "pk": lexicon.study_id if is_of_study else lexicon.pk,
            "other": lexicon.pk,
            "corpus": lexicon.study.corpus_id,
            "annotator": lexicon.study.annotators.first().pk,
            "name": "labels.csv" if "file" in route.name else "precision",
            "theme": "light",
            "extension": "csv",
        }
        path = reverse(route.name, kwargs={name: values[name] for name in route.pattern.regex.groupindex})
        for method in ("get", "post", "delete"):
            data = {"file": upload("word,label\ndenied,DE"), "confirm": "", "study": lexicon.study_id}
            response = getattr(client, method)(path, *[data] * (method == "post"))
            if response.status_code != 405:
                found[route.name, method] = response.status_code
    assert len(found) > 50
    return found


def private(statuses):
    return {status for (name, _), status in statuses.items() if name not in OF_THE_LAB}


def test_to_an_outsider_a_study_and_its_lexicon_do_not_exist(admin, lexicon):
    client = client_for(admin)
    statuses = answers(client, lexicon)
    assert private(statuses) == {404} == {statuses["api-lexicon-list", "post"]}
    assert lexicon.name not in client.get("/lexicons/").text + client.get("/api/lexicons/").text


def test_annotators_and_strangers_reach_nothing(annotator, lexicon):
    assert set(answers(client_for(annotator.user), lexicon).values()) == {403}
    assert set(answers(Client(), lexicon).values()) == {302, 401}


def test_a_member_who_is_labelling_reaches_nothing(researcher, outsider, study, lexicon):
    annotators.add_member(researcher, study, outsider)
    Annotator.objects.create(study=study, user=outsider, name="outsider")
    study.stage = Stage.LABELLING
    study.save()
    assert private(answers(client_for(outsider), lexicon)) == {403, 404}
    assert Lexicon.objects.get() == lexicon
