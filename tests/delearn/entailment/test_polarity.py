import pytest

from delearn.entailment import Lexicon, judge


def polarities(sentence, lexicon=None):
    return {token.text: token.polarity for token in judge(sentence, sentence, lexicon=lexicon).text}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Some dogs chase cats.", {"dogs": "up", "cats": "up"}),
        ("Every dog chases cats.", {"dog": "down", "cats": "up"}),
        ("No dog chases cats.", {"dog": "down", "cats": "down"}),
        ("Few dogs chase cats.", {"dogs": "down", "cats": "down"}),
        ("A few dogs chase cats.", {"dogs": "up", "cats": "up"}),
        ("At most three dogs chase cats.", {"dogs": "down", "cats": "down"}),
        ("Most dogs chase cats.", {"dogs": "neither", "cats": "up"}),
        ("Exactly three dogs chase cats.", {"dogs": "neither", "cats": "neither"}),
        ("The dog doesn't chase cats.", {"dog": "up", "cats": "down"}),
        ("If dogs bark, cats hide.", {"dogs": "down", "cats": "up"}),
        ("He never leaves home without money.", {"home": "down", "money": "up"}),
        ("He did not buy meat, but she bought fish.", {"meat": "down", "fish": "up"}),
        ("The law bans drugs.", {"law": "up", "drugs": "down"}),
        ("Drugs were banned by the law.", {"law": "up", "Drugs": "down"}),
        ("Smoking is not banned.", {"Smoking": "up"}),
        ("The police found a banned drug.", {"drug": "up"}),
        ("Investors are reluctant to buy shares.", {"Investors": "up", "shares": "down"}),
    ],
)
def test_polarity(sentence, expected):
    assert expected.items() <= polarities(sentence).items()


def test_grammar_needs_no_lexicon_but_open_class_words_do():
    assert polarities("The law does not allow drugs.", Lexicon.empty())["drugs"] == "down"
    assert polarities("The law bans drugs.", Lexicon.empty())["drugs"] == "up"


def test_a_lexicon_that_lists_a_grammatical_operator_does_not_cancel_it():
    lexicon = Lexicon.from_words("found", ["never", "without"])
    assert polarities("He never eats meat.", lexicon)["meat"] == "down"
