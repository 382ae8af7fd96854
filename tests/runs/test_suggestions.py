from runs import steps
from runs.models import Corpus, Job
from runs.services import corpora
from tests.support.making import client_for, make_corpus
from tests.support.romanian import enciphered, romanian_text


def test_a_worker_suggests_seeds_until_the_corpus_is_indexed_anew(admin, researcher):
    corpus, client = make_corpus(admin, romanian_text(), "und"), client_for(admin)
    path = f"/api/corpora/{corpus.pk}/suggestions/"
    assert client_for(researcher).post(path).status_code == 403
    assert client_for(researcher).post(path.removeprefix("/api")).status_code == 403
    assert client.get(path).json().items() >= {"status": "unasked", "suggestions": None}.items()
    assert [client.post(path).json()["status"] for _ in range(2)] == ["waiting"] * 2
    steps.see_through(Corpus.objects.get().seeds_job)
    found = client_for(researcher).get(path).json()["suggestions"]
    assert {each["kind"]: each["word"] for each in reversed(found)} == {"any": "vreun", "negation": "nu"}
    rows = client.get(f"/api/corpora/{corpus.pk}/seeds/", {"seeds": ["vreun", "mai"], "known": "nu"}).json()
    assert [row["seldom_licensed"] for row in rows["results"]] == [False, True]

    client.post(f"/api/corpora/{corpus.pk}/reindex/", {"tokenized": True})
    steps.see_through(Corpus.objects.get().job)
    assert client.get(path).json()["status"] == "unasked"
    corpora.delete(admin, Corpus.objects.get())
    assert not Job.objects.exists()


def test_the_form_says_when_the_encoder_cannot_tell(admin):
    corpus, client = make_corpus(admin, enciphered(romanian_text()), "und"), client_for(admin)
    client.post(path := f"/corpora/{corpus.pk}/suggestions/")
    steps.work_on(Corpus.objects.get().seeds_job_id)
    assert "does not know this language" in client.get(path).text
