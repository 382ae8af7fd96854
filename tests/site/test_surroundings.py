"""What delearn assumes of the system, the database and the broker."""

import os
import resource
import select
import socket
import sqlite3
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from celery import Celery

from delearn.paths import private_data_dir
from delearn_base import uploads
from delearn_base.celery import configuration
from tests.support import trials
from tests.support.lab import POSTGRES, Lab, free_port, on_postgres, self_signed, wait_until
from tests.support.text import corpus_text

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="DELEARN_TEST_POSTGRES_URL is not set")


def connection_as_configured():
    app = Celery(set_as_current=False)
    app.conf.update(configuration())
    return app.connection_for_write()


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    """Started twice at once, in an oddly named folder that anyone may read, with macOS's 256 open files."""
    with Lab(tmp_path_factory.mktemp("lab") / "100%41; why? #1 [a]", DELEARN_MAX_UPLOAD_MB="8") as lab:
        lab.data.mkdir()
        lab.data.chmod(0o755)
        umask = os.umask(0o022)
        lab.twin = lab.spawn("start", "--no-browser", "--no-worker", "--port", str(free_port()))
        server = psutil.Process(lab.start().pid)
        os.umask(umask)
        wait_until(lambda: len(lab.links()) == 2 or lab.twin.poll() is not None)
        [lab.attached] = wait_until(server.children)
        for process in server, lab.attached:
            process.rlimit(resource.RLIMIT_NOFILE, (256, 256))
        lab.admin = lab.create_admin(lab.site + urlsplit(lab.links()[-1][1]).path)
        yield lab


def test_two_first_starts_at_once_make_one_lab(cramped):
    assert cramped.twin.poll() is None and "Traceback" not in cramped.log.read_text()
    assert cramped.rows("SELECT username FROM accounts_user") == [("admin",)]


def test_the_lab_works_in_its_folder_and_keeps_it_private(cramped):
    trials.done(cramped.admin, trials.upload(cramped.admin, corpus_text(50)), 120)
    assert not [path for path in [cramped.data, *cramped.data.rglob("*")] if path.stat().st_mode & 0o077]
    assert cramped.environment["DELEARN_BROKER_URL"] or (cramped.data / "broker.sqlite3").exists()


def test_a_thousand_files_are_uploaded(cramped):
    texts = [f"Nobody in house {number} has any bread.\n".encode() + b" " * 3000 for number in range(1000)]
    corpus = trials.upload(cramped.admin, *texts)
    assert cramped.admin.api("GET", corpus)["size"] == sum(map(len, texts))
    assert not list(cramped.data.glob("tmp/*.upload"))


def test_the_embedded_broker_deletes_what_it_has_delivered(settings):
    settings.BROKER_URL = ""
    with connection_as_configured() as connection, connection.SimpleQueue("trial") as queue:
        for number in range(3):
            queue.put(number)
            queue.get(timeout=30).ack()
    with closing(sqlite3.connect(settings.DATA_DIR / "broker.sqlite3")) as broker:
        assert broker.execute("SELECT count(*) FROM kombu_message WHERE NOT visible").fetchone() == (1,)


def test_an_upload_on_disk_reads_as_any_file_does():
    handler, text = uploads.UploadHandler(), corpus_text().encode()
    handler.new_file("file", "a.txt", "text/plain", None)
    for part in text[:10], text[10:]:
        handler.receive_data_chunk(part, 0)
    with handler.file_complete(len(text)) as upload:
        assert upload.read(5) + upload.read() == b"".join(upload.chunks()) == text
        assert upload.seek(-3, os.SEEK_END) == len(text) - 3 and upload.read() == text[-3:]
    assert not Path(upload.temporary_file_path()).exists()


def test_a_sender_that_finishes_its_upload_first_still_hears_the_refusal(cramped):
    with closing(HTTPConnection("127.0.0.1", cramped.port)) as sender:
        sender.request("POST", "/api/corpora/", bytes(40 * 2**20))
        assert sender.getresponse().status == 413


def test_the_worker_waits_on_its_pipe_away_from_standard_input(cramped):
    wait_until(lambda: cramped.visitor().get("/healthz").ok)
    assert Path(f"/proc/{cramped.attached.pid}/fd/0").readlink() == Path(os.devnull)


@pytest.mark.parametrize(("before", "after"), [(0o755, 0o700), (0o1777, 0o1777)])
def test_what_an_earlier_version_left_readable_is_closed(tmp_path, monkeypatch, before, after):
    monkeypatch.setenv("DELEARN_DATA_DIR", str(tmp_path))
    (database := tmp_path / "delearn.sqlite3").touch()
    database.chmod(0o644)
    tmp_path.chmod(before)
    assert private_data_dir().stat().st_mode & 0o7777 == after and database.stat().st_mode & 0o777 == 0o600


@contextmanager
def freezable(url):
    """A relay to the database, and an event without which it accepts connections but passes nothing on."""
    real, flowing = urlsplit(url), threading.Event()
    flowing.set()

    def relay(client):
        with (
            suppress(OSError),
            client,
            socket.create_connection((real.hostname, real.port or 5432)) as server,
        ):
            while data := (source := select.select([client, server], [], [])[0][0]).recv(2**16):
                flowing.wait()
                (server if source is client else client).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=[listener.accept()[0]], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        netloc = f"{real.netloc.rpartition('@')[0]}@127.0.0.1:{listener.getsockname()[1]}"
        yield real._replace(netloc=netloc).geturl(), flowing


@needs_postgres
def test_health_is_reported_while_a_frozen_database_holds_every_page(tmp_path):
    with (
        Lab(tmp_path, postgres=POSTGRES) as lab,
        freezable(lab.environment["DATABASE_URL"]) as (url, flowing),
    ):
        lab.environment["DATABASE_URL"] = url
        lab.start("--no-worker")
        with ThreadPoolExecutor(12) as visitors:
            flowing.clear()
            for _ in range(12):
                visitors.submit(lab.visitor().get, "/join/a-link/")
            try:
                answer = lab.visitor().get("/healthz", timeout=9)
            finally:
                flowing.set()
        assert answer.status_code == 503 and answer.json() == {
            "database": False,
            "broker": True,
            "workers": 0,
        }
        assert lab.visitor().get("/healthz").json()["database"]


@needs_postgres
def test_a_database_of_another_owner_is_named(tmp_path):
    with Lab(tmp_path, postgres=POSTGRES) as lab:
        on_postgres(lab.environment["DATABASE_URL"], "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        lab.environment["PGOPTIONS"] = "-c role=pg_monitor"
        [line] = lab.command("adduser", "someone").stderr.splitlines()
    assert "permission denied" in line and "must own the database" in line


@pytest.mark.parametrize("scheme", ["rediss", "amqps"])
@pytest.mark.parametrize(
    ("is_trusted", "name", "is_accepted"),
    [(True, "IP:127.0.0.1", True), (False, "IP:127.0.0.1", False), (True, "DNS:other.example.org", False)],
)
def test_a_brokers_certificate_is_verified(
    tmp_path, settings, monkeypatch, scheme, is_trusted, name, is_accepted
):
    context, certificate = self_signed(tmp_path, name)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", certificate)

    def is_spoken_to():
        with (
            suppress(ssl.SSLError, ConnectionError),
            context.wrap_socket(listener.accept()[0], True) as client,
        ):
            return bool(client.recv(1))
        return False

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as broker:
        listener.settimeout(30)
        settings.BROKER_URL = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/"
        spoken = broker.submit(is_spoken_to)
        spoken.add_done_callback(lambda _: listener.close())
        with pytest.raises(Exception) as failure:  # this broker hangs up after the first byte
            connection_as_configured().ensure_connection(max_retries=0)
    assert spoken.result() == is_accepted
    assert ("certificate verify failed" in str(failure.value)) != is_accepted
