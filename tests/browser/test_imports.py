from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotate.models import Card, Lexicon
from entail.models import Pair


def choose_file(page, content, name="table.csv"):
    page.get_by_label("File").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content.encode()}
    )


def test_questions_about_labels_are_answered_in_the_preview_on_a_phone(page_for, researcher, study):
    page = page_for(researcher, viewport={"width": 360, "height": 740})
    page.goto(f"/studies/{study.pk}/import/labels/")
    choose_file(page, "word,Ana,Bob,Label\ndenied,DE,maybe,DE\nbanned,-,no,DE")
    expect(page.get_by_role("alert")).to_contain_text("“Label” stands beside other columns of labels")
    expect(page.get_by_role("button", name="Import")).to_be_disabled()
    page.get_by_label("Label", exact=True).select_option("ignored")
    page.get_by_label("“maybe”").select_option("Hard")
    expect(page.get_by_role("button", name="Import 3 labels")).to_be_enabled()
    expect(page.get_by_label("“-”")).to_have_value("missing=-")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(page).response["violations"] == []
    page.get_by_role("button", name="Import 3 labels").click()
    expect(page.get_by_role("status")).to_contain_text("Imported 3 labels")
    assert set(
        Card.objects.filter(annotator__user=None).values_list("annotator__name", "item__word", "label")
    ) == {
        ("Ana", "denied", "DE"),
        ("Bob", "denied", "Hard"),
        ("Bob", "banned", "not DE"),
    }


def test_a_preview_that_arrives_during_the_click_does_not_swallow_it(page_for, researcher, study):
    page = page_for(researcher)
    page.goto(f"/studies/{study.pk}/import/")
    choose_file(page, "word,LLR\nzyzzyva,1\ndenied,9\nbanned,5")
    page.get_by_label("LLR").select_option("score")
    button = page.get_by_role("button", name="Import the ranking")
    expect(button).to_be_enabled()
    button.hover()
    page.get_by_label("Name").fill(name := "A rival with a name so long that it takes up another line")
    button.hover()
    page.mouse.down()
    expect(page.locator("#preview")).to_contain_text(name)
    page.mouse.up()
    expect(page.get_by_role("status")).to_contain_text("is in the pool")
    assert study.rankings.get(name=name).words == ["denied", "banned", "zyzzyva"]


def test_a_failed_preview_takes_the_old_one_away(page_for, researcher):
    page = page_for(researcher)
    page.goto("/lexicons/import/")
    button = page.get_by_role("button", name="Import the list")
    for failure, cause in [
        (lambda: page.route("**/import/", lambda route: route.abort(), times=1), "does not answer"),
        (lambda: page.route("**/import/", lambda route: route.fulfill(status=500), times=1), "could not"),
        (lambda: page.context.clear_cookies(name="sessionid"), "signed out"),
    ]:
        choose_file(page, "word,translation\nrefuza,refuse")
        expect(button).to_be_enabled()
        failure()
        page.get_by_label("Name").fill(cause)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.locator("#preview")).not_to_contain_text("refuza")
        expect(button).to_be_disabled()
    assert not Lexicon.objects.exists()


def test_a_set_with_numbers_for_labels_is_evaluated_once_they_are_explained(page_for, researcher):
    page = page_for(researcher)
    page.goto("/entail/evaluations/")
    choose_file(page, "premise,hypothesis,label\nA poodle ran.,A dog ran.,0\nA dog ran.,A cat ran.,2")
    page.get_by_label("“0”").select_option("yes")
    expect(page.get_by_label("“2”")).to_have_value("no=2")
    page.get_by_role("button", name="Upload and evaluate").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    assert list(Pair.objects.order_by("position").values_list("label", flat=True)) == [True, False]


def test_a_role_moves_and_chosen_meanings_outlast_a_question(page_for, researcher, study):
    page = page_for(researcher)
    page.goto(f"/studies/{study.pk}/import/")
    choose_file(page, "word,LLR,PMI\nzyzzyva,1,7\ndenied,9,2\nbanned,5,8")
    page.get_by_label("LLR").select_option("score")
    expect(page.locator("#preview")).to_contain_text("Ordered by “LLR”")
    page.get_by_label("PMI").select_option("score")
    expect(page.locator("#preview")).to_contain_text("Ordered by “PMI”")

    page.goto(f"/studies/{study.pk}/import/labels/")
    choose_file(page, "word,Ana\ndenied,maybe\nbanned,DE")
    page.get_by_label("“maybe”").select_option("Hard")
    expect(page.get_by_role("button", name="Import 2 labels")).to_be_enabled()
    page.get_by_label("Ana").select_option("ignored")
    expect(page.get_by_label("“maybe”")).to_have_count(0)
    page.get_by_label("Ana").select_option("label")
    expect(page.get_by_label("“maybe”")).to_have_value("Hard=maybe")
