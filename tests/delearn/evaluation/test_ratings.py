import pytest

from delearn.errors import InputError
from delearn.evaluation import (
    DE,
    HARD,
    NOT_DE,
    UNRESOLVED,
    Ratings,
    annotator_labels,
    majority_labels,
    resolved_labels,
)

VOTES = {"ban": [DE, DE, DE], "doubt": [DE, HARD, DE], "cat": [NOT_DE, DE], "few": [HARD]}
RATINGS = Ratings.from_rows(
    (word, "abc"[at], label) for word in VOTES for at, label in enumerate(VOTES[word])
)


def test_the_conference_comes_before_unanimity():
    expected = {"ban": HARD, "doubt": DE, "cat": UNRESOLVED, "few": HARD}
    assert resolved_labels(RATINGS, {"ban": HARD, "doubt": DE}) == expected


def test_a_majority_is_more_than_half():
    assert majority_labels(RATINGS) == {"ban": DE, "doubt": DE, "cat": UNRESOLVED, "few": HARD}


def test_an_annotators_view_has_only_their_labels():
    assert annotator_labels(RATINGS, "c") == {"ban": DE, "doubt": DE}
    assert annotator_labels(RATINGS, "newcomer") == {}


def test_no_ratings_give_no_labels():
    assert resolved_labels(Ratings.from_rows([])) == majority_labels(Ratings.from_rows([])) == {}


def test_two_labels_from_one_annotator_are_refused():
    with pytest.raises(InputError, match="two different labels"):
        Ratings.from_rows([("ban", "a", DE), ("ban", "a", HARD)])


def test_too_many_labels_are_refused():
    with pytest.raises(InputError, match="the limit is 200"):
        Ratings.from_rows((str(n), "a", str(n)) for n in range(201))
