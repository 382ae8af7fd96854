"""Hard days in a real lab, for tests to try small and benchmarks to try large."""

import random
import sqlite3
import subprocess
import threading
import time
import uuid
from contextlib import closing, contextmanager, suppress

import redis
import requests

from tests.support.lab import Lab, free_port, wait_until

LABELS = ["DE", "not DE", "Hard"]
SMALL_RUN = {"method": "paper", "min_frequency": 2, "min_contexts": 1, "iterations": 2}


def upload(admin, *contents, name="news.txt", language="en"):
    """The API path of a new corpus, which may not be indexed yet."""
    files = [("files", (name, content)) for content in contents]
    return f"corpora/{admin.api('POST', 'corpora/', data={'language': language}, files=files)['id']}/"


def id_in(path):
    return int(path.split("/")[1])


def launch(admin, corpus, **settings):
    return f"runs/{admin.api('POST', 'runs/', json={'corpus': id_in(corpus), **settings})['id']}/"


def done(admin, path, seconds=600):
    ended = admin.finished(path, seconds)
    assert ended["status"] == "done", ended
    return path


def rankings(admin, run):
    return admin.api("GET", f"{done(admin, run)}iterations/")["results"]


def open_study(admin, run, people, **settings):
    """The study's id, and its annotators' links."""
    settings = {"runs": [id_in(done(admin, run))], "name": "Trial", "practice": False} | settings
    study = admin.api("POST", "studies/", json=settings)["id"]
    invitations = [{"name": f"Speaker {number + 1}"} for number in range(people)]
    links = [admin.api("POST", f"studies/{study}/annotators/", json=each)["link"] for each in invitations]
    admin.api("POST", f"studies/{study}/open/")
    return study, links


class Labeller(threading.Thread):
    """Labels with no think time, then changes labels, until told to stop. It resends as the screen does."""

    def __init__(self, person, study, seed):
        super().__init__(daemon=True)
        self.person, self.path, self.chance = person, f"/api/labelling/{study}/", random.Random(seed)
        self.cards = person.get(self.path).json()["cards"]
        self.acknowledged, self.errors, self.waits, self.unanswered = [], [], [], 0
        self.stopping = threading.Event()

    def send(self, judgment):
        while True:
            try:
                return self.person.post(f"{self.path}labels/", json=judgment)
            except requests.RequestException:
                self.unanswered += 1
                time.sleep(0.1)

    def run(self):
        turn = 0
        while not self.stopping.is_set():
            card = self.cards[turn] if turn < len(self.cards) else self.chance.choice(self.cards)
            label, key, turn = self.chance.choice(LABELS), uuid.uuid4(), turn + 1
            after = self.cards[-1]["position"]
            response = self.send({"card": card["key"], "key": str(key), "label": label, "after": after})
            self.waits.append(response.elapsed.total_seconds())
            if response.ok:
                self.acknowledged.append((key, uuid.UUID(card["key"]), label))
                self.cards += response.json()["next"]
            else:
                self.errors.append(response.status_code)


@contextmanager
def labelling(lab, study, links):
    crowd = [Labeller(lab.visitor(link), study, seed) for seed, link in enumerate(links)]
    for each in crowd:
        each.start()
    try:
        wait_until(lambda: all(each.waits for each in crowd))
        yield crowd
    finally:
        for each in crowd:
            each.stopping.set()
        for each in crowd:
            each.join(120)


def stored_labels(lab):
    query = "SELECT j.key, c.key, j.label FROM annotate_judgment j JOIN annotate_card c ON c.id = j.card_id"
    rows = lab.rows(f"{query} ORDER BY j.id")
    return [(uuid.UUID(str(key)), uuid.UUID(str(card)), label) for key, card, label in rows]


def tally(lab, crowd):
    """How many labels were acknowledged, and the faults, each of which should be 0."""
    acknowledged, stored = [each for one in crowd for each in one.acknowledged], stored_labels(lab)
    newest = {card: label for _, card, label in acknowledged}
    shown = {uuid.UUID(str(key)): label for key, label in lab.rows("SELECT key, label FROM annotate_card")}
    return len(acknowledged), {
        "errors": sum(len(one.errors) for one in crowd),
        "lost": len(set(acknowledged) - set(stored)),
        "doubled": len(stored) - len(set(stored)),
        "unacknowledged": len(set(stored) - set(acknowledged)),
        "stale": sum(shown[card] != label for card, label in newest.items()),
    }


class CrashableLab(Lab):
    """A web server, a worker and, unless the stack is embedded, a Redis of its own. Each can be killed."""

    def __init__(self, folder, lease_seconds):
        super().__init__(folder, DELEARN_LEASE_SECONDS=str(lease_seconds))
        self.starters = {"web server": lambda: self.start("--no-worker"), "worker": self.worker}
        if self.environment["DELEARN_BROKER_URL"]:
            self.redis_port = free_port()
            self.environment["DELEARN_BROKER_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"
            self.starters = {"broker": self.start_redis} | self.starters

    def start_all(self):
        self.parts = {name: start() for name, start in self.starters.items()}

    def start_redis(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.redis_port), "--save", ""]
        self.processes.append(
            process := subprocess.Popen(
                ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
            )
        )

        def answers():
            with suppress(redis.ConnectionError):
                return redis.Redis("127.0.0.1", self.redis_port).ping()

        wait_until(answers)
        return process

    def kill(self, name):
        if name in self.parts:
            self.parts[name].kill()
            self.parts[name].wait()
        else:  # the embedded broker is no process, so the worst that it can do is to lose its messages
            with closing(sqlite3.connect(self.data / "broker.sqlite3", timeout=30)) as broker, broker:
                broker.execute("DELETE FROM kombu_message")

    def revive(self, name):
        if name in self.parts:
            self.parts[name] = self.starters[name]()
