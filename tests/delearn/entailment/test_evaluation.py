import pytest
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from delearn.entailment import CHECK_NAMES, Confusion, Pair, compare, evaluate, judge_all

SAME, NEGATED = Pair("The dog barked.", "The dog barked."), Pair("The dog barked.", "The dog did not bark.")


def test_the_papers_tables():
    verdicts = judge_all([SAME, SAME, SAME, NEGATED, NEGATED, NEGATED, NEGATED], "ment-hard")
    figures = evaluate(verdicts, [True, True, False, False, False, True, None])
    accuracy, checks = figures.accuracy, {row.check: row for row in figures.checks}
    assert (accuracy.count, accuracy.total, figures.unlabelled) == (4, 6, 1)
    assert (accuracy.low, accuracy.high) == pytest.approx(proportion_confint(4, 6, method="wilson"))
    assert tuple(checks) == CHECK_NAMES
    assert (checks["negation"].accuracy.value, checks["negation"].frequency.value) == (2 / 3, 3 / 6)
    assert (checks["modal"].accuracy.value, checks["modal"].frequency.value) == (None, 0)
    assert figures.confusion == Confusion(true_yes=2, false_yes=1, false_no=1, true_no=2)
    assert {name: part.count for name, part in figures.by_decider.items()} == {"checks": 2, "threshold": 2}


def test_unlabelled_pairs_give_no_figures():
    assert evaluate(judge_all([SAME]), [None]).accuracy.value is None
    assert compare([True], [False], [None]).p_value is None


def test_two_systems_are_compared_on_the_pairs_where_they_differ():
    first, second = [True] * 18 + [False] * 2, [True] * 10 + [False] * 8 + [True] * 2
    comparison = compare(first, second, [True] * 20)
    assert (comparison.only_first_right, comparison.only_second_right, comparison.difference) == (8, 2, 0.3)
    assert comparison.p_value == pytest.approx(mcnemar([[10, 8], [2, 0]]).pvalue)
    assert comparison.low < 0.3 < comparison.high
