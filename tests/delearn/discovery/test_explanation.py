import pytest

from delearn.discovery import METHODS, Settings, discover, explain, preview_seeds
from tests.support.framing import ENGLISH
from tests.support.indexing import index_of
from tests.support.text import corpus_text

TEXT = """They Ruled out any deal. She rules out ever going. He ruled out a deal, any deal.
We have not ruled out any deal. Kings ruled."""


@pytest.mark.parametrize("method", METHODS)
def test_an_explanation_has_counts_forms_the_follower_and_marked_sentences(tmp_path, method):
    why = explain(index_of(tmp_path, TEXT), Settings(method), "ruled", ["ruled", "rules"], ["any", "ever"])
    assert (why.frequency, why.contexts) == (5, 2)
    assert (why.forms, why.clues) == ({"ruled": 4, "rules": 1}, {"any": 1, "ever": 1})
    assert (why.follower, why.follower_share) == ("out", 4 / 5)
    marked = {tuple(each.text[a:b] for a, b in each.operator + each.clue) for each in why.sentences}
    assert marked == {("Ruled", "any"), ("rules", "ever")}


@pytest.mark.parametrize("method", METHODS)
def test_an_explanation_counts_as_the_ranking_does(tmp_path, method):
    index, settings = index_of(tmp_path, corpus_text(300) * 2), Settings(method, min_frequency=1)
    for candidate in next(discover(index, settings)).ranking[:10]:
        why = explain(index, settings, candidate.word, candidate.forms)
        assert (why.contexts, why.frequency) == (candidate.contexts, candidate.frequency)


def test_it_does_so_after_framing_has_split_a_word(tmp_path, monkeypatch):
    monkeypatch.delenv("DELEARN_PARSER")
    index = index_of(tmp_path, ENGLISH + "\nA duke ruled any town.\nThe tsar ruled any village.")
    ranking = next(discover(index, Settings("robust"))).ranking
    assert {"rule", "rule out"} <= {str(candidate.operator) for candidate in ranking}
    for candidate in ranking:
        why = explain(index, Settings("robust"), candidate.word, candidate.forms)
        assert (why.contexts, why.frequency) == (candidate.contexts, candidate.frequency)


def test_the_preview_counts_usable_contexts_and_suggests_other_forms(tmp_path):
    lines = [
        "Refuză vreun ajutor.",
        "Vreun om.",
        "Nu are vreun rost.",
        "Nu dă vreunui om.",
        "E vreme.",
        "Nu vrea.",
        "E bine.",
    ]
    found, absent = preview_seeds(index_of(tmp_path, "\n".join(lines), "ro"), ["Vreun", "deloc"])
    assert (found.seed, found.occurrences, found.contexts, found.too_few) == ("vreun", 3, 1, True)
    assert found.suggestions == {"vreunui": 1}
    assert (absent.occurrences, absent.contexts, absent.suggestions) == (0, 0, {})
