import csv
import io
import re
from html import unescape

import pytest
from django.core.files.base import ContentFile

from annotate.services import lexicons
from delearn.discovery import Settings
from runs.models import Corpus, Run
from runs.services import runs
from runs.services.corpora import open_index
from runs.templatetags.run_tags import score
from tests.support.making import client_for, make_corpus, make_run


def as_sent(page):
    """What a browser sends from the launch form, left as it is."""
    shown = {field.name: field.value() for field in page.context["form"] if field.widget_type != "file"}
    kept = re.findall(r'name="(kept_\w+)" value="([^"]*)" checked', page.text)
    return {name: value or "" for name, value in shown.items()} | {name: unescape(v) for name, v in kept}


@pytest.fixture(params=["run", "follow-up"])
def launch_page(request, admin, corpus):
    lexicon = lexicons.import_list(admin, ContentFile(b"denied", "list.txt"), "en")
    follow_up = f"/lexicons/{lexicon.pk}/follow-up/{corpus.pk}/"
    return follow_up if request.param == "follow-up" else f"/corpora/{corpus.pk}/"


@pytest.mark.parametrize(("method", "seeds"), [("paper", ["vreo"]), ("robust", ["vreo", "orice"])])
def test_the_form_and_its_preview_follow_the_method_as_the_library_does(admin, method, seeds):
    corpus, client = make_corpus(admin, "Refuză vreo vină și orice pedeapsă.", "ro"), client_for(admin)
    fields = as_sent(client.get(f"/corpora/{corpus.pk}/")) | {"method": method}
    previews = client.get(f"/corpora/{corpus.pk}/seeds/", fields).context["previews"]
    assert [row.seed for row in previews if row.occurrences] == seeds
    client.post(f"/corpora/{corpus.pk}/", fields)
    assert Run.objects.get().full_settings() == Settings(method).resolve(open_index(corpus))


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


@pytest.mark.parametrize("mistake", [{"seeds": "anny"}, {"known": "not, nott"}, {"n": "0"}])
def test_a_mistake_stops_the_launch_and_keeps_the_attached_lists(admin, launch_page, mistake):
    client = client_for(admin)
    good = as_sent(client.get(launch_page))
    files = {"seed_list": ContentFile(b"any\nzebra", "a.txt"), "npi_list": ContentFile(b'a"b\nsome', "b.txt")}
    page = client.post(launch_page, good | files | mistake)
    page = client.post(launch_page, as_sent(page))
    assert page.context["form"].errors and not Run.objects.exists()
    client.post(launch_page, as_sent(page) | good)
    assert Run.objects.get().settings.items() >= {"seeds": ["any"], "npi_list": ['a"b', "some"]}.items()


def test_the_api_names_known_operators_that_never_occur(admin, corpus):
    fields = {"corpus": corpus.pk, "known": ["N't", "not", "nott"]}
    assert client_for(admin).post("/api/runs/", fields).json()["absent_known"] == ["nott"]


@pytest.mark.parametrize("seeds", [{}, {"seeds": "any, kettle"}, {"kept_seed_list": "kettle\nzebra"}])
def test_launching_again_starts_from_the_same_settings(admin, launch_page, seeds):
    client = client_for(admin)
    client.post(launch_page, {"method": "paper", "min_contexts": 3, "n": 4, "kept_npi_list": "some"} | seeds)
    runs.cancel(admin, first := Run.objects.get())
    [again] = re.findall(r'href="([^"]*)">Launch again', client.get(f"/runs/{first.pk}/").text)
    fields = as_sent(client.get(again))
    assert not fields["min_frequency"]  # it was the method's own, and must follow a change of method
    client.post(again, fields)
    second = Run.objects.exclude(pk=first.pk).get()
    assert second.settings == first.settings and list(second.lexicons.all()) == list(first.lexicons.all())


def test_a_default_name_is_never_one_in_use(admin, corpus):
    first, second = (runs.launch(admin, corpus, Settings("robust")) for _ in range(2))
    runs.delete(admin, first)
    assert runs.launch(admin, corpus, Settings("robust")).name != second.name


def test_small_scores_keep_three_digits():
    assert [score(value) for value in (1234.567, 0.5, 0.0012345)] == ["1234.57", "0.500", "0.00123"]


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


@pytest.mark.parametrize(("word", "reason"), [("zebra", "never occurs"), ("Any", "is a seed")])
def test_looking_up_an_unranked_word_says_why_and_leads_to_its_concordance(researcher, run, word, reason):
    client = client_for(researcher)
    page = client.get(f"/runs/{run.pk}/word/", {"word": word})
    assert reason in page.text and f"/concordance/?term={word.lower()}&amp;run={run.pk}" in page.text
    answer = client.get(f"/api/runs/{run.pk}/word/", {"word": word})
    assert answer.status_code == 400 and reason in answer.json()["detail"]
    lines = client.get(answer.json()["concordance"]).json()
    assert lines["count"] == open_index(run.corpus).frequency(word)


def test_looking_up_a_word_of_another_iteration_stays_in_this_one(admin, corpus):
    run = make_run(admin, corpus)
    first, second, _ = run.iterations.all()
    [word] = first.learned  # a clue is no candidate
    run.iterations.filter(number=0).update(ranking=[first.ranking[0] | {"word": word, "forms": [word]}])
    page = client_for(admin).get(f"/runs/{run.pk}/word/", {"word": word, "iteration": 1})
    assert page.context["iteration"] == second and "is a learned pseudo-NPI" in page.text
    assert 'iteration=0">0</a>' in page.text
