"""A study that keeps looking, with the real encoder."""

import pytest

from annotate.models import Study
from annotate.services import labelling, lexicons, studies
from delearn.errors import InputError
from delearn.evaluation import DE, NOT_DE
from delearn.evaluation.rounds import has_run_dry
from runs import steps
from tests.support.imported import table
from tests.support.making import client_for, label_all, make_study, true_label
from tests.support.text import OPERATORS


@pytest.fixture
def study(researcher, run):
    return make_study(researcher, run, people=1, top_k=3, budget=30)


def label_to_the_end(annotator):
    """As the screen does, with a worker's help. Gives the decks that it was sent."""
    decks = []
    while True:
        label_all(annotator)
        decks.append(deck := labelling.take_deck(annotator))
        steps.see_through(Study.objects.get(pk=annotator.study_id).job)
        if deck["labelled"] == deck["total"] and not deck["expects_more"]:
            return decks


def test_rounds_find_what_the_ranking_missed_and_leave_its_figures_alone(researcher, study):
    member, annotator = client_for(researcher), study.annotators.get()
    label_all(annotator)
    with pytest.raises(InputError, match="on their way"):
        labelling.hand_in(annotator)

    def figures():
        return [row for name in ("top_k", "recall") for row in table(member, study, name)]

    before = figures()
    decks = label_to_the_end(annotator)
    labelling.hand_in(annotator)
    assert figures() == before
    assert "round" not in str([card.keys() for deck in decks for card in deck["cards"]])

    first, *later = table(member, study, "rounds")
    assert 0 < sum(row["Words"] for row in later) <= 30
    assert first["Found so far"] < later[-1]["Found so far"]
    assert study.items.filter(is_distractor=True).count() > first["Words"]
    assert f"{later[-1]['Found so far']} operators in" in member.get(f"/studies/{study.pk}/").text
    assert "kernel ridge" in member.get(f"/studies/{study.pk}/report/").text
    assert b"Operators found" in member.get(f"/api/studies/{study.pk}/files/rounds.svg/").content

    studies.close(researcher, study)
    entries = lexicons.from_study(researcher, study).entries
    assert {entry.operator.word for entry in entries} == set(OPERATORS)
    assert any(place["ranking"] == "round 1" for entry in entries for place in entry.found_by)


def test_setting_the_budget_to_nothing_lets_annotators_finish(researcher, study):
    label_all(annotator := study.annotators.get(), true_label)
    studies.change(researcher, study, budget=0)
    assert not labelling.take_deck(annotator)["expects_more"]
    labelling.hand_in(annotator)


def test_a_round_that_cannot_be_chosen_says_why_and_holds_nobody_up(researcher, study, monkeypatch, tmp_path):
    monkeypatch.setenv("DELEARN_ENCODER", str(tmp_path))
    label_all(annotator := study.annotators.get())
    assert labelling.take_deck(annotator)["expects_more"]
    steps.work_on(study.job_id)
    assert "no more rounds come until you retry" in client_for(researcher).get(f"/studies/{study.pk}/").text
    labelling.hand_in(annotator)


@pytest.mark.parametrize("found, is_dry", [(5, True), (9, False)])
def test_the_yield_has_fallen_once_it_is_within_the_distractors_interval(found, is_dry):
    """6 of 100 distractors give an interval up to 12.5%."""
    words, distractors = [f"w{n}" for n in range(75)], [f"d{n}" for n in range(100)]
    labels = dict.fromkeys(words + distractors, NOT_DE) | dict.fromkeys(
        words[: 25 + found] + distractors[:6], DE
    )
    assert has_run_dry([words[:25], words[25:50], words[50:]], distractors, labels) is is_dry
    assert not has_run_dry([words[50:]], distractors, labels)
