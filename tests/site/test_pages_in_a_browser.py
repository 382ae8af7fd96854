import re

from playwright.sync_api import expect

from delearn_base.accounts import services
from delearn_base.accounts.models import User
from entail.models import Entry
from tests.browser.conftest import browser, new_page, page_for  # noqa: F401
from tests.support.stored import PAIRS


def test_the_api_page_takes_a_token_sends_lists_and_shows_the_answer(admin, page_for):  # noqa: F811
    page = page_for(admin, color_scheme="dark")
    page.goto("/api/docs/")
    page.get_by_role("button", name="Authorize").click()
    bearer = page.locator(".auth-container", has_text="Bearer")
    bearer.locator("input").fill(token := services.create_token(admin, "trial")[1])
    bearer.locator(".authorize").click()
    page.locator(".close-modal").click()

    page.click("#operations-tag-evaluations")
    operation = page.locator("#operations-evaluations-evaluations_create")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    upload = {"name": "pairs.tsv", "mimeType": "text/plain", "buffer": PAIRS.encode()}
    operation.locator("[type=file]").set_input_files(upload)
    systems = operation.locator("[data-property-name=systems]")
    for number, system in enumerate(["ment", "monotone"]):
        systems.locator(".json-schema-form-item-add").click()
        systems.locator("input[type=text]").nth(number).fill(system)
        systems.locator("input[type=text]").nth(number).blur()
    with page.expect_response("**/api/evaluations/") as sent:
        operation.get_by_role("button", name="Execute").click()
    assert sent.value.status == 201, sent.value.text()
    assert sent.value.request.headers["authorization"] == f"Bearer {token}"
    assert set(Entry.objects.values_list("system", flat=True)) == {"ment", "monotone"}

    filled = re.findall(r"-F '(\w+)=[^']", operation.locator(".curl").inner_text())
    assert set(filled) - {"preview"} == {"file", "systems"}

    answer = operation.locator(".live-responses-table pre").first
    expect(answer).to_contain_text("monotone")
    code = answer.locator("code")
    expect(code).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_people_saves_several_rows(admin, researcher, outsider, page_for):  # noqa: F811
    page = page_for(admin)
    page.goto("/people/")
    page.get_by_label("Role of outsider").select_option("admin")
    page.get_by_label("researcher is active").uncheck()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved outsider, researcher.")
    assert User.objects.get(username="outsider").is_admin
    page.get_by_role("button", name="Password link", disabled=False).click()
    expect(page.locator("h1")).to_have_text("Send this link to outsider")
