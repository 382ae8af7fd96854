import io
import json
import zipfile
from dataclasses import replace

import pytest

from delearn.evaluation import DE, HARD, NOT_DE, Findings, summaries
from delearn.evaluation.findings import Ranking, Word
from delearn.evaluation.precision import substitutes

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


def study_of(top_k, rankings, labels):
    """A word's lemma is the word without a final s."""
    words = [Word(word, word.removesuffix("s"), False, None) for word in labels]
    votes = [(word, "A1", label, None, None, None) for word, label in labels.items()]
    return Findings(top_k, ["A1"], rankings, words, votes)


def test_substitutes_are_the_next_words_of_lemmas_that_have_no_place_yet():
    ranking = ["ban", "bans", "lack", "lacks", "doubt", "cat"]
    assert substitutes(ranking, 3, lambda word: word.removesuffix("s")) == ["doubt"]
    assert substitutes(ranking, 3, str) == []


@pytest.mark.parametrize(
    ("deeper", "de", "unjudged", "note"),
    [(["doubt"], 3, 0, ""), (["unpooled"], 2, 1, ""), (None, 2, 1, ""), ([], 2, 0, "only 2 listed")],
)
def test_a_freed_place_goes_to_the_next_word_with_its_label(deeper, de, unjudged, note):
    ranking = Ranking(1, "ours", None, ["ban", "bans", "lack"], deeper)
    study = read_back(study_of(3, [ranking], dict.fromkeys([*ranking.words, "doubt"], DE)).as_dict())
    row = study.seen(words="lemma").exhibit("precision").records()[-1]
    assert (row["DE"], row["Unjudged"], row["Note"]) == (de, unjudged, note)
    assert study.precision(study.ranking).de == 3


def test_a_short_ranking_is_summed_up_compared_and_drawn_only_as_far_as_it_goes():
    words = [f"word{number}" for number in range(30)]
    short, full = Ranking(1, "short", None, ["a", "b", "c", "d"]), Ranking(2, "full", None, words)
    labels = {"a": DE, "b": DE, "c": NOT_DE, "d": NOT_DE} | dict.fromkeys(words, DE)
    labels |= dict.fromkeys(words[:2], NOT_DE)
    assert summaries.precision_summary(study_of(30, [short], labels)) == (
        "“short” has 2 confirmed operators in its list of only 4 words: a precision of 50%."
    )
    study = study_of(30, [short, full], labels)
    assert summaries.comparison_summary(study).startswith("The two are level at k = 4 ")
    precision, comparison = study.exhibit("precision"), study.exhibit("comparison")
    rows = {row["k"]: row["Precision"] for row in precision.records() if row["Ranking"] == "short"}
    assert (rows[4], rows[30]) == (0.5, 2 / 30)
    assert [row["k"] for row in comparison.records() if not row["Note"]] == [4]
    assert comparison.figure() == replace(comparison, rows=comparison.rows[:1]).figure()


def test_a_ranking_with_no_words_has_no_precision_and_no_comparison():
    study = study_of(2, [Ranking(1, "none", 0, []), Ranking(2, "some", 0, ["ban"])], {"ban": DE})
    assert summaries.percent(study.precision(study.ranking)) == "–"
    assert "nothing to compare" in summaries.comparison_summary(study)
    assert b"Too few words" in study.exhibit("comparison").figure()
