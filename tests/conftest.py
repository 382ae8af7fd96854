import os
import subprocess

import pytest

from delearn_base.accounts.services import add_staff
from runs import jobs
from tests.support.lab import DELEARN, Lab, wait_until
from tests.support.making import make_corpus, make_run, make_study, unlabelled


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return forbid_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return forbid_skips((yield))


def forbid_skips(report):
    if report.skipped and os.environ.get("DELEARN_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipping is not allowed here: {report.longrepr}"
    return report


@pytest.fixture
def admin(db):
    return add_staff(None, "admin", "admin")


@pytest.fixture
def researcher(db):
    return add_staff(None, "researcher", "researcher")


@pytest.fixture
def outsider(db):
    """A researcher who is a member of no study."""
    return add_staff(None, "outsider", "researcher")


@pytest.fixture
def corpus(admin):
    return make_corpus(admin)


@pytest.fixture
def run(admin, corpus):
    return make_run(admin, corpus)


@pytest.fixture
def study(researcher, run):
    """Open for labelling, with three annotators who have not started."""
    return make_study(researcher, run)


@pytest.fixture
def annotator(study):
    """One of them, with every word drawn as a card."""
    unlabelled(first := study.annotators.first())
    return first


@pytest.fixture
def worker(transactional_db, settings):
    """A real Celery worker on the test database."""
    environment = dict(os.environ)
    if url := environment["DATABASE_URL"]:
        environment["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{settings.DATABASES['default']['NAME']}"
    assert jobs.broker_is_up()
    with subprocess.Popen(
        [*DELEARN, "worker", "--attached"], env=environment, stdin=subprocess.PIPE
    ) as process:
        wait_until(jobs.live_workers)
        yield process


@pytest.fixture
def lab(tmp_path):
    """An empty lab, to be started as its own server."""
    with Lab(tmp_path / "lab") as empty:
        yield empty
