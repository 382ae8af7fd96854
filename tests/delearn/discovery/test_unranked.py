import pytest

from delearn.discovery import Settings, why_unranked
from tests.support.indexing import index_of

TEXT = """Denied any harm. Denied any fraud. Denies anyone. Then denied any loss. We sleep. We do not swim.
Shall we dance? In 1990 cats ate any."""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("unranked"), TEXT)


@pytest.mark.parametrize(
    ("term", "settings", "reason"),
    [
        ("zebra", {}, "never occurs in the corpus"),
        ("", {}, "never occurs in the corpus"),
        ("Any", {}, "is a seed"),
        ("anyone", {}, "is a learned pseudo-NPI"),
        ("not", {}, "is a known operator"),
        ("1990", {}, "does not start with a letter"),
        ("denies", {}, "is counted under “denied”"),
        ("denies", {"method": "paper"}, "has a frequency of 1, under the threshold of 151"),
        ("then denied", {"method": "paper"}, "is not counted as a phrase"),
        ("denied", {"min_contexts": 5}, "is in 4 of the clues' contexts, under the threshold of 5"),
        ("swim", {}, "occurs only in sentences that are set aside"),
        ("dance", {}, "occurs only in sentences that are set aside"),
        ("sleep", {}, "never stands near a clue"),
        ("then", {"top": 1}, "is in 1 of the clues' contexts, but scored below the last kept rank, 1."),
        ("denied", {"top": 1}, "is in the ranking"),
    ],
)
def test_each_reason_for_being_unranked(index, term, settings, reason):
    assert reason in why_unranked(index, Settings(**{"method": "robust"} | settings), term, ["any", "anyone"])
