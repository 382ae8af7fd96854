import math
from dataclasses import replace

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import beta
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from delearn.evaluation import (
    DE,
    HARD,
    NOT_DE,
    Ratings,
    measure_agreement,
    pair_agreement,
    pairs_exhibit,
    self_consistency,
)
from delearn.evaluation.agreement import PRIOR_AGREEMENT, PRIOR_DISAGREEMENT
from delearn.evaluation.agreement_exhibits import COEFFICIENTS

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn", "ignore:::statsmodels", "ignore:::krippendorff")
seeded = settings(derandomize=True, deadline=None, max_examples=60)
LOPSIDED = [[NOT_DE, NOT_DE]] * 90 + [[DE, NOT_DE]] * 3 + [[NOT_DE, DE]] * 3


def tables(missing):
    cell = st.sampled_from([0, 1, 2, 3, None, None] if missing else [0, 1, 2, 3])
    return st.integers(2, 5).flatmap(
        lambda n: st.lists(st.lists(cell, min_size=n, max_size=n), min_size=1, max_size=25)
    )


def ratings_of(table):
    return Ratings.from_rows(
        (str(item), "abcde"[who], str(label))
        for item, row in enumerate(table)
        for who, label in enumerate(row)
        if label is not None
    )


def measured(table):
    return measure_agreement(ratings_of(table))


def reference(value):
    return pytest.approx(value) if math.isfinite(value) else None


@seeded
@given(tables(missing=False))
def test_fleiss_kappa_matches_statsmodels(table):
    assert measured(table).fleiss_kappa.value == reference(fleiss_kappa(aggregate_raters(table)[0]))


@seeded
@given(tables(missing=True))
def test_alpha_matches_krippendorff(table):
    assume(any(len(row) - row.count(None) > 1 for row in table))
    data = np.array(table, dtype=float).T
    expected = krippendorff.alpha(data, level_of_measurement="nominal", value_domain=[0, 1, 2, 3])
    assert measured(table).krippendorff_alpha.value == reference(expected)


@seeded
@given(tables(missing=True))
def test_cohens_kappa_matches_scikit_learn_on_the_items_that_both_labelled(table):
    both = [row[:2] for row in table if None not in row[:2]]
    assume(both)
    kappa = pair_agreement(ratings_of(table), "a", "b").cohen_kappa
    assert (kappa.value, kappa.n) == (reference(cohen_kappa_score(*zip(*both, strict=True))), len(both))


@seeded
@given(tables(missing=True))
def test_confusion_matches_scikit_learn(table):
    both = [[str(label) for label in row[:2]] for row in table if None not in row[:2]]
    assume(both)
    ratings = ratings_of(table)
    expected = confusion_matrix(*zip(*both, strict=True), labels=list(ratings.labels))
    assert ratings.confusion("a", "b").tolist() == expected.tolist()


@seeded
@given(tables(missing=True))
def test_every_estimate_lies_in_its_interval_or_has_a_reason(table):
    agreement = measured(table)
    for estimate in [*(getattr(agreement, key) for key in COEFFICIENTS), *agreement.by_label.values()]:
        if estimate.value is None:
            assert estimate.reason
        else:
            assert estimate.interval.low <= estimate.value <= estimate.interval.high <= 1


def test_a_small_table_worked_by_hand():
    agreement = measured([[DE, DE], [DE, NOT_DE], [NOT_DE, NOT_DE], [NOT_DE, NOT_DE], [DE, None]])
    # The once-labelled item evens the shares, so both kinds of chance agreement are 1/2.
    assert agreement.percent_agreement.value == 0.75
    assert agreement.fleiss_kappa.value == agreement.gwet_ac1.value == 0.5
    assert [(e.value, e.n) for e in agreement.by_label.values()] == [(2 / 3, 2), (4 / 5, 3)]
    assert agreement.label_shares == {DE: 4 / 9, NOT_DE: 5 / 9}


def test_hard_is_a_label_and_a_missing_one_is_not():
    assert measured([[DE, DE, None], [NOT_DE, None, NOT_DE]]).krippendorff_alpha.value == 1
    assert measured([[DE, DE, HARD], [NOT_DE, HARD, NOT_DE]]).percent_agreement.value == pytest.approx(1 / 3)


def test_one_label_throughout_leaves_kappa_undefined_beside_full_agreement():
    agreement = measured([[DE, DE]] * 7)
    assert agreement.percent_agreement.value == agreement.gwet_ac1.value == 1
    for estimate in (agreement.cohen_kappa, agreement.fleiss_kappa, agreement.krippendorff_alpha):
        assert (estimate.value, estimate.interval) == (None, None)
        assert "Only one label" in estimate.reason


@pytest.mark.parametrize("table", [[], [[DE], [HARD]], [[DE, None], [None, DE]]])
def test_without_a_twice_labelled_item_nothing_is_defined(table):
    agreement = measured(table)
    assert {getattr(agreement, key).reason for key in COEFFICIENTS} == {
        "No item has labels from two annotators."
    }


def test_high_raw_agreement_with_low_kappa_is_explained():
    explanation = measured(LOPSIDED).explanation
    assert (
        "agree 94% of the time, yet kappa is only -0.03, because 97% of the labels are “not DE”"
        in explanation
    )


def test_ordinary_agreement_needs_no_explanation():
    assert measured([[DE, DE], [NOT_DE, NOT_DE]] * 9 + [[DE, NOT_DE]]).explanation is None


def test_the_raw_interval_is_the_beta_posteriors():
    interval = measured([[DE, DE]] * 30 + [[DE, NOT_DE]] * 10).percent_agreement.interval
    assert interval == pytest.approx(
        beta.interval(0.95, 30 + PRIOR_AGREEMENT, 10 + PRIOR_DISAGREEMENT), abs=0.015
    )


def test_a_few_agreeing_items_do_not_claim_certainty():
    assert measured([[DE, DE], [NOT_DE, NOT_DE]] * 3).cohen_kappa.interval.low < 0.5


def test_intervals_depend_on_the_seed_and_not_on_the_order_of_items_or_annotators():
    table = [*LOPSIDED, [DE, DE], [HARD, DE]]
    first, mirrored = measured(table), measured([row[::-1] for row in reversed(table)])
    assert (first.cohen_kappa, first.gwet_ac1) == (mirrored.cohen_kappa, mirrored.gwet_ac1)
    assert first.gwet_ac1.interval != measure_agreement(first.ratings, seed=1).gwet_ac1.interval


def test_self_consistency_is_the_share_of_repeats_labelled_alike():
    found = self_consistency([("a", DE, DE), ("a", DE, HARD), ("b", HARD, HARD)])
    assert {name: (e.value, e.n) for name, e in found.items()} == {"a": (0.5, 2), "b": (1, 1)}


def test_over_50_annotators_have_every_pair_with_the_same_values():
    chance = np.random.default_rng(0)
    rows = [(f"w{word}", f"A{who}", chance.choice(["x", "x", "y"])) for word in range(4) for who in range(51)]
    ratings = Ratings.from_rows([*rows, ("other", "stranger", "x")])
    found = measure_agreement(ratings)
    assert len(found.pairs) == 51 * 50 / 2
    assert "intervals are left out" in pairs_exhibit(found).reading
    assert any(pair.cohen_kappa.reason for pair in found.pairs[::5])
    for pair in found.pairs[::5]:
        alone = pair_agreement(ratings, pair.first, pair.second)
        assert pair.percent_agreement == replace(alone.percent_agreement, interval=None)
        assert pair.cohen_kappa == replace(alone.cohen_kappa, interval=None)


def test_pairs_that_are_too_many_to_list_say_so():
    found = measure_agreement(Ratings.from_rows(("word", f"A{who}", "x") for who in range(201)))
    assert (len(found.pairs), "first 20,000 pairs" in found.pairs_note) == (20_000, True)
