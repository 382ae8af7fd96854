import io
import re
import unicodedata
from unittest.mock import ANY

import openpyxl
import pytest

from annotate.models import Card, Judgment, Lexicon, Stage
from annotate.services import studies
from delearn_base.accounts.models import Event
from tests.support.imported import study_of, upload
from tests.support.making import client_for, label_all, make_corpus, make_run, unlabelled

RANKING = [["Word", "Score"], ["NaN", "1"], ["Denied", "9"], ["007", "3"], ["true", "2"]]
LABELS = [
    ["WORD", "Annotator", "label"],
    ["Denied", "Ana", "de"],
    ["banned", "ana", "Non-DE"],
    ["zzz", "Ana", "yes"],
]


@pytest.fixture
def member(researcher):
    return client_for(researcher)


def spellings(rows):
    """The same table as people save it."""
    for separator in ",;\t":
        for start in ("", "\ufeff", "Results of our trial\n\n"):
            for newline in ("\n", "\r\n\r\n"):
                yield upload(start + newline.join(map(separator.join, rows)))
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["Results of our trial"], [], *rows]:
        book.active.append(row)
    book.save(saved)
    yield upload(saved.getvalue(), "table.xlsx")


def send(client, study, kind, file, **fields):
    file = upload(file) if isinstance(file, str | bytes) else file
    return client.post(f"/api/studies/{study.pk}/imports/{kind}/", {"file": file, **fields})


def previewed(client, page, file, **fields):
    return client.post(page, {"file": file, **fields}, headers={"HX-Request": "true"}).text


def imported_labels(study):
    cards = Card.objects.filter(annotator__study=study, annotator__user=None)
    return set(cards.values_list("item__word", "annotator__name", "label"))


def test_every_spelling_of_a_file_previews_alike_and_stores_nothing(member, study):
    for file in spellings(RANKING):
        assert send(member, study, "ranking", file, preview=True).json()["words"] == [
            "denied",
            "007",
            "true",
            "nan",
        ]
    for file in spellings(LABELS):
        assert send(member, study, "labels", file, preview=True).json() == {
            "layout": ANY,
            "total": 2,
            "counts": {"Ana": {"DE": 1, "not DE": 1, "Hard": 0}},
            "outside": ["zzz"],
            "frozen": [],
        }
    for file in spellings(RANKING):
        answer = member.post(
            "/api/lexicons/import/", {"file": file, "language": "EN", "preview": True}
        ).json()
        assert [each["word"] for each in answer["operators"]] == ["nan", "denied", "007", "true"]
    assert (study.rankings.count(), imported_labels(study), Lexicon.objects.count()) == (3, set(), 0)


def test_an_imported_ranking_sends_out_only_its_new_words_and_only_once(researcher, member, study, annotator):
    label_all(annotator)
    studies.close(researcher, study)
    page = f"/studies/{study.pk}/import/"
    preview = previewed(member, page, upload("denied\nzyzzyva\n", "Rival.txt"))
    assert all(words in preview for words in ("1 is new", "The corpus lacks these", "The study reopens"))

    assert member.post(page, {"file": upload("denied\nzyzzyva\n", "Rival.txt")}).status_code == 302

    study.refresh_from_db()
    assert (study.stage, study.rankings.last().words) == (Stage.LABELLING, ["denied", "zyzzyva"])
    assert [card.item.word for card in unlabelled(annotator)] == ["zyzzyva"]
    assert Event.objects.get(action="imported ranking").user == researcher
    assert "already has a ranking" in send(member, study, "ranking", "denied", name="Rival").json()["detail"]
    frozen = send(member, study, "labels", "word,label\ndenied,no\nzyzzyva,no").json()
    assert (frozen["frozen"], imported_labels(study)) == (["denied"], {("zyzzyva", "table", "not DE")})


def test_labels_can_be_sent_twice_added_to_and_removed(researcher, member, study):
    for _ in range(2):
        fields = {"file": upload("word,label\ndenied,DE"), "annotator": "Ana"}
        assert member.post(f"/studies/{study.pk}/import/labels/", fields).status_code == 302
    assert send(member, study, "labels", "word,ANA\ndenied,DE\nbanned,?").json()["total"] == 1
    assert imported_labels(study) == {("denied", "Ana", "DE"), ("banned", "Ana", "Hard")}
    assert (
        Judgment.objects.count()
        == Event.objects.filter(action="imported labels", user=researcher).count()
        == 2
    )

    invited, *_, imported = study.annotators.all()
    assert member.delete(f"/api/studies/{study.pk}/imports/labels/{invited.pk}/").status_code == 400
    assert member.delete(f"/api/studies/{study.pk}/imports/labels/{imported.pk}/").status_code == 204
    assert (imported_labels(study), study.annotators.count()) == (set(), 3)


def test_one_fault_refuses_the_whole_file_with_its_cause(researcher, member, study):
    send(member, study, "labels", "word,Ana\ndenied,DE")
    start = "word,annotator,label\nbanned,Dan,DE\n"
    for content, cause in [
        (start + "refused,Dan,maybe", "line 3: “maybe” is not a label"),
        (start + "Banned,Dan,Hard", "line 3: another spelling"),
        (start.encode() + b"refus\xed\xa0\x80,Dan,DE", "line 3: this is not UTF-8"),
        (start + "denied,Ana,no", "from an earlier import"),
        (start + "denied,speaker 1,no", "Speaker 1 labels in this study already"),
        (start + f"denied,{'n' * 101},no", "over 100 characters"),
        (start + "".join(f"denied,n{number},no\n" for number in range(200)), "at most 200 annotators"),
        ("word,label\nzzz,DE", "None of the words"),
        (upload('[{"word": "denied"}]', "labels.json"), "no label column"),
    ]:
        response = send(member, study, "labels", content)
        assert response.status_code == 400
        assert cause in response.json()["detail"]
    studies.close(researcher, study)
    assert "while a study is labelling" in send(member, study, "labels", start).json()["detail"]
    assert imported_labels(study) == {("denied", "Ana", "DE")}


def test_romanian_spellings_pool_as_one_word_and_turkish_keeps_its_cedilla(admin, researcher, member):
    written = ["Abţinut", "abținut", unicodedata.normalize("NFD", "abținut"), "şans"]
    pools = {}
    for language in ("tr", "ro"):
        run = make_run(admin, make_corpus(admin, language=language), seeds=["any"], iterations=0)
        study = study_of(researcher, run, {"theirs": written})
        pools[language] = study.rankings.get().words
    assert pools == {"ro": ["abținut", "șans"], "tr": ["abţinut", "abținut", "şans"]}
    send(member, study, "labels", "word,Ana\nABŢINUT,DE")
    assert imported_labels(study) == {("abținut", "Ana", "DE")}


def test_the_api_asks_with_the_layout_and_takes_the_answer(member, study):
    matrix = ",denied,banned,refused\nAna,DE,DE,so-so"
    asked = send(member, study, "labels", matrix).json()
    assert asked["answers"] == [{"annotators": "columns"}, {"annotators": "rows"}]
    assert [column["heading"] for column in asked["layout"]["columns"]] == ["", "denied", "banned", "refused"]
    choices = {"annotators": "rows", "column": ["ignored=banned", "label=#4"], "value": "Hard=so-so"}
    layout = send(member, study, "labels", matrix, **choices).json()["layout"]
    assert [column["role"] for column in layout["columns"]] == ["annotator", "label", "ignored", "label"]
    assert imported_labels(study) == {("denied", "Ana", "DE"), ("refused", "Ana", "Hard")}


def test_two_peoples_files_with_one_heading_stay_apart(member, study):
    send(member, study, "labels", "word,Is it DE?\ndenied,yes", annotator="Ana")
    send(member, study, "labels", upload("word,Is it DE?\ndenied,no", "Dan.csv"))
    assert imported_labels(study) == {("denied", "Ana", "DE"), ("denied", "Dan", "not DE")}


def test_only_what_was_previewed_is_imported(researcher, member, study):
    page, content = f"/studies/{study.pk}/import/", "word,gloss\nzyzzyva,weevil"
    seen = {"previewed": re.search('"previewed" value="(\\w+)"', previewed(member, page, upload(content)))[1]}

    def is_refused(content, **fields):
        return (
            "changed since the preview" in member.post(page, seen | {"file": upload(content), **fields}).text
        )

    assert is_refused(content + "\naardvark,pig")
    assert is_refused(content, column="word=gloss")
    studies.close(researcher, study)
    assert is_refused(content)
    assert study.rankings.count() == 3


def test_a_list_of_distractors_is_previewed_used_and_given_up(member, study):
    page, content = f"/studies/{study.pk}/import/distractors/", "word,translation\nmasă,Table"
    assert "The corpus lacks these" in previewed(member, page, upload(content))
    lists = []
    for fields in ({"file": upload(content), "column": "word=#2"}, {"clear": ""}):
        assert member.post(page, fields).status_code == 302
        study.refresh_from_db()
        lists.append(study.distractor_list)
    assert lists == [["table"], []]
