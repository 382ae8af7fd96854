from dataclasses import replace

import pytest

from delearn.entailment import CHECK_NAMES, MAX_CHARACTERS, SYSTEMS, Link, Verdict, judge
from entail.explanation import CHECKS, Explanation
from entail.views.pair import EXAMPLES
from tests.entail.sets import BANS, stored_lexicon
from tests.support.making import client_for


@pytest.fixture
def client(researcher):
    return client_for(researcher)


def explained(client, text, hypothesis, **choices):
    return client.get("/entail/", {"text": text, "hypothesis": hypothesis, **choices}).context["why"]


def test_the_page_gives_the_verdict_the_step_and_the_operator_with_its_lexicon(client):
    page = client.get("/entail/", BANS).text
    assert "Yes: it follows" in page
    assert "Replace <q>narcotic</q> with <q>opium</q>" in page
    assert "because of <q>bans</q> (from the lexicon <b><bdi>default</bdi></b>)" in page


def test_without_a_lexicon_the_verdict_turns(client):
    assert "No: it does not follow" in client.get("/entail/", BANS | {"lexicon": "none"}).text


def test_swapping_keeps_the_choices(client):
    page = client.get("/entail/", BANS | {"lexicon": "none", "swap": ""}, follow=True)
    assert page.context["form"].cleaned_data == {
        "text": BANS["hypothesis"],
        "hypothesis": BANS["text"],
        "system": "monotone",
        "lexicon": "none",
    }


def test_the_examples_show_what_their_titles_promise(client):
    verdicts = [explained(client, *pair).verdict.entails for pair in EXAMPLES.values()]
    assert verdicts == [True, False, True, True, False, True]


def test_no_line_can_cross_a_word_and_no_word_is_lost(client):
    text, hypothesis = EXAMPLES["A news story"]
    why = explained(client, text, hypothesis)
    assert {line.start for line in why.lines} <= {row[-1].key for row in why.text}
    assert {line.end for line in why.lines} <= {row[0].key for row in why.hypothesis}
    for sentence, rows in ((text, why.text), (hypothesis, why.hypothesis)):
        assert [word.text + word.punctuation for row in rows for word in row] == sentence.split()


def test_a_faint_match_is_listed_but_not_drawn():
    links = (Link(1, 1, "exact", 1.0), Link(2, 2, "similarity", 0.3))
    why = Explanation(replace(judge(**BANS, system="ment"), links=links))
    assert [match["how"] for match in why.matches()] == ["same word", "faintly related"]
    assert [(line.start, line.end) for line in why.lines] == [("t1", "h1")]


def test_a_check_that_fired_is_put_in_plain_words(client):
    why = explained(client, *EXAMPLES["Who did it?"], system="ment-hard")
    assert {"name": "verb-subject", "text": "praised … governor"}.items() <= why.fired()[0].items()
    assert "verb-subject" not in why.silent()
    assert tuple(CHECKS) == CHECK_NAMES


@pytest.mark.parametrize(
    ("text", "hypothesis", "mattered"),
    [
        ("No law bans opium use.", "No law bans narcotic use.", {"No": True, "bans": True}),
        ("A new law bans opium use.", "A law bans opium use.", {"bans": False}),
        ("She did sing.", "She did not sing.", {"not": True}),
    ],
)
def test_only_operators_that_a_step_rests_on_mattered(client, text, hypothesis, mattered):
    operators = explained(client, text, hypothesis).operators()
    assert {operator["word"]: operator["mattered"] for operator in operators} == mattered


def test_typed_markup_stays_text(client, researcher):
    lexicon = stored_lexicon(researcher, "<blink>")
    pair = {"text": "He quashed <blink> dogs.", "hypothesis": "He quashed <blink> poodles."}
    page = client.get("/entail/", pair | {"lexicon": lexicon.pk})
    assert page.context["why"].verdict.operators
    assert "<blink" not in page.text


def test_english_lexicons_are_offered_under_distinct_names_and_a_link_preselects_one(client, researcher):
    british, twin = stored_lexicon(researcher, language="en-GB"), stored_lexicon(researcher)
    stored_lexicon(researcher, "Romanian", "ro")
    assert f'<option value="{british.pk}" selected>' in client.get("/entail/", {"lexicon": british.pk}).text
    names = [row["name"] for row in client.get("/api/entailment/lexicons/").json()["results"]]
    assert names == ["default", "none", f"Quashing #{twin.pk}", f"Quashing #{british.pk}"]


def test_the_api_gives_the_librarys_verdict(client):
    answer = client.post("/api/entailment/", BANS, content_type="application/json")
    assert Verdict.from_dict(answer.json()) == judge(**BANS)
    assert [row["name"] for row in client.get("/api/entailment/systems/").json()["results"]] == list(SYSTEMS)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": ""}, "This field"),
        ({"text": "?!"}, "The text has no words"),
        ({"hypothesis": "a\0b"}, "Null characters"),
        ({"text": "a" * (MAX_CHARACTERS + 1)}, str(MAX_CHARACTERS)),
        ({"system": "oracle"}, "choice"),
        ({"lexicon": "9" * 20}, "English lexicon"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, change, cause):
    page = client.get("/entail/", BANS | change)
    assert "why" not in page.context and cause in page.text
    answer = client.post("/api/entailment/", BANS | change, content_type="application/json")
    assert answer.status_code == 400 and cause in answer.text
