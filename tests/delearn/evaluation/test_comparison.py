from itertools import product

import numpy as np
import pytest
from scipy.stats import binom
from statsmodels.stats import proportion

from delearn.evaluation import DE, NOT_DE, compare_rankings


def judged(prefix, de, not_de):
    return {f"{prefix}{at}": label for at, label in enumerate([DE] * de + [NOT_DE] * not_de)}


def compared(first_de, second_de, places, shared=0):
    both = [f"both{at}" for at in range(shared)]
    first, second = judged("a", first_de, places - first_de), judged("b", second_de, places - second_de)
    return compare_rankings([*both, *first], [*second, *both], first | second, shared + places)


COUNTS = [(14, 6), (3, 9), (10, 10), (19, 1), (0, 4)]


@pytest.mark.parametrize(("first", "second"), COUNTS)
def test_the_p_value_matches_statsmodels(first, second):
    expected = proportion.score_test_proportions_2indep(first, 20, second, 20).pvalue
    assert compared(first, second, 20).p_value == pytest.approx(expected)


@pytest.mark.parametrize(("first", "second"), COUNTS)
def test_the_interval_matches_a_numerical_search_for_the_likeliest_proportions(first, second):
    for edge in compared(first, second, 20).interval:
        q = np.linspace(max(0, -edge), min(1, 1 - edge), 20_001)
        p = np.clip(q + edge, 0, 1)
        best = np.argmax(binom.pmf(first, 20, p) * binom.pmf(second, 20, q))
        variance = (p * (1 - p) + q * (1 - q))[best] / 20 * 40 / 39
        assert abs((first - second) / 20 - edge) / variance**0.5 == pytest.approx(1.96, abs=1e-3)


def test_shared_words_cancel_even_when_unjudged():
    alone, among_shared = compared(8, 2, 10), compared(8, 2, 10, shared=30)
    assert (among_shared.shared, among_shared.lower, among_shared.upper) == (30, 0.15, 0.15)
    assert among_shared.p_value == alone.p_value
    assert among_shared.interval == pytest.approx([edge / 4 for edge in alone.interval])


@pytest.mark.parametrize("k", [2, 5])
def test_the_same_words_in_another_order_do_not_differ(k):
    result = compare_rankings(["a", "b"], ["b", "a"], {"a": DE}, k)
    assert (result.lower, result.upper, result.interval, result.p_value) == (0, 0, (0, 0), 1)


def test_unjudged_words_never_make_a_difference_significant():
    first = judged("a", 10, 0)
    result = compare_rankings(first, judged("b", 0, 10), first, 10)
    assert (result.lower, result.upper, result.p_value) == (0, 1, 1)


def test_the_interval_excludes_zero_exactly_when_the_test_rejects():
    for first, second in product(range(9), repeat=2):
        result = compared(first, second, 8)
        assert (result.p_value < 0.05) == (result.interval.low > 0 or result.interval.high < 0)


@pytest.mark.parametrize(("first_chance", "second_chance"), [(0.5, 0.5), (0.7, 0.3), (0.3, 0.1)])
def test_exact_coverage_is_near_95_percent(first_chance, second_chance):
    chances = binom.pmf(range(26), 25, first_chance), binom.pmf(range(26), 25, second_chance)
    coverage = 0
    for first, second in product(range(26), repeat=2):
        low, high = compared(first, second, 25).interval
        coverage += chances[0][first] * chances[1][second] * (low <= first_chance - second_chance <= high)
    assert 0.93 < coverage < 0.97
