import pytest

from annotate.models import Lexicon
from annotate.services import editing, lexicons, studies
from delearn import entailment
from delearn.evaluation import DE
from tests.entail.sets import evaluated
from tests.support.imported import give_labels, study_of, upload
from tests.support.making import client_for


class Editor:
    """Edits through the API, always naming the version and the keys that it last saw."""

    def __init__(self, user, lexicon):
        self.client = client_for(user)
        self.seen = self.client.get(f"/api/lexicons/{lexicon.pk}/").json()

    def __getitem__(self, word):
        return next(each for each in self.seen["operators"] if each["word"] == word)

    @property
    def words(self):
        return [each["word"] for each in self.seen["operators"]]

    def send(self, method, path, **fields):
        address = f"/api/lexicons/{self.seen['id']}/{path}/"
        response = getattr(self.client, method)(address, fields, content_type="application/json")
        if response.status_code == 201:
            self.seen = response.json()
        return response.json().get("detail")


@pytest.fixture
def lexicon(researcher, run):
    words = ["banned", "denied", "refused"]
    study = study_of(researcher, run, {"ours": words})
    give_labels(researcher, study, {word: [DE, DE] for word in words})
    studies.close(researcher, study)
    return lexicons.from_study(researcher, study)


@pytest.fixture
def editor(researcher, lexicon):
    return Editor(researcher, lexicon)


def test_each_save_is_a_version_and_earlier_ones_stay(researcher, lexicon, editor):
    editor.send("patch", f"entries/{editor['denied']['key']}", citation="deny that", reaches=["clause"])
    editor.send("delete", f"entries/{editor['banned']['key']}")
    assert (editor.seen["version"], editor.words) == (3, ["denied", "refused"])
    assert editor["denied"]["history"] == ["Corrected: citation, reaches."]
    assert Editor(researcher, lexicon).words == ["banned", "denied", "refused"]
    assert [each["version"] for each in editor.client.get("/api/lexicons/").json()["results"]] == [3]
    assert lexicons.from_study(researcher, lexicon.study).version == 3

    first = Editor(researcher, lexicon)
    first.send("post", "restore")
    assert (first.seen["version"], len(first.words)) == (4, 3)


def test_merging_keeps_all_the_evidence_and_splitting_takes_a_forms_sentences_along(editor):
    editor.send("post", "merge", keys=[editor[word]["key"] for word in ("denied", "refused")])
    merged = editor["denied"]
    assert (editor.words, merged["forms"]) == (["banned", "denied"], ["refused"])
    assert [place["rank"] for place in merged["found_by"]] == [2, 3]
    assert merged["history"] == ["Joined by “refused”, which was judged 2 DE."]
    editor.send("post", f"entries/{merged['key']}/split", citation="refuse", forms=["refused"])
    for word in ("denied", "refused"):
        assert [word in each["text"] for each in editor[word]["attested"]] == [True] * 3


def test_an_added_word_is_framed_and_attested_by_the_corpus(editor):
    editor.send("post", "entries", word="Doubted", marker="whether")
    added = editor["doubted"]
    assert (added["citation"], added["marker"], added["history"]) == (
        "doubted",
        "whether",
        ["Added by hand."],
    )
    assert "doubted" in added["attested"][0]["text"]
    assert "already" in editor.send("post", "entries", word="doubted", marker="whether")


def test_the_known_operators_are_offered_until_they_are_included(editor):
    def offered():
        return [
            each["word"]
            for each in editor.client.get(f"/api/lexicons/{editor.seen['id']}/known/").json()["results"]
        ]

    assert {"not", "without"} < set(offered())
    editor.send("post", "known", words=["not", "without"])
    assert editor.words[3:] == ["not", "without"]
    assert {"not", "without"}.isdisjoint(offered())


def test_two_people_edit_side_by_side_and_neither_overwrites_the_other(researcher, lexicon, editor):
    other, late = Editor(researcher, lexicon), Editor(researcher, lexicon)
    editor.send("patch", f"entries/{editor['denied']['key']}", marker="that")
    other.send("patch", f"entries/{other['banned']['key']}", marker="from")
    assert [other[word]["marker"] for word in ("denied", "banned")] == ["that", "from"]
    assert "changed or removed since" in late.send("patch", f"entries/{late['denied']['key']}", marker="of")


def test_an_evaluation_keeps_the_version_that_it_used(researcher, lexicon, editor):
    evaluation = evaluated(researcher, lexicons=[str(lexicon.pk)])
    editor.send("delete", f"entries/{editor['banned']['key']}")
    assert "banned" in evaluation.entries.get().stored_lexicon.words
    assert (
        "An evaluation uses" in editor.client.delete(f"/api/lexicons/{editor.seen['id']}/").json()["detail"]
    )
    assert Lexicon.objects.count() == 2


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_a_corrected_frame_reaches_entailment_through_the_files(editor, extension):
    editor.send("post", "entries", word="rule", citation="rule out", particle="out", reaches=["object"])
    content = editor.client.get(f"/api/lexicons/{editor.seen['id']}/files/{extension}/").content
    read = entailment.Lexicon.read(f"ours.{extension}", data=content)
    assert read.operators == tuple(entry.operator for entry in Lexicon.objects.first().entries)
    assert entailment.judge("They ruled out taxes.", "They ruled out new taxes.", lexicon=read).entails
    assert not entailment.judge("They ruled countries.", "They ruled new countries.", lexicon=read).entails


def test_only_its_owner_edits_an_imported_list(researcher, outsider):
    listed = lexicons.import_list(researcher, upload("deny\nban"), "en")
    colleague = Editor(outsider, listed)
    assert "Only an admin" in colleague.send("delete", f"entries/{colleague['ban']['key']}")


def test_a_list_is_compared_by_whole_families(researcher):
    ours, theirs = (
        lexicons.import_list(researcher, upload(words), "ro")
        for words in ("afectate\nrespins\nlipsit", "afecta\na respinge")
    )
    rows = client_for(researcher).get(f"/api/lexicons/{ours.pk}/against/{theirs.pk}/").json()["results"]
    assert [row["On the list as"] for row in rows] == ["afecta", "a respinge", ""]


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_an_exported_lexicon_comes_back_with_its_records(researcher, editor, extension):
    editor.send("patch", f"entries/{editor['denied']['key']}", marker="that", part_of_speech="verb")
    content = editor.client.get(f"/api/lexicons/{editor.seen['id']}/files/{extension}/").content
    exported = [entry.operator for entry in Lexicon.objects.first().entries]
    imported = lexicons.import_list(researcher, upload(content, f"ours.{extension}"), "en")
    assert [entry.operator for entry in imported.entries] == exported


def test_a_merger_keeps_the_frame_and_a_word_that_is_there_is_not_added_bare(editor):
    editor.send("patch", f"entries/{editor['refused']['key']}", citation="refuse to", reaches=["clause"])
    editor.send("post", "merge", keys=[editor[word]["key"] for word in ("denied", "refused")])
    assert editor["refused"]["citation"] == "refuse to"
    assert "already" in editor.send("post", "entries", word="refuse to")
    assert "needs a word" in editor.send("post", "entries", word="...")


def test_a_clitic_negation_is_a_form_of_the_plain_one(researcher):
    listed = lexicons.import_list(researcher, upload("refuza"), "ro")
    assert [each.forms for each in editing.known_operators(listed)] == [("nu", "n-", "n")]
