"""The labelling screen in a tunnel, in two tabs, under a hasty thumb, and when the server is in trouble."""

import pytest
from playwright.sync_api import expect

from annotate.models import Judgment, Ranking
from annotate.services import annotators, studies
from tests.support.making import judge, label_all, make_study, unlabelled
from tests.support.screen import PHONE, SHOWN, go_offline, press, read, stored, tap

RETURN_TO_THE_TAB = "() => document.dispatchEvent(new Event('visibilitychange'))"


def words_of(annotator):
    return list(annotator.cards.values_list(SHOWN, flat=True))


def listed(page):
    rows = page.locator("#labels tr").all_inner_texts()
    return dict(" ".join(row.split()).split(" ", 1) for row in rows)


@pytest.mark.parametrize("tabs", [1, 2])
def test_a_reload_in_a_tunnel_goes_on_from_the_next_word(screen, annotator, tabs):
    press(screen, "111")
    stored(screen, annotator)
    if tabs == 2:
        screen.context.new_page().goto("/")
    go_offline(screen)
    press(screen, "22")
    screen.reload()
    expect(screen.locator("#word")).to_have_text(words_of(annotator)[5])
    expect(screen.locator("#count")).to_have_text(f"5 / {annotator.cards.count()}")
    expect(screen.locator("#saving")).to_have_text("Unsent: 2")
    expect(screen.get_by_role("alert")).to_contain_text("No connection")
    press(screen, "3")
    screen.context.set_offline(False)
    assert [label for _, label in stored(screen, annotator)] == ["DE"] * 3 + ["not DE"] * 2 + ["Hard"]
    assert Judgment.objects.count() == 6


def test_my_labels_is_true_offline_and_once_all_is_saved(screen, annotator):
    first, second = press(screen, "11")
    stored(screen, annotator)
    go_offline(screen)
    third = press(screen, ["ArrowLeft", "3", "2"])[-1]
    screen.get_by_role("link", name="My labels").click()
    expect(screen.locator("#saving")).to_have_text("Unsent: 2")
    assert listed(screen) == {first: "DE", second: "Hard", third: "not DE"}
    screen.context.set_offline(False)
    assert listed(screen) == dict(stored(screen, annotator))


@pytest.mark.parametrize("ending", ["conference", "retirement"])
def test_labels_from_a_tunnel_count_although_labelling_ended_meanwhile(screen, researcher, annotator, ending):
    go_offline(screen)
    (word,) = press(screen, "1")
    if ending == "conference":
        studies.start_conference(researcher, annotator.study)
    else:
        annotators.retire(researcher, annotator)
    screen.wait_for_timeout(1000)  # the device's idea of the server's time lags by a page load
    press(screen, "2")
    screen.context.set_offline(False)
    expect(screen.get_by_role("heading", level=1)).to_contain_text(
        "Conference" if ending == "conference" else "has ended"
    )
    expect(screen.get_by_role("alert")).to_contain_text("the researcher decides")
    assert stored(screen, annotator) == [(word, "DE")]
    assert Judgment.objects.count() == 2


def test_a_double_tap_labels_one_word_and_leaves_no_answer_shaded(page_for, annotator):
    page = page_for(annotator.user, **PHONE)
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    answer, other = page.locator("[data-label=DE]"), page.locator("[data-label=Hard]")
    answer.tap()
    page.clock.run_for(200)
    answer.tap(force=True)
    page.clock.resume()
    assert len(stored(page, annotator)) == 1
    colour = "(button) => getComputedStyle(button).backgroundColor"
    assert answer.evaluate(colour) == other.evaluate(colour)


def test_a_half_typed_example_stays_with_its_word(screen, annotator):
    for card in unlabelled(annotator)[:12]:
        judge(annotator, card, "DE")
    old, sentence = words_of(annotator)[0], screen.locator("#example-sentence")
    screen.get_by_role("link", name="My labels").click()
    screen.get_by_role("link", name=old, exact=True).click()
    screen.get_by_text("Add an example inference").click()
    sentence.fill("Half a tho")
    with screen.expect_response(f"**/api/labelling/{annotator.study_id}/*"):
        screen.evaluate(RETURN_TO_THE_TAB)
    screen.reload()
    expect(screen.locator("#word")).to_have_text(old)
    expect(sentence).to_have_value("Half a tho")

    screen.get_by_text("Clear the example").click()
    press(screen, "1")
    screen.get_by_text("Add an example inference").click()
    sentence.fill("Another")
    screen.get_by_role("button", name="Back").click()
    expect(sentence).to_have_value("")
    press(screen, "1")
    expect(sentence).to_have_value("Another")


def test_going_back_to_correct_a_repeat_changes_my_labels(page_for, researcher, run):
    annotator = make_study(researcher, run, people=1, top_k=30, repeat_share=0.1).annotators.get()
    again = unlabelled(annotator).filter(is_repeat=True).first()
    for card in unlabelled(annotator).filter(position__lt=again.position):
        judge(annotator, card, "DE")
    page = page_for(annotator.user)
    page.goto("/")
    press(page, ["2", "ArrowLeft", "3"])
    page.get_by_role("link", name="My labels").click()
    expect(page.locator("#labels tr", has_text=str(again.item.operator))).to_contain_text("Hard")


def test_the_count_follows_a_ranking_that_is_added(screen, researcher, study, annotator):
    studies.add_rankings(researcher, study, [Ranking(name="more", words=["quash", "veto"])])
    press(screen, "1")
    expect(screen.locator("#count")).to_have_text(f"1 / {study.items.count()}")


@pytest.mark.parametrize("status, cause", [(507, "disk is full"), (500, "server has a fault")])
def test_the_servers_trouble_is_not_called_a_lost_connection(page_for, annotator, status, cause):
    page = page_for(annotator.user, service_workers="block")
    page.add_init_script("delete AbortSignal.timeout")
    page.route("**/labels/*", lambda route: route.fulfill(status=status), times=1)
    page.goto("/")
    (word,) = press(page, "1")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert stored(page, annotator) == [(word, "DE")]


def test_an_example_that_cannot_be_saved_is_not_counted(page_for, annotator):
    page = page_for(annotator.user, **PHONE)
    page.goto("/")
    word = read(page)
    page.get_by_text("Add an example inference").tap()
    page.locator("#example-sentence").fill("long " * 120)
    for chip in (page.locator("#example-words button").first, page.locator("#example-words button").last):
        chip.tap()
    colours = chip.evaluate(
        "(chip) => [getComputedStyle(chip).color, getComputedStyle(chip).backgroundColor]"
    )
    assert colours == ["rgb(255, 255, 255)", "rgb(13, 102, 103)"]
    page.locator("#example-specific").fill("short")
    tap(page, "DE")
    expect(page.get_by_role("alert")).to_contain_text("too long")

    page.locator("#example-general").fill("a \0 that only the server refuses")
    tap(page, "DE")
    expect(page.get_by_role("alert")).to_contain_text(f"{word}: This label could not be saved")
    expect(page.locator("#count")).to_contain_text("0 /")


def test_someone_without_words_is_not_asked_to_hand_in(page_for, researcher, run):
    study = make_study(researcher, run, people=1, overlap=1)
    leaver = study.annotators.get()
    unlabelled(leaver)
    page = page_for(annotators.invite(researcher, study, "Replacement")[0].user)
    page.goto("/")
    expect(page.get_by_role("heading")).to_have_text("No words for you yet")
    annotators.retire(researcher, leaver)
    expect(page.locator("#count")).to_have_text(f"0 / {study.items.count()}")


def test_in_the_conference_no_comment_is_lost_and_a_second_ruling_is_asked_about(page_for, researcher, study):
    first, second, _ = study.annotators.all()
    label_all(first, lambda word: "DE")
    label_all(second, lambda word: "Hard")
    studies.start_conference(researcher, study)
    early, late = page_for(first.user), page_for(second.user)
    for page in (early, late):
        page.goto("/")
    early.locator("section").first.get_by_role("button", name="DE", exact=True).click()
    expect(early.get_by_text("Settled: 1 of")).to_be_visible()

    word, other = late.locator("section").first, late.locator("section").nth(1)
    other.get_by_role("textbox").fill("Not sent yet")
    word.get_by_role("textbox").fill("It fails with pets.")
    word.get_by_role("button", name="not DE").click()
    expect(late.get_by_text("Someone else has recorded “DE”")).to_be_visible()
    late.get_by_role("button", name="Replace it with “not DE”").click()
    expect(word).to_contain_text("Final label: not DE")
    expect(word.locator("blockquote")).to_have_text("You: It fails with pets.")
    expect(word.get_by_role("textbox")).to_have_value("")
    expect(other.get_by_role("textbox")).to_have_value("Not sent yet")


def test_an_old_tab_never_labels_as_whoever_signed_in_since(screen, researcher, study, annotator):
    other = screen.context.new_page()
    other.goto(annotators.renew_link(researcher, study.annotators.last()))
    other.get_by_role("button", name="Continue with this link").click()
    expect(other.locator("#word")).not_to_be_empty()
    with screen.expect_response(f"**/api/labelling/{study.pk}/*"):
        screen.evaluate(RETURN_TO_THE_TAB)
    assert press(screen, "1") == words_of(annotator)[:1]
    expect(screen.get_by_role("alert")).to_contain_text("open your link again")
    assert not Judgment.objects.exists()


def test_offline_the_link_and_the_forms_say_so_and_lead_back_to_the_words(screen, annotator):
    word = read(screen)
    go_offline(screen)
    for attempt in (lambda: screen.goto("/join/secret/"), screen.get_by_role("button", name="Română").click):
        attempt()
        screen.get_by_role("link", name="Go to the words").click()
        expect(screen.locator("#word")).to_have_text(word)
