"""A real `delearn start`, in processes of its own, for tests and benchmarks to use as a person would."""

import os
import re
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
import time
import uuid
from contextlib import closing, suppress

import psycopg2
import requests

PASSWORD = "a long walk by the river"
DELEARN = [sys.executable, "-m", "delearn_site"]
POSTGRES = os.environ.get("DELEARN_TEST_POSTGRES_URL") or os.environ.get("DELEARN_TEST_DATABASE_URL")


def wait_until(probe, seconds=120):
    """The first true value of `probe()`."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"gave up waiting after {seconds} s"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def self_signed(folder, name="IP:127.0.0.1"):
    """A server's TLS context, and the file of its certificate."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName={name}"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, str(certificate)


class Person(requests.Session):
    """An HTTP session that takes paths and sends the CSRF token."""

    def __init__(self, site, certificate=True):
        super().__init__()
        self.site, self.trust_env, self.verify = site, False, certificate
        self.headers["Origin"] = site

    def request(self, method, url, **options):
        self.headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        options.setdefault("timeout", 120)
        return super().request(method, url if url.startswith("http") else self.site + url, **options)

    def api(self, method, path, **options):
        response = self.request(method, f"/api/{path}", **options)
        assert response.ok, f"{method} {path}: {response.status_code} {response.text[:300]}"
        return response.json() if response.content else None

    def finished(self, path, seconds=120):
        """The corpus, run or evaluation at this API path, once its job has ended."""

        def ended():
            found = self.api("GET", path)
            return found["status"] not in ("waiting", "running") and found

        return wait_until(ended, seconds)


def on_postgres(url, statement):
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


class Lab:
    """On the stack under test. `postgres` names another server to make its database on, or "" for SQLite."""

    def __init__(self, folder, postgres=None, **environment):
        self.folder, self.port, self.processes = folder, free_port(), []
        self.site = f"http://127.0.0.1:{self.port}"
        self.certificate = True  # or the file of the one to trust, for a site behind TLS
        self.output, self.log, self.data = folder / "output.txt", folder / "log.txt", folder / "data"
        self.postgres = os.environ.get("DELEARN_TEST_DATABASE_URL") if postgres is None else postgres
        self.database = f"lab_{uuid.uuid4().hex}"
        stack = {
            "DATABASE_URL": f"{self.postgres.rpartition('/')[0]}/{self.database}" if self.postgres else "",
            "DELEARN_BROKER_URL": os.environ.get("DELEARN_TEST_BROKER_URL", ""),  # each lab has its own queue
            "DELEARN_DATA_DIR": str(self.data),
            "DELEARN_PUBLIC_URL": "",
        }
        self.environment = os.environ | stack | environment
        if self.postgres:
            on_postgres(self.postgres, f"CREATE DATABASE {self.database}")
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.send_signal(signal.SIGTERM)
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
        if self.postgres:
            on_postgres(self.postgres, f"DROP DATABASE {self.database} WITH (FORCE)")

    def command(self, *arguments):
        return subprocess.run(
            [*DELEARN, *map(str, arguments)], env=self.environment, capture_output=True, text=True
        )

    def spawn(self, *arguments, **environment):
        with self.output.open("a") as output, self.log.open("a") as log:
            process = subprocess.Popen(
                [*DELEARN, *arguments], env=self.environment | environment, stdout=output, stderr=log
            )
        self.processes.append(process)
        return process

    def start(self, *options):
        """Start the server, and return its process once it answers."""
        self.output.write_text("")
        process = self.spawn("start", "--no-browser", "--port", str(self.port), *options)

        def answers():
            assert process.poll() is None, self.log.read_text()
            with suppress(requests.ConnectionError):
                return Person(self.site).get("/static/icon.svg").ok

        wait_until(answers)
        return process

    def worker(self, **environment):
        """Start one more worker, and return its process once it is ready."""
        process = self.spawn("worker", **environment)
        wait_until(lambda: re.search(f"worker {process.pid}@.* is ready", self.log.read_text()))
        return process

    def rows(self, query):
        """What the database really holds."""
        url = self.environment["DATABASE_URL"]
        with closing(
            psycopg2.connect(url) if url else sqlite3.connect(self.data / "delearn.sqlite3")
        ) as link:
            cursor = link.cursor()
            cursor.execute(query)
            return cursor.fetchall()

    def links(self):
        """What `start` printed, as (role, URL) pairs."""
        return wait_until(lambda: re.findall(r"^(.+): (http\S+)$", self.output.read_text(), re.MULTILINE))

    def visitor(self, link=None):
        person = Person(self.site, self.certificate)
        if link:
            person.get(link).raise_for_status()
        return person

    def sign_in(self):
        """The admin, who has been created before."""
        admin = self.visitor()
        admin.get("/sign-in/")
        admin.post("/sign-in/", data={"username": "admin", "password": PASSWORD}).raise_for_status()
        return admin

    def create_admin(self, link=None):
        admin = self.visitor()
        form = admin.get(link or self.links()[0][1])
        fields = {"username": "admin", "new_password1": PASSWORD, "new_password2": PASSWORD}
        admin.post(form.url, data=fields).raise_for_status()
        return admin
