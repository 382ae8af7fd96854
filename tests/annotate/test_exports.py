import csv
import io
import zipfile

import pytest

from annotate.models import Card
from annotate.services import conference, studies
from delearn.evaluation import DE, HARD, Findings, measure_agreement, read_ratings
from delearn.evaluation.findings import EXHIBITS
from delearn.tables import read_table
from delearn_base.accounts.models import Event
from tests.support.imported import give_labels, study_of, table
from tests.support.making import client_for, judge, make_study, true_label, unlabelled

EXAMPLE = {"sentence": 'He said, "no"\nand left 🙂', "general": "=1+1", "specific": "-l"}


@pytest.fixture
def member(researcher):
    return client_for(researcher)


@pytest.fixture
def finished(researcher, run):
    """With disagreements, repeats, a changed label, a gap and a ruling."""
    study = make_study(researcher, run, top_k=15, repeat_share=0.2, name="*Village* <b>study</b>")
    for at, person in enumerate(study.annotators.all()):
        for card in unlabelled(person)[at:]:
            label = HARD if (card.position + at) % 7 == 0 else true_label(card.item.word)
            judge(person, card, label, seconds=card.position / 3)
    first = study.annotators.first()
    judge(first, first.cards.get(item__word="denied", is_repeat=False), DE, example=EXAMPLE, seconds=1)
    studies.start_conference(researcher, study)
    conference.rule(researcher, study, conference.disputed(study).first().key, DE)
    return study


def get(client, study, name, **view):
    response = client.get(f"/api/studies/{study.pk}/files/{name}/", view)
    assert response.status_code == 200
    return response


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_export_rows_equal_the_stored_labels(member, finished):
    names = {each.pk: f"A{number}" for number, each in enumerate(finished.annotators.all(), 1)}
    cards = Card.objects.exclude(label="").values_list("item__word", "annotator", "is_repeat", "label")
    stored = sorted((word, names[who], is_repeat, label) for word, who, is_repeat, label in cards)
    as_json = get(member, finished, "labels.json").json()
    for rows in (rows_of(get(member, finished, "labels.csv").content), as_json):
        exported = [
            (row["word"], row["annotator"], is_repeat, row[column])
            for row in rows
            for is_repeat, column in [(False, "label"), (True, "repeat_label")]
            if row[column]
        ]
        assert sorted(exported) == stored
    assert member.get(f"/api/studies/{finished.pk}/labels/").json()["results"] == as_json[:100]
    assert list(as_json[0])[4:] == [
        "seconds",
        *(f"example_{part}" for part in EXAMPLE),
        "label_before_repeat",
    ]


def test_every_figure_is_recomputed_from_the_archive_which_names_nobody(member, finished):
    archive = io.BytesIO(get(member, finished, "archive.zip").content)
    findings = Findings.read(archive)
    for view in [
        {},
        {"labels": "majority", "words": "lemma"},
        {"labels": "A2", "ranking": findings.rankings[0].id},
    ]:
        for name in EXHIBITS:
            assert findings.seen(**view).exhibit(name).records() == table(member, finished, name, **view)
    with zipfile.ZipFile(archive) as files:
        contents = {name: files.read(name) for name in files.namelist()}
    assert contents["figures/precision.pdf"] == get(member, finished, "precision.pdf").content
    assert not any(b"Speaker" in content for content in contents.values())
    from_csv = measure_agreement(read_ratings("labels.csv", data=contents["labels.csv"]))
    assert from_csv.krippendorff_alpha == findings.agreement.krippendorff_alpha


def test_examples_stay_text_and_the_report_tells_the_method(researcher, member, finished):
    content = get(member, finished, "labels.csv").content
    columns = {f"example_{part}": [] for part in EXAMPLE}
    read_back = [list(cells.values()) for _, cells in read_table("l.csv", columns, data=content).records()]
    assert list(EXAMPLE.values()) in read_back
    assert b",'=1+1,'-l" in content
    assert any(row["example_general"] == "=1+1" for row in get(member, finished, "labels.json").json())

    report = get(member, finished, "report.md").text
    assert report.startswith(r"# \*Village\* \<b\>study\</b\>")
    for fact in ("Seeds: any.", "settled 1 word", "no access to any ranking: A1, A2, A3", "not closed"):
        assert fact in report
    logged = Event.objects.filter(action="exported", user=researcher, scope=finished.log_scope)
    assert {event.detail for event in logged} == {"labels.csv", "labels.json", "report.md"}


def test_an_exhibit_downloads_in_each_format_and_follows_the_view(researcher, member, run):
    study = study_of(researcher, run, {"=ours": ["-l", "ban"]})
    give_labels(researcher, study, {"-l": [DE, HARD], "ban": [DE, DE]})
    for name, start in [("svg", b"<?xml"), ("pdf", b"%PDF"), ("tex", rb"\begin{table}")]:
        assert member.get(f"/studies/{study.pk}/files/precision.{name}").content.startswith(start)
    rows = rows_of(member.get(f"/studies/{study.pk}/files/precision.csv?labels=A1").content)
    assert (rows[-1]["Ranking"], rows[-1]["Precision"]) == ("'=ours", "1.0")
    assert [row["word"] for row in rows_of(get(member, study, "rankings.csv").content)] == ["'-l", "ban"]
    assert "Precision at k (majority labels)" in get(member, study, "precision.tex", labels="majority").text
    report = get(member, study, "report.md").text
    assert "labels of A1, A2 were imported" in report
    assert "random order" not in report
    assert member.get(f"/studies/{study.pk}/files/recall.svg").status_code == 400
    assert member.get(f"/studies/{study.pk}/files/precision.exe").status_code == 404
