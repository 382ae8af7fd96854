import json
import re

import pytest

from annotate.services import annotators, lexicons, studies
from delearn.discovery import Settings
from delearn.encoder import DEFAULT_ENCODER, model
from runs import steps
from runs.models import Run
from runs.services import runs
from tests.support.imported import upload
from tests.support.making import client_for, label_all, make_study
from tests.support.text import OPERATORS

QUICK = {"method": "transfer", "iterations": 0, "frames": 0}


@pytest.fixture
def lexicon(researcher, study, annotator):
    label_all(annotator)
    studies.close(researcher, study)
    return lexicons.from_study(researcher, study)


def newest_run():
    steps.see_through(Run.objects.first().job)
    return Run.objects.first()


def test_a_list_in_another_language_teaches_and_is_kept(admin, corpus):
    listed, client = lexicons.import_list(admin, upload("ablehnen\nverbieten"), "de"), client_for(admin)
    assert f"{listed} (de)" in client.get(f"/corpora/{corpus.pk}/").text
    page = client.post(f"/corpora/{corpus.pk}/", {"method": "robust", "teacher": listed.pk})
    assert "robust has no teacher" in page.text
    client.post(f"/corpora/{corpus.pk}/", QUICK | {"teacher": listed.pk})
    again = client.get(f"/corpora/{corpus.pk}/", {"like": Run.objects.get().pk})
    assert again.context["form"]["teacher"].value() == listed.pk
    lexicons.delete(admin, listed)
    run = newest_run()
    assert (run.encoder, run.full_settings().teacher) == (DEFAULT_ENCODER, ("ablehnen", "verbieten"))
    assert "<i>verbieten</i>" in client.get(f"/runs/{run.pk}/word/", {"word": "banned"}).text
    assert client.get(f"/api/runs/{run.pk}/word/", {"word": "rejected"}).json()["like"][0] == "ablehnen"
    report = client.get(f"/studies/{make_study(admin, run).pk}/report/").text
    assert "(de, version 1), with 2 operators" in report and DEFAULT_ENCODER in report


def test_a_studys_lexicon_teaches_only_for_its_members_and_stays_theirs(
    admin, researcher, outsider, corpus, lexicon
):
    client, fields = client_for(admin), QUICK | {"corpus": corpus.pk, "teacher": lexicon.pk}
    assert lexicon.name not in client.get(f"/corpora/{corpus.pk}/").text
    assert "no lexicon that you may see" in client.post("/api/runs/", fields).json()["detail"]
    annotators.add_member(researcher, lexicon.study, admin)
    client.post("/api/runs/", fields)
    run, reader = newest_run(), client_for(outsider)
    record = reader.get(f"/api/runs/{run.pk}/").json()
    assert record["settings"]["teacher"] == len(OPERATORS)
    assert not re.search("|".join([*OPERATORS, lexicon.name]), json.dumps(record))
    assert not any(candidate["like"] for candidate in run.iterations.get().ranking)
    assert "a study's own" in reader.get(f"/runs/{run.pk}/word/", {"word": "denied"}).text


def test_a_follow_up_is_fitted_to_its_studys_labels(admin, researcher, corpus, lexicon):
    annotators.add_member(researcher, lexicon.study, admin)
    client_for(admin).post(f"/api/lexicons/{lexicon.pk}/runs/", QUICK | {"corpus": corpus.pk})
    run = newest_run()
    assert run.guidance.judged == {word: word in OPERATORS for word in lexicon.judged}
    assert run.settings["judged"] == len(lexicon.judged)
    assert set(run.iterations.get().words).isdisjoint(lexicon.judged)
    assert not lexicons.follow_up(admin, lexicon, corpus, Settings("robust")).full_settings().needs_encoder


def test_the_encoders_download_is_progress_and_its_failure_names_robust(admin, corpus, monkeypatch):
    run, pages, fetch = runs.launch(admin, corpus, Settings(**QUICK)), [], model.fetch

    def break_off(name, file, on_download=None):
        if not on_download:
            return fetch(name, file)
        on_download(1, 4)
        pages.append(client_for(admin).get(f"/runs/{run.pk}/").text)
        raise OSError("The connection failed.")

    monkeypatch.setattr(model, "fetch", break_off)
    steps.work_on(run.job_id)
    assert "Downloading the encoder… 25%" in pages[0]
    assert "choose the method robust" in client_for(admin).get(f"/runs/{run.pk}/").text
