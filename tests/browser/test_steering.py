"""Steering a study from old tabs, and with a double click."""

import pytest
from playwright.sync_api import expect

from annotate.models import Ranking, Study
from annotate.services import studies
from delearn_base.accounts.models import Token
from tests.support.making import judge, label_all, make_run, unlabelled

SEND = """async ({ form }) => {
  const body = new URLSearchParams(new FormData(form));
  await fetch(form.action, { method: "POST", body, redirect: "manual" });
}"""


@pytest.fixture
def overview(page_for, researcher, study):
    page = page_for(researcher)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/studies/{study.pk}/")
    return page


def stage_of(study):
    return Study.objects.get(pk=study.pk).stage


def click_twice(button):
    """As when the second click falls while the server works on the first."""
    button.evaluate(SEND)
    button.click()


def test_closing_from_an_old_tab_is_refused_with_what_changed(overview, researcher, study):
    studies.start_conference(researcher, study)
    overview.reload()
    studies.add_rankings(researcher, study, [Ranking(name="more", words=["quash"])])
    overview.get_by_role("button", name="Close the study").click()
    expect(overview.get_by_role("alert")).to_contain_text(
        "out of date. Since it was shown: researcher imported ranking"
    )
    assert stage_of(study) == "labelling"


def test_each_move_says_what_follows_and_asks(overview, admin, corpus, study):
    first, second, _ = study.annotators.all()
    label_all(first, lambda word: "DE")
    for card in unlabelled(second)[:2]:
        judge(second, card, "Hard")
    words = study.items.count()

    def asked(button, sentence):
        overview.get_by_role("button", name=button).click()
        expect(overview.get_by_role("heading")).to_have_text("Before you go on")
        expect(overview.locator("form")).to_contain_text(sentence)
        before = stage_of(study)
        overview.get_by_role("button", name=button).click()
        expect(overview.get_by_role("navigation", name="Study")).to_be_visible()
        return before, stage_of(study)

    assert asked("Start the conference", f"{words} words are short of labels") == ("labelling", "conference")
    assert asked("Close the study", "2 disputed words have no final label") == ("conference", "closed")
    assert asked("Back to labelling", f"{words - 2} words will go back") == ("closed", "labelling")
    asked("Start the conference", "3 annotators have not handed in")
    overview.go_back()
    expect(overview.get_by_role("button", name="Close the study")).to_be_visible()
    make_run(admin, corpus, seeds=["the"], iterations=0)
    overview.get_by_role("link", name="Pool").click()
    overview.get_by_role("checkbox").check()
    assert asked("Add to the pool", "with 2 disputed words unsettled") == ("conference", "labelling")


def test_an_invitation_sent_twice_makes_one_annotator_and_shows_their_link(overview, new_page, study):
    overview.get_by_label("Name").fill("Guest")
    click_twice(overview.get_by_role("button", name="Make their link"))
    link = overview.get_by_label("Invitation link").input_value()
    assert study.annotators.filter(name="Guest").count() == 1
    assert new_page().goto(link).ok


def test_a_reload_keeps_the_link_or_token_that_was_just_made(overview, new_page):
    overview.get_by_role("button", name="New link").first.click()
    link = overview.get_by_label("Invitation link").input_value()
    overview.reload()
    expect(overview.get_by_role("heading", name="Annotators")).to_be_visible()
    assert new_page().goto(link).ok

    overview.goto("/account/")
    overview.get_by_label("What the token is for").fill("script")
    overview.get_by_role("button", name="Make a token").click()
    expect(overview.get_by_text("Copy the token now")).to_be_visible()
    overview.reload()
    assert Token.objects.count() == 1
