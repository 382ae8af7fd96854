import os
import socket
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from celery import signals
from django.conf import settings
from django.core.management import BaseCommand

from delearn_site.celery import app


def exit_when_input_closes() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Celery sets up logging of its own unless something listens here."""


class Command(BaseCommand):
    help = "Run a Celery worker. Any number may share one database, broker and data folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # `start` holds the other end of standard input, so its worker ends even if it is killed outright.
        parser.add_argument("--attached", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, attached: bool, **options: Any) -> None:
        if attached:
            threading.Thread(target=exit_when_input_closes, daemon=True).start()
        # Threads, because the heavy work releases the GIL and Celery cannot fork on every system.
        worker = app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            pool="threads",
            concurrency=settings.WORKER_THREADS,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        sys.exit(worker.exitcode)
