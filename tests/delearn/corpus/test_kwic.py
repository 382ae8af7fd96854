import random

import pytest

from delearn.corpus import Concordance
from tests.support.indexing import index_of

GERMAN = """Er lehnt jede Hilfe ab. Wir lehnen das ab, und sie lehnt sich an.
Sie lehnt ab. Das wurde abgelehnt. Es gab 12 oder 13 Stimmen."""


def parts(lines):
    return [[line.text[start:end] for start, end in line.term] for line in lines]


@pytest.mark.parametrize(
    ("term", "all_forms", "expected"),
    [
        ("LEHNT ... ab", False, [["lehnt", "ab"], ["lehnt ab"]]),
        ("lehnt … ab", True, [["lehnt", "ab"], ["lehnen", "ab"], ["lehnt ab"]]),
        ("lehnt | lehnt ab | abgelehnt", False, [["lehnt"], ["lehnt"], ["lehnt ab"], ["abgelehnt"]]),
        ("12", True, [["12"]]),
        ("ab und", False, []),
        ("zebra | ", True, []),
    ],
)
def test_a_term_is_found_as_it_is_typed(tmp_path, term, all_forms, expected):
    assert parts(Concordance(index_of(tmp_path, GERMAN, "de"), term, all_forms=all_forms)) == expected


def test_pages_and_clues_agree_with_reading_the_text(tmp_path):
    chance = random.Random(0)
    sentences = [chance.choices(["a", "b", "c"], (8, 3, 1), k=chance.randint(1, 6)) for _ in range(200)]
    index = index_of(tmp_path, "\n".join(map(" ".join, sentences)), tokenized=True)
    for term, clue, without in [("a", "c", False), ("a", "c", True), ("c", "b", False), ("c", "b", True)]:
        expected = [
            (number, [[2 * place, 2 * place + 1]])
            for number, words in enumerate(sentences)
            for place, word in enumerate(words)
            if word == term and (clue in words) != without
        ]
        lines = Concordance(index, term, [clue], without=without)
        assert [(line.sentence, line.term) for line in lines[:7] + lines[7:]] == expected
        assert (lines.total, bool(lines[-1].clue)) == (index.frequency(term), not without)
