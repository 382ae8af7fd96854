import pytest

from delearn.corpus import terms
from tests.support.indexing import index_of

TEXT = """Wir lehnen den Antrag entschieden ab.
Sie lehnen ab.
Wir lehnen uns zurück, ab morgen wird geruht.
Sie lehnen dies und lehnen jenes ab.
Er ging ohne, dass sie es sah.
Er kam, ohne dass sie es hörte.
Es geht auch ohne.
Dass es ohne Geld geht, stimmt.
"""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("terms"), TEXT, "de")


def marked(index, *typed):
    found = terms.examples(index, typed, count=9)
    return sorted([each["text"][start:end] for start, end in each["spans"]] for each in found)


@pytest.mark.parametrize(
    ("term", "offsets"),
    [
        ("Antrag", [[0]]),
        ("ohne dass", [[0, 1]]),
        ("ohne, dass", [[0, 2], [0, 1]]),
        ("lehnen … ab", [[0, 4], [0, 1], [0, 2]]),
        ("Wir lehnen...entschieden ab", [[0, 1, 4, 5]]),
        ("lehnen … nie", []),
        ("nie … ab", []),
        ("…", []),
    ],
)
def test_an_occurrence_is_the_position_of_each_word(index, term, offsets):
    found = terms.occurrences(index, term)
    assert (found - found[:, :1]).tolist() == offsets


def test_examples_mark_each_part(index):
    assert marked(index, "lehnen ... ab") == [["lehnen", "ab"], ["lehnen", "ab"], ["lehnen ab"]]
    assert marked(index, "ohne, dass", "Geld") == [["Geld"], ["ohne", "dass"], ["ohne dass"]]


def test_a_term_has_one_spelling(index):
    assert [terms.spelled(index, term) for term in ("Lehnt...ab", " ohne ,daß", "… 1,5")] == [
        "lehnt … ab",
        "ohne, dass",
        "1,5",
    ]
