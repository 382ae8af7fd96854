import pytest

from delearn.corpus import load_profile
from delearn.operators import Operator
from delearn.operators.families import family_keys

FRAMED = Operator("lehnen", "ablehnen", ("lehnen", "lehnt", "abgelehnt"), "verb", particle="ab")


def match(language, one, other):
    profile = load_profile(language)
    return bool(family_keys(one, profile) & family_keys(other, profile))


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("ro", "afectate", "afecta"),
        ("ro", "respins", "a respinge"),
        ("ro", "abţinut", "a se abține de la"),
        ("ro", "fara", "fără"),
        ("de", "abgelehnt", "ablehnen"),
        ("de", "lehnt … ab", "ablehnen"),
        ("de", FRAMED, "abzulehnen"),
        ("de", "weigert", "sich weigern"),
        ("de", "verzichtet", "verzichten auf"),
        ("en", "reluctant", "reluctant to"),
        ("en", "ruled ... out", "to rule out"),
        ("en", "kept … from", "keep from"),
        ("xx", "Word", "word"),
    ],
)
def test_forms_of_one_word_are_one_family(language, one, other):
    assert match(language, one, other)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("de", "ablehnen", "lehnen"),
        ("de", "ablehnen", "anlehnen"),
        ("de", "lehnt … ab", "lehnt … an"),
        ("de", "hört … auf", "hören"),
        ("de", FRAMED, "lehnen"),
        ("en", "rule out", "rule"),
        ("ro", "în loc să", "loc"),
        ("en", "…", "..."),
    ],
)
def test_a_particle_or_another_word_makes_another_family(language, one, other):
    assert not match(language, one, other)
