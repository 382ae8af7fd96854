"""Getting a data folder ready, and keeping a worker beside the web server."""

import logging
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from delearn.errors import InputError
from runs import jobs

log = logging.getLogger(__name__)

DEFAULT_PORT = 8000
TOO_NEW = "this lab comes from a newer version of delearn; upgrade, and try again"


def applied_migrations() -> list[tuple[str, str]]:
    try:
        return sorted(MigrationRecorder(connection).applied_migrations())
    except DatabaseError as error:
        raise InputError(f"cannot open the database: {str(error).splitlines()[0]}") from error


def refuse_newer(migrations: list[tuple[str, str]]) -> None:
    """Older code would misread, and might damage, what a later version has stored."""
    loader = MigrationLoader(None)
    squashed = {key for migration in loader.replacements.values() for key in migration.replaces}
    if set(migrations) - set(loader.disk_migrations) - squashed:
        raise InputError(TOO_NEW)


def in_turn(task: str) -> FileLock:
    """For what collides when several processes of one lab do it at once."""
    return FileLock(settings.DATA_DIR / f"{task}.lock", mode=0o600)


def prepare() -> None:
    with in_turn("prepare"):
        refuse_newer(applied_migrations())
        call_command("migrate", verbosity=0)
        if not jobs.broker_is_up():  # asking makes the embedded broker's tables
            log.warning("the broker does not answer; runs will wait until it does")


def keep_uploads_in_data_folder() -> None:
    """The system's temporary folder is often too small for a corpus, or held in memory."""
    folder = settings.DATA_DIR / "tmp"
    folder.mkdir(exist_ok=True)
    tempfile.tempdir = str(folder)
    for upload in folder.glob("*.upload*"):
        with suppress(OSError):
            if upload.stat().st_mtime < time.time() - 3600:  # a server was killed while it received this
                upload.unlink()


@contextmanager
def attached_worker(verbose: bool) -> Iterator[None]:
    """Run a worker, and start it again whenever it dies, until the block ends."""
    stopping = threading.Event()

    def supervise() -> None:
        command = [sys.executable, "-P", "-m", "delearn_site", "worker", "--attached", f"-v{verbose:d}"]
        while not stopping.is_set():
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=sys.stderr, start_new_session=True
            ) as worker:
                while not stopping.wait(1) and worker.poll() is None:
                    pass
                try:
                    worker.communicate(timeout=5)  # closes its input, at which it stops
                except subprocess.TimeoutExpired:
                    worker.kill()
            if not stopping.is_set():
                log.warning("the worker stopped with status %s; starting another", worker.returncode)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
