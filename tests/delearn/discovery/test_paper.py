import random
from collections import Counter
from fractions import Fraction

import pytest

from delearn.discovery import Settings, discover
from tests.support.indexing import index_of

# 20 words. The last two sentences give no contexts; the others give {we, deny}, {deny} and {we, see}.
SMALL = "We deny any harm. Well, deny deny any. We see any harm. Any. We do not see any. See any?"


def scores(index, **settings):
    [iteration] = discover(index, Settings(iterations=0, min_frequency=1, min_contexts=1, **settings))
    return {candidate.word: candidate.score for candidate in iteration.ranking}


def test_the_score_is_the_share_of_contexts_over_relative_frequency(tmp_path):
    found = scores(index_of(tmp_path, SMALL), method="paper")
    assert list(found) == ["deny", "we", "see"]
    assert found == pytest.approx({"deny": 2 / 3 / (3 / 20), "we": 2 / 3 / (3 / 20), "see": 1 / 3 / (3 / 20)})


def test_distilled_is_the_mean_share_of_a_contexts_score(tmp_path):
    expected = {"deny": (1 / 2 + 1) / 2, "we": (1 / 2 + 2 / 3) / 2, "see": 1 / 3}
    assert scores(index_of(tmp_path, SMALL), method="distilled") == pytest.approx(expected)


def test_seeds_and_known_operators_may_be_phrases(tmp_path):
    index = index_of(tmp_path, "Hardly moves at all. Stop at, all. By no means works at all. No fun at all.")
    assert set(scores(index, method="paper", seeds="At all", known="by no means")) == {
        "hardly",
        "moves",
        "no",
        "fun",
    }


def plain_method(lines, settings):
    """The method as docs/methods.md states it, a word at a time."""
    frequency = Counter(word for line in lines for word in line.split() if word.isalnum())
    statements = [line for line in lines if not {"?", *settings.known} & set(line.split())]
    clauses = [clause.split() for line in statements for clause in line.replace(";", ",").split(",")]

    def ranking(sides, anchors, banned):
        contexts = []
        for clause in sides:
            while clause and clause[-1] not in anchors:
                clause = clause[:-1]
            if clause[:-1]:
                contexts.append(clause[:-1])
        rows = []
        for word, count in frequency.items():
            hits = sum(word in context for context in contexts)
            common = hits >= settings.min_contexts and count >= settings.min_frequency
            if common and word.isalpha() and word not in banned:
                rows.append(
                    (-Fraction(hits, len(contexts)) / Fraction(count, frequency.total()), -hits, word)
                )
        return [(word, float(-score)) for score, _, word in sorted(rows)]

    clues = list(settings.seeds)
    for number in range(settings.iterations + 1):
        ranked = ranking(clauses, clues, clues)
        yield tuple(clues), ranked
        operators = [word for word, _ in ranked[: settings.n + number]] + list(settings.confirmed)
        after = ranking([clause[::-1] for clause in clauses], operators, operators + clues)
        clues += [word for word, _ in after if word in (settings.npi_list or frequency)][: settings.n_r]


@pytest.mark.parametrize("seed", range(12))
def test_every_iteration_equals_a_plain_implementation(tmp_path, seed):
    chance = random.Random(seed)
    tokens = [",", "any", *"abcdefghijklmnopqrstuvwxyzé", "ever", ";", "7", "not", "?"]
    weights = [1 / (place + 4) for place in range(len(tokens))]
    lines = [" ".join(chance.choices(tokens, weights, k=chance.randint(1, 14))) for _ in range(200)]
    settings = Settings(
        method="paper",
        seeds="any,ever",
        known="not",
        iterations=4,
        min_frequency=chance.choice([1, 25]),
        min_contexts=chance.choice([1, 4]),
        n=chance.randint(1, 5),
        n_r=chance.randint(1, 2),
        npi_list=chance.choice(["", "b,k,m,absent"]),
        confirmed=chance.choice(["", "c"]),
    )
    index = index_of(tmp_path, "\n".join(lines), tokenized=True, part_bytes=1000)
    found = [(step.clues, [(c.word, c.score) for c in step.ranking]) for step in discover(index, settings)]
    assert found == list(plain_method(lines, settings))
