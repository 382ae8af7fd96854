import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from sklearn.metrics import cohen_kappa_score

from annotate.services import annotators, conference, labelling, lexicons, studies
from delearn.evaluation import DE, HARD, NOT_DE
from delearn.evaluation.findings import EXHIBITS
from tests.support.imported import give_labels, study_of, table
from tests.support.making import client_for, judge, label_all, make_run, make_study, true_label, unlabelled

TABS = ["results/", "compare/", "agreement/", "report/"]
RANKINGS = {"ours": ["deny", "denied", "ban", "doubt"], "theirs": ["ban", "cat", "dog", "hen"]}
VOTES = {
    "deny": [DE, DE, DE],
    "denied": [DE, DE, None],
    "ban": [DE, DE, NOT_DE],
    "doubt": [HARD, HARD, HARD],
    "cat": [NOT_DE, NOT_DE, NOT_DE],
    "dog": [NOT_DE, DE, HARD],
    "kettle": [NOT_DE, NOT_DE, NOT_DE],
    "shovel": [DE, DE, DE],
}


@pytest.fixture
def member(researcher):
    return client_for(researcher)


@pytest.fixture
def judged(researcher, run):
    study = study_of(researcher, run, RANKINGS, ["kettle", "shovel"])
    give_labels(researcher, study, VOTES)
    return study


def text(client, study, tab):
    response = client.get(f"/studies/{study.pk}/{tab}")
    assert response.status_code == 200
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def bounds(client, study, **view):
    """At the deepest k of each ranking, and for the distractors."""
    rows = table(client, study, "precision", **view)
    return {row["Ranking"]: (row["Precision"], row["Upper bound"]) for row in rows}


def coefficients(client, study):
    return {row["Coefficient"]: row for row in table(client, study, "agreement")}


def two_speakers(researcher, run, pairs):
    votes = {f"word{number}": pair for number, pair in enumerate(pairs)}
    study = study_of(researcher, run, {"all": list(votes)})
    give_labels(researcher, study, votes)
    return study


def test_precision_has_bounds_and_a_base_rate_in_each_view(member, judged):
    assert bounds(member, judged) == {"ours": (0.5, 0.75), "theirs": (0, 0.75), "Base rate": (0.5, 0.5)}
    assert bounds(member, judged, labels="majority")["ours"] == (0.75, 0.75)
    assert bounds(member, judged, labels="A3")["ours"] == (0.25, 0.5)
    assert (
        "“ours” leads so far, with 2 confirmed operators in its top 4: a precision of 50–75%, against 50%"
        in text(member, judged, "results/")
    )


def test_the_place_that_a_second_form_gives_up_is_open_and_not_a_miss(researcher, member, run):
    study = study_of(researcher, run, {"ours": [*RANKINGS["ours"], "unpooled"]}, top_k=4)
    give_labels(researcher, study, VOTES)
    assert bounds(member, study, labels="majority", words="lemma")["ours"] == (0.5, 0.75)


def test_the_page_opens_on_the_best_ranking_and_the_api_on_the_first(researcher, member, run):
    study = study_of(researcher, run, {"theirs": RANKINGS["theirs"], "ours": ["deny", "doubt"]})
    give_labels(researcher, study, VOTES)
    theirs, ours = study.rankings.values_list("pk", flat=True)
    page = text(member, study, "results/")
    assert "Its words, best first deny DE" in page
    assert "ours (lists only 2 words) 50%" in page
    assert f"top_k.csv?ranking={ours}" in member.get(f"/studies/{study.pk}/results/").text
    assert "Its words, best first ban" in text(member, study, f"results/?ranking={theirs}")
    assert table(member, study, "top_k") == table(member, study, "top_k", ranking=theirs)


def test_the_newest_ruling_counts_for_precision_and_never_for_agreement(researcher, member, judged):
    before = coefficients(member, judged)
    studies.start_conference(researcher, judged)
    for label in (NOT_DE, DE):
        conference.rule(researcher, judged, judged.items.get(word="ban").key, label)
    assert bounds(member, judged)["ours"] == (0.75, 0.75)
    assert coefficients(member, judged) == before


def test_any_two_rankings_compare_on_the_words_that_they_do_not_share(member, judged):
    ours, theirs = judged.rankings.values_list("pk", flat=True)
    row = table(member, judged, "comparison", ranking=theirs, against=ours)[-1]
    assert (row["First"], row["Shared"], row["Least difference"], row["Greatest difference"]) == (
        "theirs",
        1,
        -0.5,
        0,
    )
    assert "Only in ours deny DE denied DE doubt Hard" in text(member, judged, "compare/")
    assert "the same words" in text(member, judged, f"compare/?ranking={ours}&against={ours}")


def test_a_run_has_a_row_for_each_iteration_and_namesakes_stay_apart(admin, researcher, member, run):
    twin = make_run(admin, run.corpus)
    twin.name = run.name
    twin.save()
    study = make_study(researcher, run, twin, people=1)
    label_all(study.annotators.get())
    assert list(bounds(member, study)) == [f"{run}, iteration 2", f"{run} (2), iteration 2", "Base rate"]
    counts = {row["Iteration"]: row["DE"] for row in table(member, study, "iterations")}
    assert counts == {
        each.number: list(map(true_label, each.words[:12])).count(DE) for each in run.iterations.all()
    }


def test_hidden_repeats_count_only_towards_self_consistency(researcher, member, run):
    study = make_study(researcher, run, people=2, top_k=20, repeat_share=0.2)
    for person in study.annotators.all():
        for card in unlabelled(person):
            judge(
                person,
                card,
                HARD if card.is_repeat else true_label(card.item.word),
                seconds=9 if card.is_repeat else 2,
            )
    first = table(member, study, "annotators")[0]
    assert (first["Self-consistency"], first["Seconds a word"], first["Words"]) == (0, 2, study.items.count())
    assert first["Repeats"] == study.annotators.first().cards.filter(is_repeat=True).count() > 0
    assert coefficients(member, study)["Cohen's kappa"]["Value"] == 1
    assert not any(row["Hard"] or row["Unresolved"] for row in table(member, study, "precision"))


def test_hard_is_a_label_and_a_missing_one_is_not(researcher, member, run):
    study = two_speakers(researcher, run, [(DE, DE), (HARD, HARD), (NOT_DE, None), (None, DE)])
    alpha = coefficients(member, study)["Krippendorff's alpha"]
    assert (alpha["Value"], alpha["Items"]) == (1, 2)


def test_a_pairs_kappa_is_on_the_words_that_both_labelled(member, judged):
    both = [(first, third) for first, _, third in VOTES.values() if third]
    row = table(member, judged, "pairs")[1]
    assert (row["First"], row["Second"], row["Items"]) == ("A1", "A3", 7)
    assert row["Cohen's kappa"] == pytest.approx(cohen_kappa_score(*zip(*both, strict=True)))
    assert table(member, judged, "confusion", first="A1", second="A3")[0] == {
        "A1 / A3": DE,
        DE: 2,
        NOT_DE: 1,
        HARD: 0,
    }


def test_one_label_throughout_is_null_with_a_reason_beside_full_agreement(researcher, member, run):
    study = two_speakers(researcher, run, [(NOT_DE, NOT_DE)] * 5)
    found = coefficients(member, study)
    assert (found["Raw agreement"]["Value"], found["Cohen's kappa"]["Value"]) == (1, None)
    assert "Only one label" in found["Cohen's kappa"]["Note"]
    assert "agree 100% of the time" in text(member, study, "agreement/")
    assert not any(re.search(r"\bnan\b", text(member, study, tab), re.IGNORECASE) for tab in TABS)


def test_the_kappa_paradox_is_explained_and_a_negative_kappa_stays_a_number(researcher, member, run):
    study = two_speakers(researcher, run, [(NOT_DE, NOT_DE)] * 118 + [(NOT_DE, DE)] * 5 + [(DE, NOT_DE)] * 2)
    page = text(member, study, "agreement/")
    assert "agree 94% of the time, yet kappa is only -0.03, because 97% of the labels are “not DE”" in page
    assert "Gwet's AC1 is 0.94" in page
    assert "Cohen's kappa,-0.023" in member.get(f"/studies/{study.pk}/files/agreement.csv").text


def test_a_draft_an_unlabelled_study_and_a_lone_annotator_get_sensible_pages(researcher, member, run):
    study = make_study(researcher, run, people=1, is_open=False)
    for step in (lambda: None, lambda: studies.open_for_labelling(researcher, study)):
        step()
        assert all("No labels yet" in text(member, study, tab) for tab in TABS[:3])
        assert member.get(f"/studies/{study.pk}/files/archive.zip").status_code == 200
        assert all(isinstance(table(member, study, name), list) for name in EXHIBITS.keys() - {"confusion"})
    label_all(study.annotators.get())
    assert "8 confirmed operators" in text(member, study, "results/")
    assert "agreement cannot be measured" in text(member, study, "agreement/")


def test_a_view_of_something_that_is_not_there_names_the_cause(member, judged):
    for query, cause in [
        ("ranking=0", "no such ranking"),
        ("labels=A9", "no annotator"),
        ("words=x", "lemma"),
    ]:
        response = member.get(f"/studies/{judged.pk}/results/?{query}")
        assert response.status_code == 400
        assert cause in response.text


def test_a_member_who_annotates_sees_results_only_after_handing_in(researcher, member, study):
    part = annotators.add_staff_annotator(researcher, study, researcher)
    assert "Results" not in text(member, study, "")
    assert member.get(f"/studies/{study.pk}/results/").status_code == 403
    label_all(part)
    labelling.hand_in(part)
    report = text(member, study, "report/")
    assert "once they had handed in: A4" in report
    assert "cannot tell whether they were blind" in report


def test_the_number_of_queries_does_not_grow_with_the_study(admin, researcher, member, run):
    def queries(*runs, **size):
        study = make_study(researcher, *runs, **size)
        for at, person in enumerate(study.annotators.all()):
            label_all(person, lambda word, at=at: HARD if at and word < "c" else true_label(word))
        studies.close(researcher, study)
        lexicon = lexicons.from_study(researcher, study)
        paths = [f"/studies/{study.pk}/{tab}" for tab in ["", "pool/", "files/labels.csv", *TABS]]
        paths += [f"/api/studies/{study.pk}/{name}/" for name in ("labels", "words", "results/recall")]
        paths += ["/studies/", "/runs/", "/lexicons/", "/api/lexicons/", f"/lexicons/{lexicon.pk}/"]
        counts = []
        for path in paths:
            with CaptureQueriesContext(connection) as made:
                assert member.get(path).status_code == 200
            counts.append(len(made))
        return counts

    assert queries(run, people=2, top_k=4) == queries(run, make_run(admin, run.corpus), people=4, top_k=15)
