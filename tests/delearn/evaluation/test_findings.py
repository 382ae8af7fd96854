import io
import json
import zipfile

from delearn.evaluation import DE, HARD, NOT_DE, Findings
from delearn.evaluation.findings import Word

CORRECTED = [("ban", "A1", HARD, DE, 2.0, DE), ("cat", "A1", NOT_DE, None, 1.0, None)]


def read_back(saved):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("study.json", json.dumps(saved))
    return Findings.read(archive)


def corrected_study():
    return Findings(2, ["A1"], [], [Word(word, word, False, None) for word in ("ban", "cat")], CORRECTED)


def test_a_correction_after_the_repeat_changes_the_label_and_not_self_consistency():
    study = read_back(corrected_study().as_dict())
    assert study.labels["ban"] == HARD
    assert study.exhibit("annotators").records()[0]["Self-consistency"] == 1


def test_in_an_archive_with_five_fields_a_vote_the_label_stands_in():
    saved = corrected_study().as_dict()
    for vote in saved["votes"]:
        del vote["label_before_repeat"]
    study = read_back(saved)
    assert [vote["label_before_repeat"] for vote in study.as_dict()["votes"]] == [HARD, None]
    assert study.exhibit("annotators").records()[0]["Self-consistency"] == 0
