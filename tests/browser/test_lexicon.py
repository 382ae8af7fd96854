from playwright.sync_api import expect

from annotate.services import lexicons, studies
from tests.support.making import label_all


def test_a_lexicon_is_completed_merged_and_corrected_in_the_browser(page_for, researcher, study, annotator):
    label_all(annotator)
    studies.close(researcher, study)
    first = f"/lexicons/{lexicons.from_study(researcher, study).pk}/"
    page = page_for(researcher)
    page.goto(first)
    page.get_by_role("button", name="Include them").click()
    expect(page.get_by_role("link", name="without", exact=True)).to_be_visible()
    for word in ("denied", "refused"):
        page.get_by_label(f"Tick {word}").check()
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_text("Joined by “refused”")).to_be_visible()

    stale = page.context.new_page()
    stale.goto(page.url)
    for tab, marker in ((page, "that"), (stale, "of")):
        tab.get_by_label("Marker", exact=True).fill(marker)
        tab.get_by_role("button", name="Save as a new version").click()
        expect(tab.locator(".notice").first).to_contain_text(
            "version 4" if tab is page else "Nothing was saved"
        )
        expect(tab.get_by_label("Marker", exact=True)).to_have_value(marker)

    page.goto(first)
    expect(page.get_by_role("link", name="Go to version 4")).to_be_visible()
    expect(page.get_by_role("link", name="refused", exact=True)).to_be_visible()
