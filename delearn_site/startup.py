"""Getting a data folder ready, and keeping a worker beside the web server."""

import logging
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection

from delearn.errors import InputError
from runs import jobs

log = logging.getLogger(__name__)

DEFAULT_PORT = 8000


def prepare() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise InputError(f"cannot open the database: {str(error).splitlines()[0]}") from error
    call_command("migrate", verbosity=0)
    # The embedded broker makes its tables on first use, and processes that do so at once collide.
    if not jobs.broker_is_up():
        log.warning("the broker does not answer; runs will wait until it does")


def keep_uploads_in_data_folder() -> None:
    """The system's temporary folder is often too small for a corpus, or held in memory."""
    folder = settings.DATA_DIR / "tmp"
    folder.mkdir(exist_ok=True)
    tempfile.tempdir = str(folder)


@contextmanager
def attached_worker() -> Iterator[None]:
    """Run a worker, and start it again whenever it dies, until the block ends."""
    stopping = threading.Event()

    def supervise() -> None:
        command = [sys.executable, "-P", "-m", "delearn_site", "worker", "--attached"]
        while not stopping.is_set():
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=sys.stderr, start_new_session=True
            ) as worker:
                while not stopping.wait(1) and worker.poll() is None:
                    pass
                worker.terminate()
                try:
                    worker.wait(3)
                except subprocess.TimeoutExpired:
                    worker.kill()  # its step resumes after the next start
            if not stopping.is_set():
                log.warning("the worker stopped with status %s; starting another", worker.returncode)

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
