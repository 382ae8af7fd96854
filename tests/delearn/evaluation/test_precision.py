import pytest
from sklearn.metrics import average_precision_score
from statsmodels.stats.proportion import proportion_confint

from delearn.errors import InputError
from delearn.evaluation import (
    DE,
    HARD,
    NOT_DE,
    UNRESOLVED,
    Precision,
    average_precision,
    base_rate,
    precision_at,
    recall_at,
)

LABELS = {"ban": DE, "bans": DE, "few": HARD, "cat": NOT_DE, "doubt": UNRESOLVED, "deny": DE, "lack": DE}
RANKING = ["ban", "bans", "few", "cat", "doubt", "new", "deny"]


def test_hard_is_counted_beside_de_and_never_as_de():
    precision = precision_at(RANKING, LABELS, 4)
    assert (precision.lower, precision.upper, precision.hard) == (0.5, 0.5, 1)


def test_open_words_give_bounds():
    precision = precision_at(RANKING, LABELS, 6)
    assert precision == Precision(k=6, de=2, not_de=1, hard=1, unresolved=1, unjudged=1)
    assert (precision.lower, precision.upper) == (2 / 6, 4 / 6)
    low, high = proportion_confint(2, 6, method="wilson")[0], proportion_confint(4, 6, method="wilson")[1]
    assert precision.interval == pytest.approx((low, high))


def test_a_short_ranking_is_still_divided_by_k():
    precision = precision_at(RANKING, LABELS, 10)
    assert (precision.listed, precision.lower, precision.upper) == (7, 0.3, 0.5)


def test_only_a_lemmas_first_form_takes_a_place():
    assert precision_at(RANKING, LABELS, 3, lemmas={"bans": "ban"}) == Precision(3, 1, 1, 1, 0, 0)


def test_the_base_rate_is_the_distractors_precision():
    assert base_rate(["cat", "lack"], LABELS).lower == 0.5
    assert base_rate([], LABELS) is None


def test_recall_and_average_precision_count_the_pools_missed_words_and_skip_open_ones():
    assert recall_at(RANKING, LABELS, 7) == 3 / 4
    assert average_precision(RANKING, LABELS) == pytest.approx((1 / 1 + 2 / 2 + 3 / 5) / 4)


def test_average_precision_matches_scikit_learn_on_a_fully_judged_list():
    truth = [number % 3 == 1 or number % 7 == 0 for number in range(40)]
    labels = {str(number): DE if is_de else NOT_DE for number, is_de in enumerate(truth)}
    assert average_precision(labels, labels) == pytest.approx(
        average_precision_score(truth, range(40, 0, -1))
    )


def test_with_no_de_word_recall_is_undefined():
    assert (recall_at(RANKING, {}, 5), average_precision(RANKING, {})) == (None, None)


@pytest.mark.parametrize(
    ("labels", "k", "message"), [({"ban": "de"}, 1, "not a label"), ({}, 0, "at least 1")]
)
def test_mistakes_are_named(labels, k, message):
    with pytest.raises(InputError, match=message):
        precision_at(RANKING, labels, k)
