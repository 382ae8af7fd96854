import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.making import client_for

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh profiles. A script error or a breach of the CSP on any of them fails the test."""
    contexts, problems = [], []

    def open_page(**options):
        contexts.append(context := browser.new_context(**options))
        context.on("weberror", lambda event: problems.append(str(event.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and problems.append(line.text)
        )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def screen(page_for, annotator):
    page = page_for(annotator.user)
    page.goto("/")
    expect(page.locator("#saving")).to_have_text("All saved")
    return page


@pytest.fixture
def page_for(live_server, new_page):
    """A page signed in as a user, on which `goto` takes paths."""

    def signed_in(user, **options):
        page = new_page(base_url=live_server.url, **options)
        session = client_for(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        return page

    return signed_in
