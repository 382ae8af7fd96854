"""Small versions of benchmarks/crashes.py and benchmarks/load.py, in one lab."""

import signal

import pytest

from tests.support import trials
from tests.support.lab import wait_until
from tests.support.text import corpus_text

TEXTS = [corpus_text(2000, seed) for seed in range(4)]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with trials.CrashableLab(tmp_path_factory.mktemp("lab"), lease_seconds=3) as lab:
        lab.start_all()
        lab.admin = lab.create_admin()
        lab.corpus = trials.done(lab.admin, trials.upload(lab.admin, *TEXTS))
        lab.run = trials.launch(lab.admin, lab.corpus, **trials.SMALL_RUN)
        lab.expected, lab.crowd = trials.rankings(lab.admin, lab.run), []
        yield lab


def ranks_as_usual(lab, corpus):
    run = trials.launch(lab.admin, trials.done(lab.admin, corpus), **trials.SMALL_RUN)
    return trials.rankings(lab.admin, run) == lab.expected


def assert_every_label_stored_once(lab, crowd):
    lab.crowd += crowd
    count, faults = trials.tally(lab, lab.crowd)
    assert count >= len(crowd) and not any(faults.values()), faults


def freeze_in_mid_step(lab, worker):
    """Upload a corpus, and stop the worker, as if in time, while it holds a step."""
    corpus = trials.upload(lab.admin, *TEXTS)
    while True:
        worker.send_signal(signal.SIGSTOP)
        if lab.rows("SELECT id FROM runs_step WHERE lease IS NOT NULL"):
            return corpus
        worker.send_signal(signal.SIGCONT)
        if lab.admin.api("GET", corpus)["status"] == "done":
            corpus = trials.upload(lab.admin, *TEXTS)


def test_ten_annotators_label_during_indexing_and_a_run(lab):
    with trials.labelling(lab, *trials.open_study(lab.admin, lab.run, 10)) as crowd:
        assert ranks_as_usual(lab, trials.upload(lab.admin, *TEXTS))
    assert_every_label_stored_once(lab, crowd)
    assert not any(each.unanswered for each in crowd)


def test_a_killed_web_server_loses_no_acknowledged_label(lab):
    with trials.labelling(lab, *trials.open_study(lab.admin, lab.run, 3)) as crowd:
        lab.kill("web server")
        lab.revive("web server")
    assert all(each.unanswered for each in crowd)
    assert_every_label_stored_once(lab, crowd)


def test_work_resumes_after_the_worker_and_the_broker_are_killed(lab):
    corpus = freeze_in_mid_step(lab, lab.parts["worker"])
    for part in "worker", "broker":
        lab.kill(part)
    for part in "broker", "worker":
        lab.revive(part)
    assert ranks_as_usual(lab, corpus)
    assert "attempt 2: done" in lab.log.read_text()
    assert not list(lab.data.glob("corpora/*/work"))


def test_a_run_launched_as_the_broker_dies_still_ends(lab):
    lab.kill("broker")
    run = trials.launch(lab.admin, lab.corpus, **trials.SMALL_RUN)
    lab.revive("broker")
    assert trials.rankings(lab.admin, run) == lab.expected


def test_a_stopped_worker_hands_its_steps_back_and_the_page_says_what_to_do(lab):
    worker = lab.parts["worker"]
    corpus = freeze_in_mid_step(lab, worker)
    worker.terminate()
    worker.send_signal(signal.SIGCONT)
    assert worker.wait(30) == 0
    run = trials.launch(lab.admin, lab.corpus, **trials.SMALL_RUN)
    wait_until(lambda: "<code>delearn worker</code>" in lab.admin.get(f"/{run}").text, 20)
    assert lab.admin.get("/healthz").json() == {"database": True, "broker": True, "workers": 0}

    lab.revive("worker")
    assert trials.rankings(lab.admin, run) == lab.expected and ranks_as_usual(lab, corpus)
    assert lab.admin.get("/healthz").status_code == 200
