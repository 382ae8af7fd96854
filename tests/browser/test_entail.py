from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from entail.models import Evaluation
from entail.views.pair import EXAMPLES
from runs import steps
from tests.browser.test_accessibility import LOOKS, faults
from tests.entail.sets import evaluated, tsv

# For each line: whether both of its ends touch their words, and how many words it runs through.
LINES = """() => [...document.querySelectorAll("#diagram path")].map((line) => {
  const frame = line.ownerSVGElement.getBoundingClientRect();
  const stride = line.getTotalLength() / 20;
  const points = Array.from({ length: 21 }, (_, at) => line.getPointAtLength(at * stride));
  const near = ({ x, y }, word, reach) => {
    const box = word.parentElement.getBoundingClientRect();
    return Math.abs(x + frame.x - box.x - box.width / 2) < box.width / 2 + reach
      && Math.abs(y + frame.y - box.y - box.height / 2) < box.height / 2 + reach;
  };
  const [from, to] = line.dataset.words.split(" ").map((key) => document.getElementById(key));
  const words = [...document.querySelectorAll("#diagram .token")];
  const crossed = words.filter((word) => points.some((point) => near(point, word, -1)));
  return [near(points[0], from, 10) && near(points[20], to, 10), crossed.length];
})"""


def address(title):
    return "/entail/?" + urlencode(dict(zip(("text", "hypothesis"), EXAMPLES[title], strict=True)))


def test_typing_a_pair_swapping_it_and_pointing_at_a_step(page_for, researcher):
    page = page_for(researcher)
    page.goto("/entail/")
    page.get_by_label("Text", exact=True).fill("He doubts that she has a dog.")
    page.get_by_label("Hypothesis").fill("He doubts that she has a poodle.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Yes: it follows")).to_be_in_viewport()
    page.get_by_role("button", name="Swap").click()
    expect(page.get_by_role("heading", name="No: it does not follow")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_text("not safe", exact=True).hover()
    expect(page.locator(".token.lit")).to_have_text(["poodle", "dog"])


def test_lines_join_their_words_and_cross_none_at_any_width(page_for, researcher):
    page = page_for(researcher)
    for title in ("Who did it?", "A news story"):
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(address(title))
            lines = page.evaluate(LINES)
            assert len(lines) >= 3 and all(line == [True, 0] for line in lines), (title, width)


def test_an_upload_shows_its_progress_and_then_its_tables(page_for, researcher):
    page = page_for(researcher)
    page.goto("/entail/evaluations/")
    page.get_by_label("File").set_input_files(
        {"name": "set.tsv", "mimeType": "text/plain", "buffer": tsv().read()}
    )
    page.get_by_role("button", name="Upload and evaluate").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    steps.see_through(Evaluation.objects.get().job)
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("75.0%")


@pytest.mark.parametrize("look", LOOKS)
def test_pages_are_accessible(page_for, researcher, look):
    home = f"/entail/evaluations/{evaluated(researcher, lexicons=['default', 'none']).pk}/"
    paths = [address("Two negatives"), "/entail/evaluations/", home, f"{home}pairs/?show=all"]
    assert faults(page_for(researcher, **look), paths) == []
