import random
from itertools import product

import pytest

from delearn.corpus import terms
from delearn.discovery import Settings, common_phrases, discover, explain, why_unranked
from tests.support.indexing import index_of
from tests.support.text import ORDINARY, PEOPLE, THINGS, TIMES

UNFRAMED = Settings("robust", iterations=0, frames=0)
# A wording, how many sentences have it, and the share of those that go on with a clue.
ENGLISH = [
    ("ruled out", 40, 0.6),
    ("ruled", 300, 0.01),
    ("keeps {} from", 40, 0.6),
    ("keeps {} near", 300, 0.01),
    ("waited rather than", 60, 0.5),
    ("waited in lieu of", 30, 0.5),
    ("strongly denied", 60, 0.6),
    ("denied", 60, 0.6),
    ("objected to", 30, 0.5),
    ("objected", 30, 0.5),
    ("waited near", 300, 0.01),
    ("walked to", 300, 0.01),
    ("walked", 300, 0.01),
    *((verb, 150, 0.01) for verb in ORDINARY),
]
GERMAN = """Wir lehnen jegliche Gewalt ab.
Sie lehnt jegliche Hilfe ab und geht.
Wir lehnen jeglichen Plan, der Geld kostet, ab.
Der Rat hat jegliche Reform abgelehnt.
Ich weiß, dass er es ablehnt.
Wir lehnen uns an die Wand.
Er geht aber ab.
Wir verhindern, dass irgendein Kind hungert.
Sie weigern sich, irgendeine Antwort zu geben.
Er versäumt, irgendeinen Grund anzugeben.
Sie reisen, um irgendeinen Berg zu sehen.
Wir schlafen, weil irgendein Hund bellt.
Wir singen. Dass irgendein Chor kommt, freut uns.
"""


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    chance, lines = random.Random(0), []
    settings = list(product(PEOPLE, THINGS, TIMES))
    for wording, count, share in ENGLISH:
        for who, what, when in chance.sample(settings, count):
            article = "any" if chance.random() < share else "the"
            lines.append(f"{who} {wording.format(chance.choice(PEOPLE))} {article} {what} {when}.")
    return index_of(tmp_path_factory.mktemp("phrases"), "\n".join(map(str.capitalize, lines)))


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    return index_of(tmp_path_factory.mktemp("phrases"), GERMAN, "de")


def ranked(index):
    return {candidate.word: candidate for candidate in next(discover(index, UNFRAMED)).ranking}


def marked(index, candidate):
    why = explain(index, UNFRAMED, candidate.word, candidate.forms, count=99)
    assert (why.contexts, why.frequency) == (candidate.contexts, candidate.frequency)
    return {tuple(each.text[start:end] for start, end in each.operator) for each in why.sentences}


def test_a_phrase_ranks_if_it_outdoes_its_head_or_is_fixed_and_a_collocation_does_not(english):
    best = set(list(ranked(english))[:6])
    assert best == {"ruled out", "keeps … from", "rather than", "in lieu of", "denied", "objected"}
    assert {word for word in ranked(english) if " " in word} < best


def test_an_occurrence_inside_a_phrase_is_the_phrases(english):
    found = ranked(english)
    assert (found["ruled out"].frequency, found["ruled"].frequency) == (40, 300)
    assert found.keys().isdisjoint(["out", "lieu", "than", "rather"])


def test_an_explanation_counts_and_marks_each_part_of_a_phrase(english):
    found = ranked(english)
    assert marked(english, found["keeps … from"]) == {("keeps", "from")}
    assert marked(english, found["in lieu of"]) == {("in lieu of",)}
    assert marked(english, found["ruled"]) == {("ruled",)}


def test_a_word_stored_without_the_marker_that_is_bound_to_it_keeps_its_evidence(english):
    assert explain(english, UNFRAMED, "rather").contexts == ranked(english)["rather than"].contexts


def test_the_published_methods_rank_no_phrase(english):
    ranking = next(discover(english, Settings("paper", min_frequency=1, min_contexts=1))).ranking
    assert not any(" " in candidate.word for candidate in ranking)


def test_a_separable_verb_is_one_with_its_joined_forms_and_apart_from_its_stem(german):
    found = ranked(german)
    verb = found["lehnen … ab"]
    assert verb.forms == ("lehnen … ab", "abgelehnt", "ablehnt", "lehnt … ab")
    assert (verb.contexts, verb.frequency) == (4, 5)
    assert marked(german, verb) == {("lehnen", "ab"), ("lehnt", "ab"), ("abgelehnt",)}
    assert "lehnen" not in found


def test_an_operator_reaches_into_its_complement_but_no_other_clause(german):
    found = ranked(german)
    for verb in ("verhindern", "weigern", "versäumt"):
        assert marked(german, found[verb]) == {(verb,)}
    assert found.keys().isdisjoint(["reisen", "schlafen", "singen"])


def test_common_phrases_have_the_shapes_of_candidates_and_can_be_found_again(english, german):
    common = common_phrases(english)
    assert common.items() >= {"objected to": 30, "keeps … from": 40, "in lieu of": 30}.items()
    assert "strongly denied" not in common
    assert all(len(terms.occurrences(english, phrase)) >= count for phrase, count in common.items())
    assert common_phrases(german) == {"lehnen … ab": 2, "lehnt … ab": 1}


def test_a_language_without_function_words_has_no_phrases(tmp_path):
    assert common_phrases(index_of(tmp_path, "Free of it. " * 20, "xx")) == {}


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("lieu", "“lieu” is counted under “in lieu of”."),
        ("than", "“than” occurs only inside phrases, and is counted with them."),
        (
            "strongly denied",
            "“strongly denied” is not counted as a phrase: its words are counted one by one.",
        ),
        (
            "Keeps...from",
            "“keeps … from” is in the ranking that these settings give now, before any framing.",
        ),
    ],
)
def test_why_a_part_of_a_phrase_is_unranked(english, term, reason):
    assert why_unranked(english, UNFRAMED, term) == reason
