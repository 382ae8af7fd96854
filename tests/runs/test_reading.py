import shutil

import pytest
from django.core.files.base import ContentFile

from delearn.corpus import Choice, Reading
from delearn.discovery import Settings
from runs import steps
from runs.models import Corpus, Run
from runs.services import corpora, runs
from tests.support.making import client_for, make_run
from tests.support.text import sentences

TABLE = "id,first,second\n" + "".join(f"1,{line},It says no {n}.\n" for n, line in enumerate(sentences(300)))


def indexed(pk):
    steps.work_on(Corpus.objects.get(pk=pk).job_id)
    return Corpus.objects.get(pk=pk)


def test_an_upload_that_raises_a_question_is_kept_until_the_api_answers(admin):
    client = client_for(admin)
    files = [
        ContentFile(TABLE.encode(), "a.csv"),
        ContentFile(b"", "b.txt"),
        ContentFile(b"%PDF-1.7", "c.pdf"),
    ]
    corpus = indexed(client.post("/api/corpora/", {"files": files, "language": "en"}).json()["id"])
    assert "“first”" in corpus.job.error and not corpus.is_refused

    path = f"/api/corpora/{corpus.pk}/"
    assert client.post(f"{path}reindex/", {"column": "second"}).status_code == 200
    assert "being indexed" in client.post(f"{path}reindex/", {}).text
    assert "c.pdf is not a text file" in indexed(corpus.pk).job.error
    client.post(f"{path}reindex/", {"read_as": "skip", "only": "*.pdf"}, "application/json")
    assert indexed(corpus.pk).sentences == 300
    records = client.get(f"{path}files/").json()["results"]
    assert [(each["name"], each["column"], each["skipped"], each["sample"][:1]) for each in records] == [
        ("a.csv", "second", "", ["It says no 0."]),
        ("b.txt", "", "it is empty", []),
        ("c.pdf", "", "was asked", []),
    ]

    client.post(f"{path}reindex/", {"column": "first"})
    assert corpora.open_index(indexed(corpus.pk)).files()[0].column == "first"


def test_a_corpus_in_use_stays_as_it_is_and_a_new_one_is_made(admin, corpus):
    make_run(admin, corpus)
    page = client_for(admin).post(f"/corpora/{corpus.pk}/", {"index_again": "", "lines": "join"})
    new, old = Corpus.objects.all()
    assert page.url == f"/corpora/{new.pk}/"
    assert (old.reading, old.job.is_done) == (Reading("en"), True)
    assert indexed(new.pk).checksum == old.checksum
    assert "lines joined" in client_for(admin).get(page.url).text


def test_indexing_again_with_nothing_changed_makes_no_copy(admin, corpus):
    make_run(admin, corpus)
    assert "this way already" in client_for(admin).post(f"/corpora/{corpus.pk}/", {"index_again": ""}).text
    assert Corpus.objects.count() == 1


def test_the_page_asks_in_its_own_terms_and_keeps_a_files_choice_apart(admin):
    client, files = (
        client_for(admin),
        [ContentFile(TABLE.encode(), "a.csv"), ContentFile(b"x,y\n1,2", "b c.csv")],
    )
    client.post("/corpora/", {"uploads": files, "language": "en", "column": "first"})
    path = f"/corpora/{indexed(Corpus.objects.get().pk).pk}/"
    page = client.get(path).text
    assert "“Read as: plain text”" in page and "put b c.csv in “For which files”" in page
    assert "--column" not in page and "Retry" not in page
    client.post(path, {"index_again": "", "column": "first", "read_as": "skip", "only": "b c.csv"})
    assert Corpus.objects.get().reading.choices == (Choice(column="first"), Choice("b c.csv", "skip"))


def test_a_stored_corpus_that_is_now_asked_about_keeps_its_runs_and_takes_an_answer(admin):
    client = client_for(admin)
    fields = {"uploads": ContentFile(TABLE.encode(), "a.csv"), "language": "en", "read_as": "text"}
    client.post("/corpora/", fields)
    corpus = indexed(Corpus.objects.get().pk)
    steps.work_on(runs.launch(admin, corpus, Settings("paper", min_frequency=1, min_contexts=1)).job_id)
    record = Run.objects.values().get()
    assert (record["words"], record["files"][0]["how"]) == (corpus.words, "plain text, lines not joined")

    Corpus.objects.update(choices=[])  # as an earlier version read it, unasked
    shutil.rmtree(corpus.index_folder)
    corpora.rebuild_outdated_indexes()
    assert "--column" in indexed(corpus.pk).job.error
    client.post(f"/corpora/{corpus.pk}/", {"index_again": "", "column": "first"})
    assert indexed(corpus.pk).words < corpus.words
    assert Run.objects.values().get() == record
    assert "indexed again since" in client.get(f"/runs/{record['id']}/").text


@pytest.mark.parametrize("path", ["/corpora/{}/", "/api/corpora/{}/reindex/"])
def test_only_an_admin_indexes_again(researcher, corpus, path):
    assert client_for(researcher).post(path.format(corpus.pk), {"index_again": ""}).status_code == 403
