import csv
import io
from collections import Counter

import pytest

from delearn import syntax
from delearn.discovery import Settings
from delearn.operators.frames import Framer
from delearn.resources import parser_for
from runs import steps
from runs.models import Job
from runs.services import runs
from tests.support.framing import ENGLISH
from tests.support.making import client_for, make_corpus, make_run


@pytest.fixture
def with_parser(monkeypatch):
    pytest.importorskip("spacy")
    monkeypatch.delenv("DELEARN_PARSER")


def test_every_outlet_shows_the_citation_form_and_frame(admin, with_parser):
    run, client = make_run(admin, make_corpus(admin, ENGLISH), "robust", iterations=0), client_for(admin)
    page = client.get(f"/runs/{run.pk}/").text
    assert "<bdi>rule out</bdi>" in page and "verb: object" in page
    assert parser_for("en").name in page and f"<dd>{parser_for('en').licence}</dd>" in page

    page = client.get(f"/runs/{run.pk}/word/", {"word": "Rule out"}).text
    assert "<bdi>rule out</bdi>" in page and "its object" in page
    report = client.get(f"/api/runs/{run.pk}/word/", {"word": "rule out"}).json()
    assert report["operator"].items() >= {"part_of_speech": "verb", "particle": "out"}.items()
    [iteration] = client.get(f"/api/runs/{run.pk}/iterations/").json()["results"]
    assert iteration["ranking"][report["rank"] - 1]["operator"] == report["operator"]
    text = client.get(f"/runs/{run.pk}/rankings.csv").content.decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(text)))[report["rank"] - 1]["citation"] == "rule out"


def test_a_run_says_why_it_had_no_parser_and_frames_each_word_once(admin, corpus, monkeypatch):
    framed, find = Counter(), Framer._find
    monkeypatch.setattr(Framer, "_find", lambda self, term: framed.update([term]) or find(self, term))
    run = make_run(admin, corpus, frames=5)
    assert run.iterations.count() == 3 and set(framed.values()) == {1}
    answer = client_for(admin).get(f"/api/runs/{run.pk}/").json()
    assert answer["parser"] == "" and "turns parsers off" in answer["parser_notice"]
    assert "turns parsers off" in client_for(admin).get(f"/runs/{run.pk}/").text


def test_a_parsers_download_is_the_jobs_progress(admin, corpus, monkeypatch):
    run, pages = runs.launch(admin, corpus, Settings("robust", iterations=0, frames=1)), []

    def break_off(_code, on_download):
        on_download(1, 4)
        pages.append(client_for(admin).get(f"/runs/{run.pk}/").text)
        raise syntax.ParserUnavailable("The connection failed.")

    monkeypatch.setattr(syntax, "open_parser", break_off)
    steps.see_through(run.job)
    assert f"Downloading the parser {parser_for('en')}… 25%" in pages[0]
    assert Job.objects.get(pk=run.job_id).activity == ""
    run.refresh_from_db()
    assert run.parser_notice.endswith("The connection failed.")
