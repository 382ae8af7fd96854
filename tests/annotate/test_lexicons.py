import pytest

from annotate.models import Lexicon
from annotate.services import annotators, lexicons, studies
from delearn import entailment
from delearn.errors import InputError
from delearn.evaluation import DE, NOT_DE
from runs import steps
from runs.models import Run
from tests.support.imported import give_labels, study_of, upload
from tests.support.making import client_for, judge, label_all, make_corpus, make_study
from tests.support.text import OPERATORS

EXAMPLE = {"sentence": "He denied <any> crime", "general": "crime", "specific": "theft"}


@pytest.fixture
def member(researcher):
    return client_for(researcher)


@pytest.fixture
def lexicon(researcher, study, annotator):
    label_all(annotator)
    judge(annotator, annotator.cards.get(item__word="denied"), DE, example=EXAMPLE)
    studies.close(researcher, study)
    return lexicons.from_study(researcher, study)


def test_a_lexicon_holds_the_confirmed_operators_with_examples_and_provenance(member, run, lexicon):
    document = member.get(f"/lexicons/{lexicon.pk}/lexicon.json").json()
    operators = {each["word"]: each for each in document["operators"]}
    rank, iteration = min((each.words.index("denied") + 1, each.number) for each in run.iterations.all())
    assert (sorted(operators), document["language"]) == (sorted(OPERATORS), "en")
    assert [each["text"][slice(*each["spans"][0])] for each in operators["denied"].pop("attested")] == [
        "denied"
    ] * 3
    assert {name: value for name, value in operators["denied"].items() if value or name == "forms"} == {
        "word": "denied",
        "citation": "denied",
        "forms": [],
        "examples": [EXAMPLE],
        "votes": {DE: 1},
        "settled_by": "annotators",
        "found_by": [{"ranking": f"{run}, iteration {iteration}", "rank": rank}],
    }
    page = member.get(f"/lexicons/{lexicon.pk}/").text
    assert "He denied &lt;any&gt; crime" in page
    assert f"?lexicon={lexicon.pk}" in page
    for extension in ("csv", "json"):
        content = member.get(f"/api/lexicons/{lexicon.pk}/files/{extension}/").content
        assert sorted(entailment.Lexicon.read(f"l.{extension}", data=content).words) == sorted(OPERATORS)


def test_only_final_labels_make_a_lexicon_and_only_one(researcher, member, run):
    study = study_of(researcher, run, {"ours": ["deny", "denies", "ban"]})
    study.rankings.update(forms={"deny": ["deny", "denied", "denies"]})
    give_labels(researcher, study, {"deny": [DE, DE], "denies": [NOT_DE, NOT_DE], "ban": [DE, NOT_DE]})
    assert "Close the study" in member.post("/api/lexicons/", {"study": study.pk}).json()["detail"]
    studies.close(researcher, study)
    member.post(f"/studies/{study.pk}/lexicon/")
    member.post("/api/lexicons/", {"study": study.pk})
    made = Lexicon.objects.get()
    assert (made.words, made.operators[0]["forms"], made.judged) == (["deny"], ["denied"], ["denies", "deny"])


def test_follow_ups_are_guided_and_never_ask_for_a_judged_word_again(
    admin, researcher, member, corpus, lexicon
):
    settings = {
        "corpus": corpus.pk,
        "method": "paper",
        "min_frequency": 2,
        "min_contexts": 1,
        "iterations": 1,
    }
    assert member.post(f"/api/lexicons/{lexicon.pk}/runs/", settings).status_code == 403
    annotators.add_member(researcher, lexicon.study, admin)
    launcher, asked, latest = client_for(admin), set(lexicon.judged), lexicon
    for path in ("/lexicons/{}/follow-up/" + f"{corpus.pk}/", "/api/lexicons/{}/runs/"):
        launcher.post(path.format(latest.pk), settings)
        run = Run.objects.first()
        steps.see_through(run.job)
        study = make_study(admin, run, people=1, top_k=4)
        words = set(study.items.values_list("word", flat=True))
        assert set(OPERATORS) <= set(run.guidance.confirmed)
        assert words.isdisjoint(asked)
        assert member.get(f"/api/runs/{run.pk}/").json()["settings"]["confirmed"] >= len(OPERATORS)
        label_all(study.annotators.get(), lambda word: DE)
        studies.close(admin, study)
        asked, latest = asked | words, lexicons.from_study(admin, study)
    assert "earlier study had judged" in launcher.get(f"/studies/{study.pk}/report/").text
    with pytest.raises(InputError, match="follows this lexicon up"):
        lexicons.delete(researcher, lexicon)
    other_language = settings | {"corpus": make_corpus(admin, language="xx").pk}
    assert "is in xx" in launcher.post(f"/api/lexicons/{lexicon.pk}/runs/", other_language).json()["detail"]


def test_a_translated_list_is_compared_by_lemma(researcher, member, lexicon):
    turned_down = next(word for word in lexicon.judged if word not in OPERATORS)
    listed = lexicons.import_list(researcher, upload(f"Deny\nbans\nabstain\n{turned_down}"), "en")
    answer = member.get(f"/api/lexicons/{lexicon.pk}/against/{listed.pk}/").json()
    found = {row["Word"]: row["Found"] for row in answer["results"]}
    assert "missed 6 of the lexicon's 8 operators (75%)" in answer["reading"]
    assert (found["denied"], found["refused"]) == ("in both", "only in the lexicon")
    assert "never judged" in found["abstain"]
    assert "not confirmed" in found[turned_down]
    assert "denied,in both,deny" in member.get(f"/lexicons/{lexicon.pk}/against/{listed.pk}.csv").text
    romanian = lexicons.import_list(researcher, upload("refuza"), "ro")
    assert member.get(f"/lexicons/{lexicon.pk}/against/{romanian.pk}/").status_code == 400


def test_an_imported_list_is_the_labs_to_read_and_its_owners_to_delete(member, outsider):
    fields = {"file": upload("fără\nrefuză", "Ours.txt"), "language": "ro", "confirm": ""}
    path, colleague = member.post("/lexicons/import/", fields).url, client_for(outsider)
    page = colleague.get(path).text
    assert "refuză" in page
    assert "?lexicon=" not in page
    assert colleague.post(f"{path}delete/").status_code == 403
    assert member.delete(f"/api{path}").status_code == 204
    assert not Lexicon.objects.exists()
