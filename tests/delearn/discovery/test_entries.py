import pytest

from delearn.discovery import Candidate, Iteration, Settings
from delearn.discovery.entries import with_frames
from delearn.operators.frames import Framer
from tests.support.framing import ENGLISH, GERMAN, ROMANIAN
from tests.support.indexing import index_of


@pytest.fixture(autouse=True)
def parsing(monkeypatch):
    monkeypatch.delenv("DELEARN_PARSER")


def framed(index, clue, words, count, method="robust"):
    ranking = (
        Candidate(word, 9.0 - rank, 6, index.frequency(word), (word,)) for rank, word in enumerate(words)
    )
    return with_frames(
        index, Settings(method, clue), Iteration(0, (clue,), (), tuple(ranking)), count
    ).ranking


def test_forms_of_one_operator_are_one_entry_at_the_better_rank(tmp_path):
    words = ["lipsită", "abține", "lipsit", "plecat", "idee"]
    ranking = framed(index_of(tmp_path, ROMANIAN, "ro"), "orice", words, 3)
    assert [(c.word, c.operator and c.operator.citation) for c in ranking] == [
        ("lipsită", "lipsit de"),
        ("abține", "se abține de la"),
        ("plecat", "pleca"),
        ("idee", None),
    ]
    assert ranking[0].forms == ("lipsită", "lipsit")
    assert (ranking[0].score, ranking[0].contexts, ranking[0].frequency) == (9, 12, 24)


@pytest.mark.parametrize("method", ["paper", "distilled"])
def test_the_published_methods_keep_their_words_order_and_scores(tmp_path, method):
    ranking = framed(index_of(tmp_path, GERMAN, "de"), "jegliche", ["lehnt", "abgelehnt", "plant"], 2, method)
    assert [(c.word, c.score, c.operator and c.operator.citation) for c in ranking] == [
        ("lehnt", 9, "ablehnen"),
        ("abgelehnt", 8, "ablehnen"),
        ("plant", 7, None),
    ]


@pytest.mark.parametrize(
    ("more", "citations"),
    [("", ["rule out"]), ("\nA duke ruled any town.\nThe tsar ruled any village.", ["rule out", "rule"])],
)
def test_a_head_gives_the_operators_that_its_clues_support(tmp_path, more, citations):
    index = index_of(tmp_path, ENGLISH + more)
    ranking = framed(index, "any", ["ruled"], 5)
    assert [str(entry.operator) for entry in ranking] == citations
    from_text_alone = Framer(index).frames([entry.word for entry in ranking])
    assert [framings[0].operator for framings in from_text_alone] == [entry.operator for entry in ranking]
