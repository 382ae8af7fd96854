import pytest

from tests.support.making import client_for, make_corpus

TEXT = "She & I denied any fault. They deny it, and denied some. He denies ever lying."


@pytest.fixture
def small(admin):
    return make_corpus(admin, TEXT)


def test_the_page_marks_each_occurrence_and_its_clues(researcher, small):
    page = client_for(researcher).get(
        f"/corpora/{small.pk}/concordance/", {"term": "Denied", "clues": "any, zz"}
    )
    assert page.context["lines"] == [
        ("She &amp; I ", '<mark class="operator">denied</mark> <mark class="clue">any</mark> fault.')
    ]
    assert "1 of 2 occurrences" in page.text and page.context["absent_clues"] == ["zz"]


@pytest.mark.parametrize(
    ("term", "answer"), [("zebra", "never occurs"), ("…", "never"), ("a" * 101, "at most")]
)
def test_the_page_says_why_it_has_no_lines(researcher, small, term, answer):
    assert answer in client_for(researcher).get(f"/corpora/{small.pk}/concordance/", {"term": term}).text


def test_a_runs_clues_are_offered_beside_the_seeds(researcher, run):
    page = client_for(researcher).get(f"/corpora/{run.corpus_id}/concordance/", {"run": run.pk})
    assert set(run.iterations.last().clues) > {"any"}
    assert page.context["offered"] == run.iterations.last().clues


def test_the_api_gives_the_same_lines(researcher, small):
    query = {"term": "deny", "all_forms": "true", "clues": ["any", "some"], "without": "true"}
    answer = client_for(researcher).get(f"/api/corpora/{small.pk}/concordance/", query).json()
    assert answer["count"] == 1
    assert answer["results"] == [
        {"sentence": 2, "text": "He denies ever lying.", "term": [[3, 9]], "clue": []}
    ]
