import math
import random
import unicodedata

import numpy as np
import pytest
from scipy.stats import gamma

from delearn.discovery import Settings, discover, explain
from delearn.discovery.competition import Competition
from delearn.discovery.robust import Robust
from tests.support.indexing import index_of
from tests.support.text import OPERATORS, ORDINARY, PEOPLE, THINGS, TIMES, corpus_text


def story(pattern, count=3000, clues=("any",)):
    """Sentences whose clues keep to OPERATORS and to "not". An idiom follows one operator only."""
    chance = random.Random(0)
    lines = []
    for _ in range(count):
        kind = chance.choices([OPERATORS, ["not"], ORDINARY], [1, 0.5, 12])[0]
        verb = chance.choice(kind)
        is_clue = chance.random() < (0.005 if kind is ORDINARY else 0.6)
        parts = {
            "who": chance.choice(PEOPLE),
            "verb": "flatly denied" if verb == "denied" and chance.random() < 0.7 else verb,
            "clue": chance.choice(clues if is_clue else ["the", "some"]),
            "what": "wrongdoing"
            if verb in ("denied", "not") and chance.random() < 0.3
            else chance.choice(THINGS),
            "when": chance.choice(TIMES),
        }
        lines.append(pattern.format(**parts).capitalize() + ".")
    return lines


PLAIN = "{who} {verb} {clue} {what} {when}"
ROBUST = Settings("robust")


def top(iteration, count=8):
    return {candidate.word for candidate in iteration.ranking[:count]}


@pytest.fixture(scope="module")
def series(tmp_path_factory):
    return index_of(
        tmp_path_factory.getbasetemp(), "\n".join(story(PLAIN, clues=["any", *["anyone", "anymore"] * 2]))
    )


def test_an_operator_takes_the_credit_from_the_adverb_that_goes_with_it(series):
    first = next(discover(series, ROBUST))
    assert top(first) == set(OPERATORS)
    published = next(discover(series, Settings("paper", min_frequency=1, min_contexts=1)))
    scores = [{c.word: c.score for c in iteration.ranking} for iteration in (published, first)]
    before, after = (score["flatly"] / score["denied"] for score in scores)
    assert after < 0.2 < 0.6 < before


def test_the_loop_learns_polarity_items_but_no_idiom_and_then_stops(series):
    iterations = list(discover(series, Settings("robust", n=8)))
    assert [len(iteration.learned) for iteration in iterations] == [1, 1, 0]
    assert set(iterations[-1].clues) == {"any", "anyone", "anymore"}
    assert top(iterations[-1]) == set(OPERATORS)


def test_a_ranking_depends_on_its_clues_and_not_on_what_ran_before(series):
    *_, last = discover(series, Settings("robust", frames=0))
    fresh = Robust(series, ROBUST.resolve(series))
    assert tuple(fresh.rank(last.clues)) == last.ranking != tuple(fresh.rank(["any"]))


def test_pseudo_npis_can_be_restricted_or_learned_several_at_a_time(series):
    assert list(discover(series, Settings("robust", npi_list="anymore,wrongdoing")))[-1].clues == (
        "any",
        "anymore",
    )
    assert set(next(discover(series, Settings("robust", n_r=5))).learned) == {"anyone", "anymore"}


def test_a_clue_that_looks_nothing_like_the_seed_is_learned_on_strong_evidence(tmp_path):
    index = index_of(tmp_path, "\n".join(story(PLAIN, clues=["any", *["whatever"] * 2])))
    assert list(discover(index, ROBUST))[-1].clues == ("any", "whatever")


def test_a_head_final_language_without_a_profile_or_a_lemmatiser(tmp_path):
    index = index_of(tmp_path, "\n".join(story("{who} {clue} {what} {when} {verb}")), "xx")
    assert top(next(discover(index, Settings("robust", seeds="any", known="not")))) == set(OPERATORS)


def test_a_verb_final_profile_looks_at_the_end_of_the_clause_too(tmp_path):
    text = "\n".join(story("{who} {clue} {what} {verb}"))
    found = {code: index_of(tmp_path, text, code) for code in ("nl", "xx")}
    settings = Settings("robust", seeds="any", known="")
    assert top(next(discover(found["nl"], settings)), 9) == {*OPERATORS, "not"}
    assert top(next(discover(found["xx"], settings)), 100).isdisjoint(OPERATORS)
    assert explain(found["nl"], settings, "refused").sentences


def test_shards_sentence_order_and_repeats_change_nothing(tmp_path):
    lines = story(PLAIN, 3000, ["any", "anyone"])
    whole = list(discover(index_of(tmp_path, "\n".join(lines), threads=1), ROBUST))
    assert (
        list(discover(index_of(tmp_path, "\n".join(lines[::-1]), threads=3, part_bytes=9000), ROBUST))
        == whole
    )
    repeated = index_of(tmp_path, "\n".join(lines + ["Clerk painted any basket."] * 500))
    assert top(next(discover(repeated, ROBUST))) == set(OPERATORS)


def test_inflections_and_romanian_spellings_pool_as_one_candidate(tmp_path):
    forms = ["abține", "abţine", unicodedata.normalize("NFD", "abţine"), "abținut", "abtine"]
    index = index_of(tmp_path, "\n".join(f"{form} vreo {n}." for n, form in enumerate(forms)), "ro")
    [candidate] = next(discover(index, ROBUST)).ranking
    assert (candidate.word, candidate.forms) == ("abține", ("abține", "abtine", "abținut"))
    assert (candidate.contexts, candidate.frequency) == (5, 5)


def test_a_hundred_lines_are_enough_to_start(tmp_path):
    assert len(top(next(discover(index_of(tmp_path, corpus_text(100)), ROBUST))) & set(OPERATORS)) >= 6


def fitted(tmp_path, text):
    index = index_of(tmp_path, text, "xx")
    method = Robust(index, Settings("robust", seeds="any", known="not").resolve(index))
    return method, lambda word: method.lemmas.of[index.number(word)]


def test_exposure_sums_nearness_over_the_rest_of_usable_clauses(tmp_path):
    method, lemma = fitted(tmp_path, "Ban any old thing, ban. We ban it. Not ban it. Ban it?")
    assert method.usage.exposure[lemma("ban")] == pytest.approx(1 + math.exp(-1 / 12) + math.exp(-2 / 12) + 1)


def test_an_occurrence_weighs_less_in_another_sense_or_a_set_phrase(tmp_path):
    method, _ = fitted(tmp_path, "Not any harm. Ban any harm. A paid any 5. B paid any 60.")
    share = (1 + 0.5) / (4 + 1)
    numeral = (0 / share + 3) / (2 + 3) / math.sqrt(2)
    assert method.seeds.weights == pytest.approx([1, numeral, numeral])


def test_the_score_is_a_gamma_quantile_over_chance_times_the_share_won(tmp_path):
    method, lemma = fitted(tmp_path, "Ban any harm. We sell it.")
    weight, exposure = (0 + 3) / (1 + 3), 1 + math.exp(-1 / 12)
    mean_rate, prior = weight / (2 * exposure + 2), 0.035 + 2e-5 * weight
    rate, background = mean_rate, weight / 6 / 2
    for _ in range(15):
        credit = weight * rate / (rate + background)
        rate, background = (credit + 0.1) / (exposure + prior / mean_rate), (weight - credit) / 6
    expected = gamma.ppf(0.1, credit + 0.1) / (exposure * mean_rate + prior) * credit / weight
    assert Competition.fit(method.seeds, method.usage).scores(np.array([lemma("ban")])) == pytest.approx(
        [expected]
    )


def test_a_word_gains_from_the_company_that_it_keeps(tmp_path):
    lines = [f"They will {verb} from {thing}." for verb in ("bar", "keep", "deter") for thing in THINGS]
    lines += [f"A {noun} is {time}." for noun in PEOPLE for time in TIMES] + ["Bar any."]
    method, lemma = fitted(tmp_path, "\n".join(lines))
    words = np.array([lemma(word) for word in ["bar", "keep", "deter", *PEOPLE]])
    support = method.likeness.support(words, np.array([20.0, 20.0, *[1.0] * (len(words) - 2)]))
    assert support[2] > 1 > support[3:].max()
