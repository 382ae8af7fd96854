from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotate.services import annotators
from delearn.errors import InputError
from delearn_base.accounts.models import SignInLink
from delearn_base.accounts.services import add_staff
from tests.support.making import client_for, judge, label_all, unlabelled


@pytest.fixture
def invited(researcher, study):
    return annotators.invite(researcher, study, "Guest")


def can_label(client, study):
    return client.get(f"/api/labelling/{study.pk}/").status_code == 200


def opened(link):
    client = Client()
    client.get(link, follow=True)
    return client


def test_a_link_leads_to_the_first_word(study, invited):
    annotator, link = invited
    deck = Client().get(link, follow=True).context["deck"]
    assert deck["cards"][0]["key"] == annotator.cards.first().key


def test_a_preview_does_not_use_a_link_up(study, invited):
    Client().head(invited[1], follow=True)
    opened(invited[1])
    assert can_label(opened(invited[1]), study)


def test_a_links_secret_is_stored_only_as_a_hash(invited):
    assert invited[1].split("/")[2] not in str(list(SignInLink.objects.values()))


def test_a_link_expires(invited):
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(invited[1]).status_code == 410


def test_revoking_a_link_also_signs_its_holder_out(researcher, study, invited):
    annotator, link = invited
    holder = opened(link)
    client_for(researcher).post(f"/studies/{study.pk}/annotators/{annotator.pk}/revoke/")
    assert not can_label(holder, study)
    assert Client().get(link).status_code == 410


def test_a_new_link_replaces_the_old_and_keeps_the_labels(researcher, study, invited):
    annotator, old = invited
    judge(annotator, unlabelled(annotator).first(), "DE")
    new = (
        client_for(researcher).post(f"/api/studies/{study.pk}/annotators/{annotator.pk}/link/").json()["link"]
    )
    assert Client().get(old).status_code == 410
    assert opened(new).get(f"/api/labelling/{study.pk}/").json()["labelled"] == 1


def test_a_researcher_who_tries_a_link_is_asked_before_switching(researcher, invited):
    client = client_for(researcher)
    assert "Switch person?" in client.get(invited[1]).text
    assert client.get("/studies/").status_code == 200


def test_no_link_ever_opens_a_colleagues_account(admin, researcher, study):
    colleague = annotators.add_staff_annotator(researcher, study, admin)
    with pytest.raises(InputError, match="does not sign in by link"):
        annotators.renew_link(researcher, colleague)


def test_a_member_who_could_see_labels_cannot_become_an_annotator(researcher, study, annotator):
    label_all(annotator)
    with pytest.raises(InputError, match="would not be blind"):
        annotators.add_staff_annotator(researcher, study, researcher)


def test_progress_shows_the_count_and_the_median_pace(researcher, study, annotator):
    for card, seconds in zip(annotator.cards.all(), [2, 4, 90], strict=False):
        judge(annotator, card, "DE", seconds=seconds)
    first, second, _ = client_for(researcher).get(f"/api/studies/{study.pk}/annotators/").json()["results"]
    assert (first["state"], first["labelled"], first["seconds_a_word"]) == ("labelling", 3, 4)
    assert (second["state"], second["total"]) == ("not started", study.items.count())


def test_a_study_always_keeps_a_member(researcher, outsider, study):
    members = f"/api/studies/{study.pk}/members/"
    assert client_for(researcher).delete(f"{members}{researcher.pk}/").status_code == 400
    client_for(researcher).post(members, {"user": outsider.pk})
    assert client_for(outsider).delete(f"{members}{researcher.pk}/").status_code == 204
    assert client_for(researcher).get(f"/studies/{study.pk}/").status_code == 404


def test_a_colleague_with_the_longest_username_can_annotate(researcher, study):
    colleague = add_staff(None, "a" * 150, "researcher")
    annotators.add_staff_annotator(researcher, study, colleague).full_clean()


def test_the_overview_says_that_a_link_has_expired(researcher, study, annotator):
    assert "expired" not in client_for(researcher).get(f"/studies/{study.pk}/").text
    annotator.user.links.update(expires_at=timezone.now())
    assert client_for(researcher).get(f"/studies/{study.pk}/").text.count("expired") == 1
