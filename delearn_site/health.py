"""Whether the lab works. A frozen database or broker accepts a question and never answers it."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from django.db import DatabaseError, connections

from runs import jobs

PATIENCE_SECONDS = 3


def health_report() -> dict[str, bool | int]:
    """Whatever does not answer in time counts as down."""
    found: dict[str, bool | int] = {"database": False, "broker": False, "workers": 0}

    def ask_database() -> None:
        with suppress(DatabaseError):
            found.update(database=True, workers=jobs.live_workers())
        connections.close_all()

    def ask_broker() -> None:
        found.update(broker=jobs.broker_is_up())

    run_briefly(ask_database, ask_broker)
    return dict(found)


def run_briefly(*probes: Callable[[], None]) -> None:
    threads = [Thread(target=probe, daemon=True) for probe in probes]
    deadline = time.monotonic() + PATIENCE_SECONDS
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(deadline - time.monotonic())
