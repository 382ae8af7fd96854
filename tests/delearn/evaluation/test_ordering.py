import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from delearn.evaluation.ordering import REPEAT_GAP, deal, queue_of, shuffled
from delearn.evaluation.pooling import choose_distractors

seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)


def words(count):
    return [f"word{number}" for number in range(count)]


def test_an_order_does_not_depend_on_the_order_that_the_words_came_in():
    assert (
        shuffled(words(50), "seed") == shuffled(reversed(words(50)), "seed") != shuffled(words(50), "other")
    )


@seeded
@given(st.integers(0, 120), st.floats(0, 0.5), st.text("abc"))
def test_a_queue_has_every_word_and_repeats_keep_their_distance(count, share, seed):
    queue = queue_of(np.arange(count), share, seed).tolist()
    assert sorted(set(queue)) == list(range(count))
    assert len(queue) - count == min(round(share * count), max(count - REPEAT_GAP, 0))
    for place, word in enumerate(queue):
        assert place == queue.index(word) or place - queue.index(word) > REPEAT_GAP


@seeded
@given(st.integers(0, 80), st.integers(1, 7), st.integers(1, 7))
def test_words_are_dealt_evenly_to_the_overlap(count, people, overlap):
    dealt = deal(np.zeros((count, people), bool), np.zeros(people), overlap, "seed")
    assert dealt.sum(axis=1).tolist() == [min(overlap, people)] * count
    assert np.ptp(dealt.sum(axis=0)) <= 1


def test_a_distractor_matches_an_output_in_frequency_ending_and_case():
    frequencies = {"refused": 100, "painted": 95, "table": 100, "alfred": 100, "walked": 9000, "banned": 99}
    chosen = choose_distractors(
        ["refused"], 1, frequencies, lambda word: word != "banned", lambda word: word == "alfred", "seed"
    )
    assert chosen == ["painted"]
