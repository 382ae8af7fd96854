"""Using the labelling screen as a person does."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SHOWN = "item__frame__citation"
KEPT = "async (address) => Boolean(await caches.match(address, { ignoreVary: true }))"


def read(page):
    """The word on show, once there has been time to read it."""
    page.wait_for_function("() => !document.querySelector('[data-label][aria-disabled=true]')")
    return page.inner_text("#word")


def press(page, keys):
    """Press each key, and return the words on which they fell."""
    words = []
    for key in keys:
        words.append(read(page))
        page.keyboard.press(key)
    return words


def tap(page, label):
    read(page)
    page.locator(f"[data-label='{label}']").tap()


def stored(page, annotator):
    expect(page.locator("#saving")).to_have_text("All saved")
    return list(annotator.cards.exclude(label="").values_list(SHOWN, "label"))


def go_offline(page):
    """Once the service worker has its copies, of which that of My labels comes last."""
    while not page.evaluate(KEPT, "review/"):
        page.wait_for_timeout(50)
    page.context.set_offline(True)
