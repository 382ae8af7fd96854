"""The same labels as each tool exports them. The words are also headings that the reader knows."""

import io
import json
import zipfile

import pytest

from delearn.errors import InputError
from delearn.evaluation import annotator_labels, ratings_table, read_labels, read_ratings
from delearn.tables import csv_text
from tests.support.tables import answered

WORDS = ["ban", "judge", "answer"]
LABELS = {"ana": ["DE", "not DE", "Hard"], "dan": ["DE", "not DE", "not DE"]}
VOTES = [(at, word, name, LABELS[name][at]) for at, word in enumerate(WORDS) for name in LABELS]
TIME = "2026-03-02 09:15:00"


def lines(records):
    return "\n".join(map(json.dumps, records))


def label_studio_csv():
    header = ["annotation_id", "annotator", "created_at", "id", "label", "lead_time", "verb", "verdict"]
    return csv_text(
        header, [[at, name, TIME, at, "new", 2.5, word, label] for at, word, name, label in VOTES]
    )


def label_studio_json():
    def annotation(name, label):
        result = [{"from_name": "verdict", "type": "choices", "value": {"choices": [label]}}]
        return {"completed_by": {"id": 1, "email": name}, "result": result, "was_cancelled": name == "eve"}

    everyone = LABELS | {"eve": ["DE"] * 3}
    tasks = [
        {
            "id": at,
            "data": {"text": word},
            "annotations": [annotation(n, own[at]) for n, own in everyone.items()],
        }
        for at, word in enumerate(WORDS)
    ]
    return json.dumps(tasks, indent=1)


def doccano():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, labels in LABELS.items():
            records = ({"id": at, "text": WORDS[at], "label": [each]} for at, each in enumerate(labels))
            archive.writestr(f"{name}.jsonl", lines(records))
        archive.writestr("admin.jsonl", lines([{"id": 0, "text": "ban", "label": []}]))
    return output.getvalue()


def prodigy():
    return lines(
        {"text": word, "_input_hash": at, "accept": [label], "_annotator_id": name}
        | {"answer": "ignore" if name == "eve" else "accept"}
        for at, word, name, label in [*VOTES, (0, "ban", "eve", "DE")]
    )


def mturk():
    header = [
        "HITId",
        "Title",
        "WorkerId",
        "AssignmentStatus",
        "Input.verb",
        "Answer.comment",
        "Answer.q",
        "Reject",
    ]
    rows = [[f"H{at}", "Words", name, "Approved", word, "", label] for at, word, name, label in VOTES]
    return csv_text(header, [*rows, ["H0", "Words", "eve", "Rejected", "ban", "", "DE"]])


def qualtrics():
    codes = ["StartDate", "Status", "Finished", "ResponseId", "Q1", "Q2_1", "Q2_2", "Q2_3"]
    texts = ["Start Date", "Response Type", "Finished", "Response ID", "Age", *(f"DE? - {w}" for w in WORDS)]
    ids = [json.dumps({"ImportId": code}) for code in codes]
    rows = [[TIME, "IP Address", "True", name, 30, *labels] for name, labels in LABELS.items()]
    return csv_text(codes, [texts, ids, [TIME, "Survey Preview", "True", "eve", 1, *["DE"] * 3], *rows])


def google_forms(stamp="Timestamp", question="{}"):
    rows = [[TIME, name, "Yes", *labels] for name, labels in LABELS.items()]
    return csv_text([stamp, "Name", "I consent", *map(question.format, WORDS)], rows)


EXPORTS = {
    "Label Studio CSV": label_studio_csv(),
    "Label Studio JSON": label_studio_json(),
    "doccano": doccano(),
    "Prodigy": prodigy(),
    "MTurk": mturk(),
    "Qualtrics": qualtrics(),
    "Forms": google_forms(),
    "Forms' questions": google_forms(question="Is {} DE?"),
    "Forms' grid": google_forms("Marcaj de timp", "Este DE? [{}]"),
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_an_export_reads_as_it_comes(tool):
    data = EXPORTS[tool] if isinstance(EXPORTS[tool], bytes) else EXPORTS[tool].encode()
    ratings = read_ratings("export", data=data)
    assert {name: list(annotator_labels(ratings, name).values()) for name in ratings.annotators} == LABELS
    assert {row[1:] for row in read_labels("export", data=data)} == {vote[1:] for vote in VOTES}


def test_a_word_with_only_strange_answers_is_not_dropped_unasked():
    with pytest.raises(InputError, match="“ban” does not hold the labels"):
        read_ratings("export", data=google_forms().replace("Yes,DE", "Yes,maybe").encode())


def test_two_choices_are_not_one_label():
    with pytest.raises(InputError, match=r"line 5: .* may be several labels"):
        read_ratings("export", data=prodigy().replace('["Hard"]', '["Hard", "DE"]').encode())


ASKED = ["ban", "rule out", "judge"]
ANSWERS = [["Yes", "No", "No"], ["Yes", "Yes", "No"], ["No", "Yes", "No"], ["Yes", "No", "Yes"]]


def survey(question, own=("Timestamp",), cells=("2026/03/02 9:1{0}:00",), answers=ANSWERS):
    header = [*own, *(question.format(word, at) for at, word in enumerate(ASKED, 1))]
    return csv_text(header, [[*(cell.format(at) for cell in cells), *row] for at, row in enumerate(answers)])


@pytest.mark.parametrize(
    "content",
    [
        survey("{1}. Is '{0}' DE?"),
        survey('"{0}" - is it DE?'),
        survey('Is {0} DE? (Try "They {0} dogs")'),
        survey("{0}是DE吗？", ["时间戳记"], ["2026/03/02 下午3:1{0}:00"]),
        survey("{0}", ["타임스탬프"], ["2026. 3. 2 오후 3:1{0}:00"]),
        survey("Is {0} DE?", ["Timestamp", "Do you consent?", "Are you 18?"], [TIME, "Yes", "Yes"]),
        survey("Q{1}[{0}]", ["id", "lastpage", "startlanguage", "seed"], ["{0}", "1", "en", "77{0}"]),
        survey("{0}", ["ID", "Start time", "Completion time", "Email"], ["{0}", TIME, TIME, "anonymous"]),
    ],
)
def test_a_survey_gives_the_words_that_it_asks_about(content):
    ratings = read_ratings("form.csv", data=content.encode())
    assert list(ratings.items) == ASKED
    assert [list(annotator_labels(ratings, name).values()) for name in ratings.annotators] == ANSWERS


def test_of_two_grids_the_user_names_one():
    content = survey("DE? [{0}]", ["Timestamp", "Known? [ban]", "Known? [judge]"], [TIME, "No", "No"])
    ratings = answered(ratings_table, content, "--column 'label=DE? [ban]'")
    assert [list(annotator_labels(ratings, name).values()) for name in ratings.annotators] == ANSWERS


def test_a_later_download_has_the_same_respondents_and_more():
    first = read_labels("form.csv", data=survey("DE? [{0}]", answers=ANSWERS[:1]).encode())
    assert set(first) < set(read_labels("form (1).csv", data=survey("DE? [{0}]").encode()))


@pytest.mark.parametrize("question", ["DE?{} [{}]", "DE?{} - {}"])
def test_a_grid_may_run_over_several_pages(question):
    words = ["ban", "omit", "not at all", "sing"]
    header = ["Timestamp", *map(question.format, ["", "", " (page 2)", " (page 2)"], words)]
    assert list(read_ratings("f.csv", data=csv_text(header, [[TIME, *["DE"] * 4]]).encode()).items) == words
