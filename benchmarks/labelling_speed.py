"""Time labelling in delearn and in other annotation tools, with one harness, in one sitting.

    python -m benchmarks.labelling_speed HARNESS.py [PEER...]

The harness starts the peers and drives every product alike: 500 items, no think time, a new connection a
request. delearn runs as `delearn start` leaves it: SQLite, with every label synced to disk.
"""

import json
import runpy
import sys
import tempfile
import uuid
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.lab import Lab

SECONDS = 8
# From the key event to the end of the first frame that is drawn after it.
PAINT_TIMER = """() => {
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) => {
    const handled = performance.now() - timeStamp;
    requestAnimationFrame(() => setTimeout(() => delays.push([handled, performance.now() - timeStamp])));
  });
}"""


class Delearn:
    """delearn, as the harness expects a product to be."""

    def __init__(self, lab, harness):
        self.base, self.client, self.links = lab.site, harness["Client"], {}
        admin = lab.create_admin()
        lines = [
            f"{item['text'].split()[0]} vreo explicație, a spus Guvernul în ziua {day} a protestului."
            for item in harness["ITEMS"]
            for day in range(9)
        ]
        corpus = admin.api("POST", "corpora/", data={"language": "ro"}, files={"files": "\n".join(lines)})
        admin.finished(f"corpora/{corpus['id']}/")
        settings = {"method": "paper", "iterations": 0, "min_frequency": 1, "min_contexts": 1}
        run = admin.api("POST", "runs/", json={"corpus": corpus["id"], **settings})
        admin.finished(f"runs/{run['id']}/")
        protocol = {"top_k": len(harness["ITEMS"]), "distractor_share": 0, "practice": False}
        self.study = admin.api("POST", "studies/", json={"name": "Speed", "runs": [run["id"]], **protocol})[
            "id"
        ]
        for name in harness["USERS"]:
            invited = admin.api("POST", f"studies/{self.study}/annotators/", json={"name": name})
            self.links[name] = invited["link"].removeprefix(self.base)
        admin.api("POST", f"studies/{self.study}/open/")

    def login(self, name):
        client = self.client(self.base)
        client.call("GET", self.links[name])
        return client

    def first(self, client):
        client.cards = client.call("GET", f"/api/labelling/{self.study}/").json()["cards"]
        client.cards = [card for card in client.cards if not card["label"]]
        client.item = client.cards[0]["key"]

    def cycle(self, client, label):
        held = client.cards[-1]["position"]
        judgment = {"card": client.item, "key": uuid.uuid4().hex, "label": label, "seconds": 1, "after": held}
        receipt = client.call("POST", f"/api/labelling/{self.study}/labels/", json=judgment).json()
        client.saved, client.cards = receipt["saved"], client.cards[1:] + receipt["next"]
        client.item = client.cards[0]["key"]

    def page_url(self):
        return f"{self.base}/label/{self.study}/"

    def page_label(self, page):
        page.keyboard.press("1")


def time_keys(product, harness):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=harness["CHROMIUM"])
        page, _ = harness["open_page"](browser, product, "eyes")
        page.goto(product.page_url())
        page.evaluate(PAINT_TIMER)
        for _ in range(40):
            page.wait_for_timeout(400)  # a quicker answer is taken for a double tap
            product.page_label(page)
        shown, painted = zip(*page.evaluate("delays"), strict=True)
    return {"key_to_word_in_page_ms": median(shown), "key_to_frame_drawn_ms": median(painted)}


def measure(harness):
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        server = lab.start()
        product, users = Delearn(lab, harness), harness["USERS"]
        harness["load"](product, server.pid, ["eyes"], SECONDS, 3)
        return {
            "idle_pss_MB": round(sum(p.memory_full_info().pss for p in harness["tree"](server.pid)) / 1e6),
            "single": [harness["load"](product, server.pid, [user], SECONDS, 100) for user in users[:3]],
            "ten": harness["load"](product, server.pid, users[3:13], SECONDS, 400),
            "browser": harness["browse"]("delearn", product) | time_keys(product, harness),
        }


def main(harness_path, *peers):
    harness = runpy.run_path(harness_path)
    for peer in peers:
        harness["run"](peer, SECONDS, True)
    print("delearn", json.dumps(measure(harness)))


if __name__ == "__main__":
    main(*sys.argv[1:])
