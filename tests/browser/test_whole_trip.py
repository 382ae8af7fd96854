"""From raw text to a dashboard, through `delearn start` and nothing but the pages."""

import lzma
import re

from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from tests.support.lab import PASSWORD
from tests.support.making import true_label
from tests.support.screen import read
from tests.support.text import corpus_text

K = 20
KEYS = {"DE": "1", "not DE": "2", "Hard": "3"}


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def create_admin(page, link):
    page.goto(link)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    click(page, "Save and sign in")


def upload(page, name, content):
    page.get_by_label("Files", exact=True).set_input_files({"name": name, "mimeType": "", "buffer": content})
    page.get_by_label("Language").select_option("English")
    click(page, "Upload and index")


def run_and_read_ranking(page):
    expect(page.get_by_role("region", name="The seeds in this corpus")).to_contain_text("any")
    page.get_by_label("Method").select_option("paper")
    page.get_by_text("More settings").click()
    page.get_by_label("Iterations").fill("1")
    page.get_by_label("Fewest occurrences").fill("2")
    page.get_by_label("Fewest contexts").fill("1")
    click(page, "Launch")
    expect(page.locator("h1 .badge")).to_have_text("done")
    expect(page.get_by_role("heading", name="Ranking of iteration 1")).to_be_visible()
    return page.locator("tbody th a").all_inner_texts()


def open_study(page, names):
    click(page, "Make a study")
    page.get_by_label("Name").fill("Trip")
    page.get_by_label("Words from each ranking").fill(str(K))
    page.get_by_label("Start with a practice round").uncheck()
    click(page, "Create the draft")
    click(page, "Open for labelling")
    for name in names:
        page.get_by_label("Name").fill(name)
        click(page, "Make their link")
        expect(page.get_by_role("status")).to_contain_text(name)
        yield page.get_by_label("Invitation link").input_value()


def label_by_keyboard(page, link, label_of):
    page.goto(link)
    labels = {}
    expect(page.locator("#count")).to_contain_text("0 / ")
    for _ in range(int(page.inner_text("#count").removeprefix("0 / "))):
        read(page)
        word = page.locator("#sentences mark").first.inner_text().lower()
        labels[word] = label_of(word)
        page.keyboard.press(KEYS[labels[word]])
    click(page, "Hand in")
    expect(page.get_by_role("heading")).to_have_text("Handed in. Thank you!")
    return labels


def test_from_raw_text_to_precision_and_agreement(lab, new_page):
    lab.start()
    admin = new_page()
    create_admin(admin, lab.links()[0][1])
    upload(admin, "broken.txt.xz", lzma.compress(corpus_text().encode())[:500])
    expect(admin.get_by_role("alert")).to_contain_text(re.compile(r"was not added\..*broken\.txt\.xz"))
    click(admin, "Dismiss")
    expect(admin.get_by_text("No corpora yet")).to_be_visible()
    upload(admin, "news.txt.xz", lzma.compress(corpus_text().encode()))
    top = run_and_read_ranking(admin)[:K]

    first_link, second_link = open_study(admin, ["First", "Second"])
    doubts = {top[0]: "Hard", top[-1]: "Hard"}
    first = label_by_keyboard(new_page(), first_link, true_label)
    second = label_by_keyboard(new_page(), second_link, lambda word: doubts.get(word) or true_label(word))
    assert list(first) != list(second)

    confirmed = sum(first[word] == second[word] == "DE" for word in top)
    assert confirmed > 0
    click(admin, "Results")
    score = admin.locator(".scores li").first
    expect(score.locator(".tally")).to_contain_text(f"{confirmed} DE")
    expect(score.locator("strong")).to_have_text(
        re.compile(rf"{100 * confirmed // K}\D+{100 * (confirmed + 2) // K}%")
    )

    click(admin, "Agreement")
    kappa = cohen_kappa_score(list(first.values()), [second[word] for word in first])
    expect(admin.locator("#pairs")).to_contain_text(f"{kappa:.3f}")
    expect(admin.locator(".answer")).to_contain_text(f"{1 - len(doubts) / len(first):.0%}")
