import os
import re
import signal
import socket
import subprocess

import psutil
import pytest

from delearn.errors import InputError
from delearn_site import environment
from tests.support.lab import DELEARN, Lab, wait_until


def workers_of(lab, server):
    wait_until(lambda: lab.visitor().get("/healthz").ok)
    children = psutil.Process(server.pid).children(recursive=True)
    assert children
    return children


def have_ended(processes):
    return not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)


def test_the_demo_starts_quietly_stops_whole_and_starts_again_without_repeating_itself(lab):
    tables = ["runs_corpus", "runs_run", "runs_iteration", "annotate_study", "annotate_card", "accounts_user"]

    def contents():
        return {table: lab.rows(f"SELECT id FROM {table} ORDER BY id") for table in tables}

    server = lab.start("--demo")
    roles, links = zip(*lab.links(), strict=True)
    assert roles == ("admin", "researcher", "annotator", "annotator", "annotator")
    annotator = lab.visitor(links[2])
    card = annotator.api("GET", "labelling/1/")["cards"][0]
    annotator.api(
        "POST", "labelling/1/labels/", json={"card": card["key"], "key": card["key"], "label": "DE"}
    )
    before, workers = contents(), workers_of(lab, server)
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0 and have_ended(workers)
    assert re.fullmatch(r"delearn is at http://127\S+, with its data in .+\n", lab.log.read_text())

    server = lab.start("--demo")
    assert len(lab.links()) == 5 and contents() == before
    assert lab.visitor(links[2]).api("GET", "labelling/1/")["labelled"] == 1
    workers = workers_of(lab, server)
    server.terminate()
    assert server.wait(30) == 0 and have_ended(workers)
    assert len(lab.log.read_text().splitlines()) == 2


def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_server(lab):
    server = lab.start()
    workers_of(lab, server)[0].kill()
    wait_until(lambda: "starting another" in lab.log.read_text())
    workers = wait_until(psutil.Process(server.pid).children)
    server.kill()
    assert wait_until(lambda: have_ended(workers), 60)


def test_a_taken_port_is_named(lab):
    with socket.create_server(("127.0.0.1", lab.port)):
        result = lab.command("start", "--no-browser", "--port", lab.port)
    assert result.returncode == 1
    assert re.fullmatch(f"delearn: .* port {lab.port}: the port is taken.*--port.\n", result.stderr)


def test_a_database_that_does_not_answer_is_named(tmp_path):
    with socket.socket() as silent, Lab(tmp_path, postgres="") as lab:
        silent.bind(("127.0.0.1", 0))
        lab.environment["DATABASE_URL"] = f"postgres://me:hush@127.0.0.1:{silent.getsockname()[1]}/lab"
        result = lab.command("adduser", "someone")
    assert re.fullmatch("delearn: cannot open the database: .*refused\n", result.stderr)


def test_output_is_utf_8_whatever_the_locale(tmp_path):
    (ratings := tmp_path / "ratings.csv").write_text(
        "item,Ștefan,Ana\na,DE,DE\nb,DE,Hard\n", encoding="utf-8"
    )
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Ștefan".encode() in subprocess.check_output([*DELEARN, "agreement", ratings], env=ascii_only)


def test_the_deployment_checks_are_clean(lab):
    lab.environment |= {"DELEARN_PUBLIC_URL": "https://delearn.example.org", "DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    result = lab.command("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HTTPS://Lab.Example.org/", "https://lab.example.org"),
        ("https://lab.example.org:443", "https://lab.example.org"),
        ("http://lab.example.org:443", "http://lab.example.org:443"),
        ("https://știință.example.org:8443", "https://xn--tiin-3sa77nsa.example.org:8443"),
    ],
)
def test_the_public_url_is_spelled_as_browsers_spell_it(monkeypatch, typed, meant):
    monkeypatch.setenv("DELEARN_PUBLIC_URL", typed)
    assert environment.public_url().geturl() == meant


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DELEARN_PUBLIC_URL", "lab.example.org", environment.public_url),
        ("DELEARN_PUBLIC_URL", "https://example.org/delearn", environment.public_url),
        ("DELEARN_PUBLIC_URL", "https://example.org:port", environment.public_url),
        ("DELEARN_PUBLIC_URL", "https://example.org:99999", environment.public_url),
        ("DELEARN_PUBLIC_URL", "https://my_lab.example.org", environment.public_url),
        ("DELEARN_PUBLIC_URL", "https://lab..example.org", environment.public_url),
        ("DELEARN_BROKER_URL", "localhost:6379", environment.broker_url),
        ("DATABASE_URL", "mysql://lab", lambda: environment.database(None)),
        ("DATABASE_URL", "postgres://me:a/b@db/lab", lambda: environment.database(None)),
        ("DELEARN_LEASE_SECONDS", "0", lambda: environment.positive_number("DELEARN_LEASE_SECONDS", 1)),
    ],
)
def test_a_malformed_setting_names_its_variable(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name):
        read()
