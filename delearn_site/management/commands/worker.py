import logging
import os
import socket
import sys
import threading
import warnings
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management import BaseCommand

from delearn_base.celery import app
from runs import tasks


def stop_when_input_closes(name: str) -> None:
    # On Windows, loading SciPy inspects standard input, and hangs while a thread is reading that (numpy issue
    # 24290). So the pipe moves to a descriptor of its own.
    pipe = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def watch() -> None:
        os.read(pipe, 1)
        tasks.stop(name)

    threading.Thread(target=watch, daemon=True).start()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Celery sets up logging of its own unless something listens here."""


class Command(BaseCommand):
    help = "Run a Celery worker. Any number may share one database, broker and data folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # `start` holds the other end of standard input, so its worker ends even if it is killed outright.
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, attached: bool, verbosity: int, **options: Any) -> None:
        name = f"{os.getpid()}@{socket.gethostname()}"
        logging.getLogger("runs").setLevel(logging.INFO if verbosity else logging.WARNING)
        if attached:
            stop_when_input_closes(name)
        warnings.simplefilter("ignore", SecurityWarning)  # about running as root, and an option that we lack
        # Threads, because the heavy work releases the GIL and Celery cannot fork on every system.
        worker = app.Worker(
            hostname=name,
            pool="threads",
            concurrency=settings.WORKER_THREADS,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        sys.exit(worker.exitcode)
