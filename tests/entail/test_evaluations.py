import csv
import html
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from delearn.entailment import read_pairs
from entail import judging, services
from entail.models import Entry, Evaluation, Pair, Prediction
from runs import steps
from runs.models import Job
from tests.entail.sets import BANS, ROWS, evaluated, launched, stored_lexicon, tsv
from tests.support.lab import wait_until
from tests.support.making import client_for

TWO_CHUNKS = (ROWS * judging.CHUNK)[: judging.CHUNK + 1]
CHOICES = {"systems": ["monotone"], "lexicons": ["default"]}


@pytest.fixture
def client(researcher):
    return client_for(researcher)


def page_of(evaluation, below=""):
    return f"/entail/evaluations/{evaluation.pk}/{below}"


def table(client, evaluation, name):
    content = client.get(page_of(evaluation, f"files/{name}.csv")).content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_real_worker_evaluates_an_upload(worker, client):
    choices = {"systems": ["monotone", "ment"], "lexicons": ["default", "none"]}
    made = client.post("/api/evaluations/", {"file": tsv(TWO_CHUNKS), **choices}).json()
    path = f"/api/evaluations/{made['id']}/"
    wait_until(lambda: client.get(path).json()["status"] in ("done", "failed"))
    found = client.get(path).json()
    assert (found["status"], found["size"], found["labelled"]) == ("done", 65, 52)
    assert [(each["system"], each["lexicon_name"]) for each in found["entries"]] == [
        ("monotone", "default"),
        ("monotone", "none"),
        ("ment", ""),
    ]
    assert [each["figures"]["accuracy"]["count"] for each in found["entries"][:2]] == [39, 13]
    assert found["comparisons"][0]["only_first_right"] == 26
    assert '<td class="">first</td>' in client.get(f"/entail/evaluations/{made['id']}/").text


def test_the_tables_hold_what_can_be_counted_by_hand(client, evaluation):
    best, worst = table(client, evaluation, "accuracy")
    assert (best["System"], best["Accuracy"], worst["Accuracy"]) == (
        "monotone (lexicon: default)",
        "0.75",
        "0.25",
    )
    assert (float(best["95% low"]), float(best["95% high"])) == pytest.approx((0.3006, 0.9544), abs=1e-4)
    assert list(table(client, evaluation, "confusion")[0].values())[1:] == ["2", "1", "0", "1"]
    [compared] = table(client, evaluation, "comparisons")
    assert (compared["Difference"], compared["p"], compared["Better"]) == ("0.5", "0.5", "unclear")
    page = client.get(page_of(evaluation)).text
    assert re.findall(r"<h2>Table (\d)", page) == list("1234") and "75.0%" in page
    assert r"& 0.750 & 0.301 & 0.954 & 3 & 4 \\" in client.get(page_of(evaluation, "files/accuracy.tex")).text


def test_tables_2_and_3_count_the_checks(client, researcher):
    rows = [(label, "She did sing.", "She did not sing.", label) for label in ("no", "no", "no", "yes")]
    evaluation = evaluated(researcher, rows=[*rows, ROWS[2]])
    assert (
        table(client, evaluation, "check-accuracy")[1].items()
        >= {"Check": "negation", "Accuracy": "0.75"}.items()
    )
    assert table(client, evaluation, "check-frequency")[1]["Frequency"] == "0.8"


def test_predictions_are_safe_in_a_spreadsheet_and_can_be_read_again(client, evaluation):
    rows = table(client, evaluation, "predictions")
    assert [row["monotone (lexicon: default)"] for row in rows] == ["yes", "no", "yes", "yes", "no"]
    assert [row["monotone (lexicon: none)"] for row in rows] == ["no", "yes", "yes", "yes", "no"]
    assert rows[-1]["id"] == "'=e"
    content = client.get(f"/api/evaluations/{evaluation.pk}/files/predictions.csv/").content
    assert read_pairs("predictions.csv", data=content) == read_pairs("pairs.tsv", data=tsv().read())


def test_pairs_are_selected_by_kind_of_error(client, evaluation):
    expected = {"errors": "abd", "false-yes": "bd", "false-no": "a", "disagreements": "ab", "all": "abcd=e"}
    for show, names in expected.items():
        query = {"entry": evaluation.entries.last().pk, "show": show}
        listed = client.get(f"/api/evaluations/{evaluation.pk}/pairs/", query).json()["results"]
        shown = client.get(page_of(evaluation, "pairs/"), query).context["page"]
        assert "".join(pair["name"] for pair in listed) == "".join(pair.name for pair in shown) == names


def test_an_error_links_to_its_explanation(client, evaluation):
    page = client.get(page_of(evaluation, "pairs/"), {"entry": evaluation.entries.last().pk}).text
    explained = client.get(html.unescape(re.search(r'href="([^"]+)">See why', page)[1]))
    assert explained.context["form"].cleaned_data == BANS | {"system": "monotone", "lexicon": "none"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("set.xml", "<c><pair id='1'><t>She owns a poodle.</t><h>She owns a dog.</h></pair></c>"),
        ("set.jsonl", '{"sentence1": "She owns a poodle.", "sentence2": "She owns a dog."}'),
        ("set.csv", "Premise;Hypothesis\r\nShe owns a poodle.;She owns a dog.\r\n"),
    ],
)
def test_a_set_without_labels_gets_answers_and_no_tables(client, name, content):
    path = client.post(
        "/entail/evaluations/", {"file": SimpleUploadedFile(name, content.encode())} | CHOICES
    ).url
    evaluation = Evaluation.objects.get(name=name)
    steps.see_through(evaluation.job)
    assert "This set has no labels" in client.get(path).text
    assert "She owns a poodle." in client.get(f"{path}pairs/").text
    assert table(client, evaluation, "predictions")[0]["monotone (lexicon: default)"] == "yes"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text\thypothesis\tlabel\na\tb\tyes\na\tb\tperhaps", "line 3"),
        ("word\ndenied", "which is the text column"),
        ("<pair><t>cut short", "not well-formed"),
        ('{"id": "\\u0000", "text": "a", "hypothesis": "b"}', "not text"),
        ('{"id": "\\ud800", "text": "a", "hypothesis": "b"}', "not text"),
        ("text\thypothesis\n" + "a\tb\n" * (services.MAX_PAIRS + 1), "limit of 20,000 pairs"),
    ],
    ids=["label", "columns", "XML", "NUL", "surrogate", "too many"],
)
def test_a_bad_file_is_refused_and_leaves_nothing(client, content, cause):
    for path, status in (("/entail/evaluations/", 200), ("/api/evaluations/", 400)):
        answer = client.post(path, {"file": SimpleUploadedFile("set.txt", content.encode())} | CHOICES)
        assert answer.status_code == status and cause in answer.text
    assert not any(model.objects.exists() for model in (Evaluation, Entry, Pair, Job))


def test_unknown_or_too_many_choices_are_refused(client, researcher):
    many = [stored_lexicon(researcher).pk for _ in range(services.MAX_ENTRIES + 1)]
    for choices, cause in [
        ({"lexicons": many}, "The limit is 8"),
        ({"lexicons": ["french"]}, "no English lexicon"),
        ({"systems": ["oracle"]}, "no system"),
    ]:
        assert cause in client.post("/api/evaluations/", {"file": tsv(), **choices}).json()["detail"]
    assert not Job.objects.exists()


def test_what_does_not_exist_is_not_found(client, evaluation):
    for below in (
        "files/accuracy.pdf",
        "files/other.csv",
        "pairs/?entry=0",
        "pairs/?entry=x",
        "pairs/?show=x",
    ):
        assert client.get(page_of(evaluation, below)).status_code == 404


def test_cancelled_work_is_kept_for_a_retry(client, researcher):
    evaluation = launched(researcher, TWO_CHUNKS)
    steps.carry_out(steps.claim(evaluation.job_id), "test")
    kept = set(Prediction.objects.values_list("pk", flat=True))
    assert "33%" in client.get(page_of(evaluation)).text
    assert "This was cancelled" in client.post(page_of(evaluation, "cancel/"), follow=True).text
    assert steps.claim(evaluation.job_id) is None
    assert "has not finished" in client.get(f"/api/evaluations/{evaluation.pk}/pairs/").text
    assert client.post(f"/api/evaluations/{evaluation.pk}/retry/").json()["status"] == "waiting"
    steps.see_through(evaluation.job)
    assert Prediction.objects.exclude(pk__in=kept).count() == 1


def test_a_chunk_that_a_crashed_worker_had_stored_counts_once(client, researcher):
    evaluation = launched(researcher)
    lease = steps.claim(evaluation.job_id)
    judging.judge_chunk(lease, *lease.step.arguments)
    evaluation.job.steps.update(leased_until=timezone.now())
    steps.see_through(evaluation.job)
    assert Prediction.objects.count() == len(ROWS)
    assert table(client, evaluation, "accuracy")[0]["Accuracy"] == "0.75"


def test_deleting_leaves_nothing_even_under_a_worker(client, researcher, evaluation):
    running = launched(researcher)
    lease = steps.claim(running.job_id)
    assert client.post(page_of(evaluation, "delete/")).url == "/entail/evaluations/"
    assert client.delete(f"/api/evaluations/{running.pk}/").status_code == 204
    with pytest.raises(steps.LeaseLost):
        steps.finish(lease, judging.judge_chunk(lease, *lease.step.arguments) or [])
    assert not any(model.objects.exists() for model in (Evaluation, Entry, Pair, Prediction, Job))


def test_queries_do_not_grow_with_the_data(client, researcher):
    def counts(evaluation):
        paths = [page_of(evaluation, below) for below in ("", "pairs/?show=all", "files/predictions.csv")]
        paths += ["/entail/evaluations/", "/api/evaluations/", f"/api/evaluations/{evaluation.pk}/pairs/"]
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            yield len(queries)

    few = list(counts(evaluated(researcher, rows=ROWS[:1])))
    many = list(
        counts(evaluated(researcher, rows=ROWS * 5, lexicons=["none", str(stored_lexicon(researcher).pk)]))
    )
    assert few == many and max(many) <= 8


def test_the_api_previews_a_set_and_takes_what_its_numbers_mean(client):
    def send(**fields):
        file = SimpleUploadedFile("set.csv", b"premise,hypothesis,label\nA b.,C d.,0\nE f.,G h.,-1")
        return client.post("/api/evaluations/", {"file": file, **fields})

    assert {"value": "yes=0"} in send().json()["answers"]
    assert send(value="yes=0", preview=True).json()["labelled"] == 1
    assert not Evaluation.objects.exists()
    made = send(value="yes=0").json()
    assert (made["size"], [value["meaning"] for value in made["layout"]["values"]]) == (2, ["yes", "missing"])
