from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotate.services import lexicons, studies
from tests.support.making import label_all, true_label


def choose_file(page, name, content):
    page.get_by_label("File").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_the_dashboards_fit_a_dark_phone_and_pass_axe(page_for, researcher, study):
    for at, person in enumerate(study.annotators.all()):
        label_all(person, lambda word, at=at: "Hard" if at and word < "c" else true_label(word))
    studies.close(researcher, study)
    lexicon = lexicons.from_study(researcher, study)
    page = page_for(researcher, viewport={"width": 360, "height": 740}, color_scheme="dark")
    tabs = [f"/studies/{study.pk}/{tab}/" for tab in ("results", "compare", "agreement", "report")]
    figures = []
    for path in [*tabs, f"/lexicons/{lexicon.pk}/"]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        figures += page.locator(".exhibit img").evaluate_all(
            "(images) => images.map((each) => each.naturalWidth > 0 && each.currentSrc.includes('/dark/'))"
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert Axe().run(page).response["violations"] == []
    assert figures == [True] * 5


def test_labels_are_previewed_imported_and_viewed_by_annotator(page_for, researcher, study):
    page = page_for(researcher)
    page.goto(f"/studies/{study.pk}/import/labels/")
    choose_file(page, "wrong.csv", b"word;Ana\ndenied;perhaps")
    expect(page.get_by_role("alert")).to_contain_text("line 2: “perhaps” is not a label")
    choose_file(page, "right.csv", b"word;Ana;Dan\ndenied;yes;yes\nbanned;yes;no")
    page.get_by_role("button", name="Import 4 labels").click()
    expect(page.locator(".answer")).to_contain_text("1 confirmed operator in")

    page.get_by_role("combobox", name="Labels").select_option(label="A4 alone (Ana)")
    page.get_by_role("button", name="Show").first.click()
    expect(page.locator(".answer")).to_contain_text("2 confirmed operators")
    with page.expect_download() as saving:
        page.locator("#precision").get_by_role("link", name="CSV").click()
    assert "as listed,12,2," in saving.value.path().read_text()
