import csv
import io

import pytest
from django.core.files.base import ContentFile

from runs.models import Corpus, Run
from tests.support.making import client_for


def test_the_launch_form_starts_from_the_languages_profile(admin, corpus):
    form = client_for(admin).get(f"/corpora/{corpus.pk}/").context["form"]
    assert form["seeds"].value() == "any"
    assert "not" in form["known"].value().split(", ")
    assert form["method"].field.choices[0][0] == "robust"


def test_the_preview_counts_each_seeds_contexts(admin, corpus):
    page = client_for(admin).get(f"/corpora/{corpus.pk}/seeds/", {"seeds": "Any; whatsoever", "known": "not"})
    present, absent = page.context["previews"]
    assert present.occurrences > present.contexts > 0
    assert (absent.seed, absent.occurrences) == ("whatsoever", 0)
    assert "never occurs" in page.text


def test_a_seed_that_never_occurs_is_named_and_no_run_is_made(admin, corpus):
    page = client_for(admin).post(f"/corpora/{corpus.pk}/", {"seeds": "any, vreo", "method": "paper"})
    assert "vreo" in page.context["form"].non_field_errors()[0]
    assert not Run.objects.exists()


def test_seeds_from_a_file_may_be_absent(admin, corpus):
    fields = {"method": "paper", "seed_list": ContentFile(b"Any\r\n\r\nwhatsoever\r\n", "seeds.txt")}
    client_for(admin).post(f"/corpora/{corpus.pk}/", fields)
    assert Run.objects.get().settings["seeds"] == ["any"]


def test_another_language_needs_its_code(admin):
    fields = {"uploads": ContentFile(b"Hej.", "text.txt"), "language": "other"}
    assert "language&#x27;s code" in client_for(admin).post("/corpora/", fields).text
    assert not Corpus.objects.exists()


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_researchers_read_corpora_and_runs_but_change_nothing(researcher, run, prefix):
    client = client_for(researcher)
    for path in [f"{prefix}/corpora/{run.corpus_id}/", f"{prefix}/runs/{run.pk}/"]:
        assert client.get(path).status_code == 200
        assert {client.post(f"{path}{action}/").status_code for action in ("cancel", "retry")} == {403}
        assert (client.delete(path) if prefix else client.post(f"{path}delete/")).status_code == 403
    assert client.post(f"{prefix}/corpora/").status_code == 403
    assert client.post("/api/runs/" if prefix else f"/corpora/{run.corpus_id}/").status_code == 403


def test_the_run_page_shows_each_ranking_and_what_it_learned(researcher, run):
    first = run.iterations.first()
    page = client_for(researcher).get(f"/runs/{run.pk}/?iteration=0")
    assert [row["word"] for row in page.context["page"]] == first.words[:50]
    assert f">{first.learned[0]}</span>" in page.text


def test_the_csv_holds_every_ranking(researcher, run):
    text = client_for(researcher).get(f"/runs/{run.pk}/rankings.csv").content.decode("utf-8-sig")
    assert [(int(row["iteration"]), row["word"]) for row in csv.DictReader(io.StringIO(text))] == [
        (iteration.number, word) for iteration in run.iterations.all() for word in iteration.words
    ]


def test_a_words_page_marks_the_operator_and_the_clue(researcher, run):
    page = client_for(researcher).get(f"/runs/{run.pk}/word/", {"word": " Denied", "iteration": 0})
    assert page.context["report"]["ranks"][0] == run.iterations.first().words.index("denied") + 1
    assert '<mark class="operator">denied</mark> <mark class="clue">any</mark>' in page.text


def test_looking_up_an_unranked_word_says_so(researcher, run):
    page = client_for(researcher).get(f"/runs/{run.pk}/word/", {"word": "zebra"}, follow=True)
    assert "“zebra” is in none" in page.text
