import re
import uuid

import pytest
from django.db.models import F
from django.test import Client

from annotate.models import Judgment
from annotate.services import annotators, labelling, studies
from runs.models import Run
from tests.support.making import client_for, judge, label_all, make_study, unlabelled
from tests.support.routes import routes

METHODS = ["get", "post", "put", "patch", "delete"]
PUBLIC = {"health", "set_language", "sign-in", "join", "welcome"}
FOR_ANYONE_SIGNED_IN = {"home", "sign-out", "offline-worker"}
TELLING = re.compile(
    r"Village|Speaker|\b(paper|robust|distilled|iteration|rank|ranking|score|distractor|is_repeat|seed)s?\b",
    re.I,
)


def answers(user, study, methods=METHODS):
    """What each route says to this person, about this study."""
    client = client_for(user) if user else Client()
    for name, path in routes(study.pk, study.items.order_by("key").first().key):
        for method in [] if name == "sign-out" else methods:
            yield name, path, getattr(client, method)(path)


def is_turned_away(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith("/sign-in/")


def is_for_annotators(path):
    return path.startswith(("/label/", "/api/labelling/"))


def all_of(response):
    return f"{response.status_code}\n{response.serialize_headers().decode()}\n{response.content.decode()}"


def test_a_stranger_is_turned_away_everywhere(study):
    for name, path, response in answers(None, study):
        assert name in PUBLIC or is_turned_away(response), path
        assert not TELLING.search(response.content.decode()), path


@pytest.mark.parametrize("stage", ["labelling", "conference"])
def test_an_annotator_reaches_only_their_own_pages_which_tell_nothing(researcher, study, annotator, stage):
    for number, person in enumerate(study.annotators.all()):
        label_all(person, lambda word, number=number: ["DE", "not DE", "Hard"][number])
    if stage == "conference":
        studies.start_conference(researcher, study)
    for name, path, response in answers(annotator.user, study):
        if name not in PUBLIC | FOR_ANYONE_SIGNED_IN and not is_for_annotators(path):
            assert response.status_code == 403, path
        assert not TELLING.search(all_of(response)), path


@pytest.mark.parametrize("stage", ["labelling", "conference"])
def test_to_another_studys_annotator_a_study_does_not_exist(researcher, run, study, stage):
    neighbour = make_study(researcher, run, people=1).annotators.get().user
    if stage == "conference":
        studies.start_conference(researcher, study)
    for name, path, response in answers(neighbour, study):
        assert name in PUBLIC | FOR_ANYONE_SIGNED_IN or response.status_code in (403, 404, 405), path


@pytest.mark.parametrize("role", ["outsider", "admin"])
def test_to_staff_who_are_not_members_a_study_does_not_exist(request, study, role):
    for _, path, response in answers(request.getfixturevalue(role), study):
        if re.search(rf"/(studies|label|labelling)/{study.pk}/", path):
            assert response.status_code in (404, 405), path
        assert study.name.encode() not in response.content, path


def test_what_an_annotator_gets_does_not_depend_on_anything_hidden(study, annotator):
    def everything():
        changing = r'value="\w{64}"|"now": ?\d+|data-now="\d+"|(Content-Length|Expires): .*'
        return {
            path: re.sub(changing, "", all_of(response))
            for _, path, response in answers(annotator.user, study, ["get"])
        }

    judge(annotator, annotator.cards.first(), "DE")
    before = everything()
    study.items.update(is_distractor=~F("is_distractor"))
    study.rankings.update(name="another system", words=[], iteration=F("iteration") + 50)
    Run.objects.update(name="another run")
    unlabelled(annotator).update(is_repeat=True)
    for other in study.annotators.exclude(pk=annotator.pk):
        label_all(other)
    assert everything() == before


def test_nobody_can_label_another_persons_card(study, annotator):
    card = unlabelled(study.annotators.last()).first()
    response = client_for(annotator.user).post(
        f"/api/labelling/{study.pk}/labels/", {"card": card.key, "key": uuid.uuid4(), "label": "DE"}
    )
    assert response.status_code == 404
    assert not Judgment.objects.exists()


def test_a_member_who_annotates_sees_no_labels_until_they_hand_in(researcher, study, annotator):
    def seen():
        pages = answers(researcher, study, ["get"])
        below = re.compile(rf"/studies/{study.pk}/.")
        return {name for name, path, response in pages if below.search(path) and response.status_code == 200}

    own = annotators.add_staff_annotator(researcher, study, researcher)
    label_all(annotator)
    assert seen() == {"study-settings", "study-invite", "api-study-size", "api-people-progress"}
    label_all(own)
    labelling.hand_in(own)
    assert {"study-pool", "study-results", "study-agreement"} < seen()


def test_staff_who_annotate_cannot_read_the_pooled_run_through_another_study(researcher, run, study):
    sibling, client = make_study(researcher, run, is_open=False), client_for(researcher)
    annotators.add_staff_annotator(researcher, study, researcher)
    assert client.get(f"/api/studies/{sibling.pk}/rankings/").status_code == 403
    assert client.post("/api/studies/", {"name": "Peek", "runs": [run.pk]}).status_code == 403
    assert not client.get("/studies/new/").context["rankings"].runs()
