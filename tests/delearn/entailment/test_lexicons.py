import json

import pytest

from delearn.entailment import Lexicon, judge
from delearn.errors import InputError

PAIR = ("The club shuns dogs.", "The club shuns poodles.")
OPERATORS = [
    {"word": "shun", "forms": ["shuns", "shunned"], "votes": {"DE": 3}},
    {"word": "wary of", "forms": []},
]
ALL_FORMS = ("shun", "shuns", "shunned", "wary of")


def read(name, content):
    return Lexicon.read(name, data=content.encode())


def test_an_operator_from_a_study_changes_the_verdict():
    lexicon = read("export.json", json.dumps({"name": "Pilot", "language": "en", "operators": OPERATORS}))
    assert (lexicon.name, lexicon.words) == ("Pilot", ALL_FORMS)
    assert not judge(*PAIR).entails
    verdict = judge(*PAIR, lexicon=lexicon)
    assert verdict.entails
    assert [operator.lexicon for operator in verdict.steps[0].operators] == ["Pilot"]


@pytest.mark.parametrize(
    "content",
    [
        "# mine\nShun\nshuns\n\nshunned\nwary  of\n",
        '\ufeffword,forms,votes\r\nshun,"shuns, shunned",3 DE\r\nwary of,,2 DE\r\n',
        "Word;Forms\nshun;shuns, shunned\nwary of;\n",
    ],
)
def test_lists_and_tables(content):
    assert read("mine.csv", content).words == ALL_FORMS


@pytest.mark.parametrize(
    "content",
    [
        "iteration,rank,word,score,forms\n9,1,help,0.5,help\n10,1,shun,0.5,shuns shunned\n",
        '{"iteration": 0, "ranking": [["help", 0.5]], "forms": [["help"]]}\n'
        '{"iteration": 1, "ranking": [["shun", 0.5]], "forms": [["shuns", "shunned"]]}\n',
    ],
)
def test_only_the_last_iteration_of_a_run_counts(content):
    assert read("run", content).words == ALL_FORMS[:3]


@pytest.mark.parametrize(
    ("entry", "text", "hypothesis"),
    [
        ("shunned", *PAIR),
        ("rule out", "They ruled out taxes.", "They ruled out new taxes."),
        ("wary of", "She is wary of dogs.", "She is wary of poodles."),
        ("reluctant", "She is reluctant to dance.", "She is reluctant to waltz."),
    ],
)
def test_entries_match_inflections_and_phrases(entry, text, hypothesis):
    assert judge(text, hypothesis, lexicon=Lexicon.from_words("one", [entry])).entails
    assert not judge(text, hypothesis, lexicon=Lexicon.empty()).entails


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"language": "ro", "operators": [{"word": "fără"}]}', "English only"),
        ('{"ranking": [["fără", 1]], "reading": {"language": "ro"}}', "English only"),
        ('{"operators": [{"word": 3}]}', "not a JSON lexicon"),
        ('{"operators": [{"word": "shun", "forms": "shuns"}]}', "not a JSON lexicon"),
        ('["ranking"]', "not a JSON lexicon"),
        ('{"operators": ', "not a JSON lexicon"),
        ("word,forms\n", "no words"),
        ("Iteration 0.\n\nrank  word  score  contexts\n   1  shun  0.500  9\n", "--format csv"),
        ("", "empty"),
    ],
)
def test_a_bad_lexicon_is_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read("bad", content)
