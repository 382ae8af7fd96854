"""A lab in which entailment is not, or not fully, installed."""

import subprocess
import sys

import pytest

from entail.models import Evaluation
from runs import steps
from tests.entail.sets import BANS, launched, tsv
from tests.support.making import client_for


@pytest.mark.parametrize(
    ("absent", "system", "command"),
    [
        (None, "monotone", "delearn resources"),
        ("spacy", "monotone", ".[entailment]"),
        ("torch", "hybrid", ".[neural]"),
    ],
)
def test_pages_and_endpoints_say_what_to_run(
    researcher, evaluation, monkeypatch, tmp_path, absent, system, command
):
    if absent:
        monkeypatch.setitem(sys.modules, absent, None)  # how Python marks a module that cannot be imported
    else:
        monkeypatch.setenv("DELEARN_RESOURCES_DIR", str(tmp_path))
    client, choices = client_for(researcher), {"systems": [system], "lexicons": ["default"]}
    answers = [
        client.get("/entail/", BANS | {"system": system}),
        client.post("/entail/evaluations/", {"file": tsv(), **choices}),
        client.get("/api/entailment/systems/"),
        client.post("/api/entailment/", BANS | {"system": system}),
        client.post("/api/evaluations/", {"file": tsv(), **choices}),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 400, 400]
    assert all(command in answer.text for answer in answers)
    assert [answer.text.count("is not installed") for answer in answers[:2]] == [1, 1]
    assert (command in client.get("/entail/").text) == (system == "monotone")
    assert Evaluation.objects.get() == evaluation
    assert "Table 1" in client.get(f"/entail/evaluations/{evaluation.pk}/").text


def test_a_worker_that_lacks_the_resources_says_so_and_can_retry(researcher, monkeypatch, tmp_path):
    evaluation, client = launched(researcher), client_for(researcher)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("DELEARN_RESOURCES_DIR", str(tmp_path))
        steps.work_on(evaluation.job_id)
    path = f"/entail/evaluations/{evaluation.pk}/"
    assert "delearn resources" in client.get(path).text
    client.post(f"{path}retry/")
    steps.work_on(evaluation.job_id)
    assert "Table 1" in client.get(path).text


def test_the_site_loads_none_of_the_extras():
    script = "import sys, delearn_site.wsgi, delearn_site.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "entail.judging" in loaded
    assert not {"spacy", "torch", "transformers", "rattler", "countryinfo"} & set(loaded)
