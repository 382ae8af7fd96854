"""Input past a limit that docs/reference.md states is refused through the web, clearly and cheaply."""

import gzip
import io
import threading
import zipfile
from contextlib import contextmanager

import psutil
import pytest

from tests.support import trials
from tests.support.lab import Lab, wait_until
from tests.support.text import corpus_text

MB = 2**20
# Processor time, since a busy machine stretches the clock's.
CAPS = {"seconds": 10, "bytes": 400 * MB}
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
PAIR = '<entailment-corpus><pair id="1" value="TRUE"><t>{}</t><h>So.</h></pair></entailment-corpus>'
PAGE = b"<!doctype html><script>alert(1)</script>"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab"), DELEARN_MAX_UPLOAD_MB="60") as lab:
        server = psutil.Process(lab.start().pid)
        admin = lab.admin = lab.create_admin()
        lab.corpus = trials.done(admin, trials.upload(admin, corpus_text()))
        lab.run = trials.done(admin, trials.launch(admin, lab.corpus, **trials.SMALL_RUN))
        admin.api("POST", "studies/", json={"runs": [1], "name": "Draft"})
        lab.parts = [server, *server.children()]
        yield lab


@contextmanager
def capped(lab):
    def seconds():
        return sum(sum(each.cpu_times()[:2]) for each in lab.parts)

    def memory():
        return sum(each.memory_info().rss for each in lab.parts)

    start, sizes, finished = seconds(), [memory()], threading.Event()

    def watch():
        while not finished.wait(0.01):
            sizes.append(memory())

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
    assert seconds() - start < CAPS["seconds"] and max(sizes) - sizes[0] < CAPS["bytes"]


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def corpus(*contents):
    return (
        "POST",
        "corpora/",
        {"data": {"language": "en"}, "files": [("files", ("a.txt", each)) for each in contents]},
    )


def run(**settings):
    return "POST", "runs/", {"json": {"corpus": 1, **settings}}


def pairs(name, content):
    return "POST", "evaluations/", {"files": {"file": (name, content)}}


def ranking(content):
    return "POST", "studies/1/imports/ranking/", {"files": {"file": ("a.csv", content)}}


def distractors(count):
    return "PUT", "studies/1/distractors/", {"json": {"words": [f"w{number}" for number in range(count)]}}


REQUESTS = {
    "upload": (lambda: corpus(bytes(62 * MB)), "at most 60 MB"),
    "upload, barely": (lambda: corpus(bytes(30 * MB), bytes(30 * MB + 1)), "at most 60 MB"),
    "files": (lambda: corpus(*[b"a"] * 1001), "at most 1,000 files"),
    "fields": (lambda: ("GET", "corpora/1/seeds/?" + "seeds=a&" * 1001, {}), "at most 1,000 fields"),
    "body": (lambda: run(name="a" * 6 * MB), "at most 5 MB"),
    "nesting": (
        lambda: ("POST", "runs/", {"data": "[" * MB, "headers": {"Content-Type": "application/json"}}),
        "nested",
    ),
    "seeds": (lambda: run(seeds=[f"w{number}" for number in range(2001)]), "the limit is 2,000"),
    "seed length": (lambda: run(seeds=["a" * 101]), "over 100 characters"),
    "iterations": (lambda: run(iterations=101), "from 0 to 100"),
    "top k": (lambda: ("PATCH", "studies/1/", {"json": {"top_k": 1001}}), "1000"),
    "pool": (lambda: distractors(10_000), "the limit is 10,000"),
    "table": (lambda: ranking(b"word\n" * 10_000_001), "50 MB"),
    "table line": (lambda: ranking(b"a" * 100_001), "100,000 characters"),
    "pair": (lambda: ("POST", "entailment/", {"json": {"text": "a " * 1501, "hypothesis": "b"}}), "3000"),
    "pair in a file": (lambda: pairs("a.xml", PAIR.format("a " * 1501)), "3,000"),
    "entities": (
        lambda: pairs("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]>{PAIR.format("&e10;")}'),
        "entities",
    ),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_past_a_limit_is_refused(lab, name):
    make, reason = REQUESTS[name]
    method, path, options = make()
    with capped(lab):
        response = lab.admin.request(method, f"/api/{path}", **options)
    assert response.status_code in (400, 413) and reason in response.text, response.text[:300]


CORPORA = {
    "packing": (lambda: gzip.compress(b"a a a a\n" * MB) * 1000, "over 200 times its size"),
    "packing in a zip": (
        lambda: zipped("a.gz", gzip.compress(b"a a a a\n" * MB) * 1000),
        "over 200 times its size",
    ),
    "line": (lambda: b"a" * 50 * MB, "over 5,000,000 characters"),
    "damage": (lambda: zipped("a.txt", corpus_text())[:-30], "damaged"),
}


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_past_a_limit_is_refused_and_leaves_nothing(lab, name):
    make, reason = CORPORA[name]
    content, before = make(), set(lab.data.glob("corpora/*"))
    with capped(lab):
        error = lab.admin.finished(trials.upload(lab.admin, content))["error"]
    assert reason in error and "/" not in error
    assert wait_until(lambda: set(lab.data.glob("corpora/*")) == before)


def test_a_form_past_a_limit_gets_a_page_that_names_it(lab):
    response = lab.admin.post("/corpora/", files=[("uploads", ("a.txt", b"a"))] * 1001)
    assert response.status_code == 413 and "at most 1,000 files" in response.text


def test_nobody_reads_a_server_path(lab):
    (private := lab.folder / "private.txt").write_text("anyone denied any secret\n")
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{private.as_uri()}">]>{PAIR.format("&e;")}'
    question = {"text": "a", "hypothesis": "b", "lexicon": "../private.txt"}
    attempts = [
        ("POST", "corpora/", {"data": {"language": "en", "files": str(private)}, "files": {"x": ""}}),
        ("POST", "corpora/", {"data": {"language": "../private"}, "files": {"files": "a"}}),
        ("POST", "entailment/", {"json": question}),
        pairs("a.xml", entity),
    ]
    for method, path, options in attempts:
        response = lab.admin.request(method, f"/api/{path}", **options)
        assert response.status_code in (400, 404) and "secret" not in response.text
        assert str(lab.data) not in response.text
    source = next(lab.data.glob("corpora/*/source/0")).relative_to(lab.data)
    for path in source, f"static/{source}", "secret-key", "static/..%2Fsettings.py":
        assert lab.admin.get(f"/{path}").status_code in (400, 404)


def test_an_upload_never_comes_back_as_a_page(lab):
    made = trials.done(lab.admin, trials.upload(lab.admin, PAGE + b" denied any\n", name="<script>.html"))
    assert "<script>" not in lab.admin.get(f"/{made}").text
    assert (
        lab.admin.get(f"/api/{made}", headers={"Accept": "text/html,*/*"}).headers["Content-Type"]
        == "application/json"
    )
    method, path, options = ranking(b"word\n" + PAGE)
    lab.admin.api(method, path, **options)
    export = lab.admin.get(f"/{lab.run}rankings.csv").headers
    assert (
        export["Content-Disposition"].startswith("attachment")
        and export["X-Content-Type-Options"] == "nosniff"
    )
    assert "<script>" not in lab.admin.get("/studies/1/pool/").text
