import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import pytest

from delearn import evaluation
from delearn.evaluation import DE, HARD, NOT_DE, Ratings
from delearn.evaluation.drawing import render
from delearn.tables import read_table

NAME = "=$\\bad{$ <b>&\x01"
RANKINGS = {NAME: ["ban", "few", "cat", "new"], "paper": ["cat", "ban"]}
VOTES = {"ban": [DE, DE], "few": [HARD, HARD], "cat": [NOT_DE, NOT_DE], "dog": [DE, NOT_DE], "lack": [DE, DE]}
ROWS = [(word, "ab"[at], label) for word in VOTES for at, label in enumerate(VOTES[word])]


def exhibits(rows=ROWS):
    ratings = Ratings.from_rows(rows)
    labels, agreement = evaluation.resolved_labels(ratings), evaluation.measure_agreement(ratings)
    ks, distractors = [2, 4], ["dog", "lack"]
    return {
        "iterations": evaluation.iterations_exhibit(dict(enumerate(RANKINGS.values())), labels, ks),
        "labels": evaluation.labels_exhibit(RANKINGS[NAME], labels, ks),
        "precision": evaluation.precision_exhibit(
            RANKINGS, labels, ks, distractors=distractors, lemmas={"few": "ban"}
        ),
        "comparison": evaluation.comparison_exhibit(RANKINGS, NAME, "paper", labels, ks),
        "recall": evaluation.recall_exhibit(RANKINGS, labels, 2, distractors=distractors),
        "agreement": evaluation.agreement_exhibit(agreement),
        "pairs": evaluation.pairs_exhibit(agreement),
        "by label": evaluation.by_label_exhibit(agreement),
        "confusion": evaluation.confusion_exhibit(ratings, "a", "b"),
        "annotators": evaluation.annotators_exhibit(
            ratings, repeats=[("a", DE, DE)], seconds={"a": [2, 4, 90]}
        ),
    }


def column(name, heading):
    return [record[heading] for record in exhibits()[name].records()]


def svg_text(exhibit):
    return "".join(ElementTree.fromstring(exhibit.figure("svg")).itertext())


def test_iterations_have_a_row_for_each_k_and_say_when_a_ranking_is_short():
    assert exhibits()["iterations"].rows == [
        (0, 2, 1, 1, 0, 0, 0.5, 0.5, ""),
        (0, 4, 1, 1, 0, 1, 0.25, 0.5, ""),
        (1, 2, 1, 0, 0, 0, 0.5, 0.5, ""),
        (1, 4, 1, 0, 0, 0, 0.25, 0.25, "only 2 listed"),
    ]


def test_precision_is_shown_by_lemma_and_for_distractors():
    assert (column("labels", "Hard"), column("precision", "Hard")[:2]) == ([1, 1], [0, 0])
    assert exhibits()["precision"].rows[-1][:9] == ("Base rate", "distractors", 2, 1, 0, 1, 0, 0.5, 1)


def test_a_de_distractor_does_not_count_against_recall():
    assert (column("recall", "Recall against the pool"), column("recall", "Average precision")) == (
        [1, 1],
        [1, 0.5],
    )


def test_annotators_have_shares_pace_and_consistency():
    assert column("annotators", DE) == [0.6, 0.4]
    assert column("annotators", "Seconds a word") == [4, None]
    assert column("annotators", "Self-consistency") == [1, None]


@pytest.mark.parametrize(
    "rows",
    [ROWS, [], ROWS[::2], [(word, who, DE) for word, who, _ in ROWS]],
    ids=["ordinary", "no labels", "one annotator", "one label"],
)
def test_any_study_gives_every_table_and_figure(rows):
    for exhibit in exhibits(rows).values():
        json.dumps(exhibit.records(), allow_nan=False)
        assert exhibit.latex().count(" & ") == (len(exhibit.rows) + 1) * (len(exhibit.filled_table()[0]) - 1)
        assert str(exhibit).startswith(exhibit.title[:5])
        assert not exhibit.chart or svg_text(exhibit).strip()


def test_no_rankings_give_a_figure_that_says_so():
    assert "Nothing to show yet" in svg_text(evaluation.iterations_exhibit({}, {}))
    assert "No rankings yet" in svg_text(evaluation.precision_exhibit({}, {}, distractors=["cat"]))


@pytest.mark.parametrize("name", ["precision", "comparison"])
def test_names_stay_text_in_figures(name):
    assert NAME[:-1] in svg_text(exhibits()[name])


def test_the_csv_is_safe_and_reads_back_exactly():
    data = exhibits()["comparison"].csv()
    _, record = next(read_table("t.csv", {"first": [], "95% low": []}, data=data).records())
    assert b"\r\n'=" in data
    assert (record["first"], float(record["95% low"])) == (NAME, column("comparison", "95% low")[0])


@pytest.mark.parametrize(("image_format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_figures_are_the_same_bytes_from_any_thread_at_any_time(image_format, start):
    draw = partial(render, "stacked", exhibits()["labels"].records(), dark=False)
    with ThreadPoolExecutor(3) as pool:
        (image,) = set(pool.map(draw, [image_format] * 3))
    assert image.startswith(start)
    assert b"CreationDate" not in image


def test_tables_need_neither_matplotlib_nor_scipy():
    script = (
        "import sys; from delearn.evaluation import *; labels_exhibit(['a'], {}).latex();"
        "measure_agreement(Ratings.from_rows([('a', 'x', DE), ('a', 'y', DE)]));"
        "print({'matplotlib', 'scipy', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(("depth", "ks"), [(1, [1]), (50, [10, 20, 30, 40, 50]), (75, [20, 40, 60, 75])])
def test_cutoffs_are_round_and_end_at_the_depth(depth, ks):
    assert evaluation.cutoffs(depth) == ks
