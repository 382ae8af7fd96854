"""Section 3 of Vanderwende, Menezes and Snow (2006), with its examples."""

import pytest

from delearn.entailment import judge
from delearn.entailment.quantities import numeric_value


def links(text, hypothesis):
    verdict = judge(text, hypothesis, "ment")
    return {
        (verdict.text[link.text].text, verdict.hypothesis[link.hypothesis].text): link
        for link in verdict.links
    }


@pytest.mark.parametrize(
    ("heuristic", "text", "hypothesis", "words"),
    [
        ("exact", "The dogs barked.", "A dog barks.", ("dogs", "dog")),
        ("synonym", "He won an Oscar.", "He won an Academy Award.", ("Oscar", "Award")),
        ("synonym", "The attack set off a riot.", "The attack triggered a riot.", ("set", "triggered")),
        ("number", "She finished 6th in the race.", "She finished sixth in the race.", ("6th", "sixth")),
        ("number", "He bought a dozen eggs.", "He bought twelve eggs.", ("dozen", "twelve")),
        (
            "acronym",
            "The United Nations Development Programme paid.",
            "The UNDP paid.",
            ("Programme", "UNDP"),
        ),
        ("acronym", "The ANC won the election.", "The African National Congress won.", ("ANC", "Congress")),
        (
            "derivation",
            "The army destroyed the city.",
            "We saw its destruction.",
            ("destroyed", "destruction"),
        ),
        ("derivation", "She answered quickly.", "Her answer was quick.", ("quickly", "quick")),
        ("demonym", "The Turkish government fell.", "The government of Turkey fell.", ("Turkish", "Turkey")),
        ("demonym", "Sweden's king spoke.", "The Swedish king spoke.", ("Sweden", "Swedish")),
    ],
)
def test_each_heuristic_aligns_with_a_full_score(heuristic, text, hypothesis, words):
    link = links(text, hypothesis)[words]
    assert (link.heuristic, link.score) == (heuristic, 1)


def test_similarity_aligns_what_is_left_with_a_lower_score():
    link = links("A poodle barked.", "A dog barked.")["poodle", "dog"]
    assert link.heuristic == "similarity"
    assert 0.1 < link.score < 1


def test_the_score_is_the_geometric_mean_over_content_words():
    verdict = judge("Dogs barked.", "Seventeen dogs barked.", "ment")
    assert verdict.alignment_score == pytest.approx((0.1 * 1 * 1) ** (1 / 3), abs=1e-4)


def test_a_repeated_word_goes_to_the_place_with_the_same_neighbours():
    verdict = judge("A black dog slept while a white dog barked.", "A white dog barked.", "ment")
    assert {link.hypothesis: link.text for link in verdict.links} == {1: 6, 2: 7, 3: 8}


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("1,200", 1200),
        ("twenty one", 21),
        ("1.8 billion", 1.8e9),
        ("two dozen", 24),
        ("cat", None),
        ("9" * 400, None),
    ],
)
def test_numeric_values(phrase, value):
    assert numeric_value(phrase) == value
