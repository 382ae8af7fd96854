import json
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delearn.entailment import Pair, Verdict, judge, judge_all, missing
from delearn.errors import InputError

PAIRS = [
    Pair("The law bans narcotic use.", "The law bans opium use."),
    Pair("Oracle said on Monday that it had bought its rival PeopleSoft.", "Oracle bought PeopleSoft."),
    Pair("The leaders met in Paris after leaving London.", "Floods destroyed forty bridges in Peru."),
]
WORDS = (
    "the a dog dogs bans was banned by of use not no every if without too to and or than 3 most , - 's only"
)


@pytest.mark.parametrize("system", ["ment-hard", "ment", "monotone"])
def test_clear_cases(system):
    assert [verdict.entails for verdict in judge_all(PAIRS[1:], system)] == [True, False]


def test_a_batch_and_threads_give_the_verdicts_of_single_calls():
    expected = [judge(pair.text, pair.hypothesis) for pair in PAIRS] * 30
    assert list(judge_all(PAIRS * 30)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: judge(pair.text, pair.hypothesis), PAIRS * 30)) == expected


def test_several_processes_give_the_same_verdicts_in_order():
    assert list(judge_all(PAIRS * 30, processes=2)) == list(judge_all(PAIRS * 30))


sentences = st.lists(st.sampled_from(WORDS.split()), max_size=12).map(lambda words: " ".join(words) + " cats")


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(sentences, sentences)
def test_any_words_get_a_verdict_that_survives_json(text, hypothesis):
    verdict = judge(text, hypothesis)
    assert Verdict.from_dict(json.loads(json.dumps(verdict.as_dict()))) == verdict
    assert all(
        link.text < len(verdict.text) and link.hypothesis < len(verdict.hypothesis) for link in verdict.links
    )
    assert judge(text, text).entails


def test_a_very_long_pair_is_left_to_ment():
    assert judge("dog " * 700, "dog cat " * 350).decided_by == "maxent"


def test_without_the_resources_the_message_says_what_to_run(monkeypatch, tmp_path):
    assert missing() is None
    monkeypatch.setenv("DELEARN_RESOURCES_DIR", str(tmp_path))
    with pytest.raises(InputError, match="run `delearn resources`"):
        judge("A dog barks.", "An animal barks.")


def test_an_unknown_system_is_refused():
    with pytest.raises(InputError, match="Choose from: ment-hard, ment, monotone, hybrid"):
        missing("bert")


@pytest.mark.skipif(not find_spec("torch"), reason="hybrid needs the neural extra")
def test_hybrid_asks_the_model_only_where_there_is_no_proof(monkeypatch):
    monkeypatch.setenv("DELEARN_NLI_MODEL", "cross-encoder/nli-deberta-v3-xsmall")
    pairs = [
        PAIRS[0],
        Pair(PAIRS[0].hypothesis, PAIRS[0].text),
        Pair("Two children are kicking a ball around in the garden.", "Some kids play outside."),
        PAIRS[2],
    ]
    assert [(verdict.entails, verdict.decided_by) for verdict in judge_all(pairs, "hybrid")] == [
        (True, "proof"),
        (False, "refutation"),
        (True, "model"),
        (False, "model"),
    ]


@pytest.mark.skipif(not find_spec("torch"), reason="hybrid needs the neural extra")
def test_a_folder_without_a_model_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("DELEARN_NLI_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="DELEARN_NLI_MODEL"):
        list(judge_all(PAIRS, "hybrid"))
