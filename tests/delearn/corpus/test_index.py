import json
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delearn.corpus import Index, IndexUnavailable, Reading, build_index, cached_index
from delearn.corpus.index import MANIFEST
from delearn.corpus.lemmas import Lemmas
from delearn.corpus.lookup import ARRAYS
from delearn.errors import InputError
from tests.support.indexing import index_of, sentences_of
from tests.support.text import corpus_text

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
LINES = st.lists(
    st.lists(st.sampled_from(["a", "B", "ș", "ab", "7", ",", ";", "?", "-", "("]), max_size=9), max_size=12
)


@seeded
@given(LINES, st.integers(1, 60), st.booleans())
def test_the_index_agrees_with_a_plain_count(tmp_path_factory, lines, part_bytes, tokenized):
    lines = [["a"], *lines]
    if not tokenized:  # a question mark inside a raw line would end a sentence
        lines = [sorted(line, key="?".__eq__)[: len(line) - max(line.count("?") - 1, 0)] for line in lines]
    text = "\n".join("+ " + " ".join(line) for line in lines) + "\n\n"
    index = index_of(tmp_path_factory.getbasetemp(), text, tokenized=tokenized, part_bytes=part_bytes)

    kept = [line for line in lines if any(map(str.isalnum, line))]
    expected = [[token.lower().replace(";", ",") for token in line if token not in "?-("] for line in kept]
    assert sentences_of(index) == list(map(" ".join, expected))
    assert index.questions.tolist() == ["?" in line for line in kept]
    said = list(zip(expected, index.questions, strict=True))
    assert index.repeats.tolist() == [sentence in said[:place] for place, sentence in enumerate(said)]
    flat = [word for words in expected for word in [*words, ","]]
    for word, count in Counter(word for word in flat if word != ",").items():
        assert index.frequency(word) == count
        assert index.find(index.numbers(word)).tolist() == [at for at, w in enumerate(flat) if w == word]
    assert index.frequency("a b") == sum(flat[at : at + 2] == ["a", "b"] for at in range(len(flat)))


@seeded
@given(
    st.text("aIİßΣş'’-.,;?! \n\t\u00a0\u0301\u00ad\u2028中国，。1"), st.sampled_from(["en", "ro", "tr", "zh"])
)
def test_a_stored_sentence_gives_its_indexed_words_again(tmp_path_factory, text, language):
    index = index_of(tmp_path_factory.getbasetemp(), f"Start\n\n{text}", language)
    for number, sentence in enumerate(sentences_of(index)):
        words = [word for word in sentence.split() if word != ","]
        assert index.tokeniser.words(index.sentence(number)) == words


def test_a_vocabulary_too_large_for_sixteen_bits(tmp_path):
    index = index_of(tmp_path, " ".join(f"w{number}" for number in [*range(70_000), 5, 69_999]))
    assert index.find(index.numbers("w5")).tolist() == [5, 70_000]
    assert index.find(index.numbers("w69999")).tolist() == [69_999, 70_001]


@pytest.mark.parametrize("processes", [False, True])
def test_shards_threads_and_processes_change_nothing(tmp_path, processes):
    text = corpus_text(400)
    whole = index_of(tmp_path, text, threads=1)
    cut = index_of(tmp_path, text, threads=3, processes=processes, part_bytes=1500)
    for name in set(ARRAYS) - {"postings", "run_starts", "run_lengths", "word_runs"}:
        assert (whole.folder / name).read_bytes() == (cut.folder / name).read_bytes(), name
    assert whole.examples("any") == cut.examples("any")


def test_examples_are_distinct_sentences_as_written_with_the_word_marked(tmp_path):
    index = index_of(tmp_path, "Ea REFUZĂ să plece, refuză.\n" * 50 + "😀 N-a spus că refuză.\nAlta.", "ro")
    marked = {
        e["text"]: [e["text"][start:end] for start, end in e["spans"]] for e in index.examples("refuză")
    }
    assert marked == {
        "Ea REFUZĂ să plece, refuză.": ["REFUZĂ", "refuză"],
        "😀 N-a spus că refuză.": ["refuză"],
    }
    assert index.examples("n-") == [{"text": "😀 N-a spus că refuză.", "spans": [[2, 4]]}]
    assert index.examples("absent") == []


def test_examples_mark_a_word_however_it_was_written_and_nothing_else(tmp_path):
    [example] = index_of(tmp_path, "A will-less willow won't, (Will) it: diﬃcult.").examples(
        ["will", "difficult"]
    )
    assert [example["text"][start:end] for start, end in example["spans"]] == ["won't", "Will", "diﬃcult"]


def test_a_very_long_example_is_cut_around_its_phrase(tmp_path):
    [example] = index_of(tmp_path, "word " * 500 + "at all " + "word " * 500).examples("At  all")
    [[start, end]] = example["spans"]
    assert example["text"][start:end] == "at all"
    assert re.fullmatch("….{606}…", example["text"])


def test_lemmas_pool_forms_under_the_most_frequent(tmp_path):
    index = index_of(tmp_path, "Denied, denies, denied 7 and 12.")
    for lemmas in (Lemmas(index), Lemmas(index)):  # made, then read back
        lemma = lemmas.of[index.number("denies")]
        assert (index.spell(lemmas.forms(lemma)), lemmas.frequencies[lemma]) == (["denied", "denies"], 3)
        assert lemmas.of[index.number("7")] == lemmas.of[index.number("12")]


@pytest.mark.parametrize("change", [{"format": 0}, {"profile": "older"}, {"sizes": {}}])
def test_an_outdated_index_is_refused_and_the_cache_makes_it_again(tmp_path, monkeypatch, change):
    monkeypatch.setenv("DELEARN_DATA_DIR", str(tmp_path))
    (tmp_path / "a.txt").write_text("One two.")
    manifest = cached_index(tmp_path / "a.txt", Reading("en")).folder / MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(IndexUnavailable):
        Index.open(manifest.parent)
    assert np.array_equal(cached_index(tmp_path / "a.txt", Reading("en")).tokens, [1, 2, 0])


def test_the_cache_goes_by_content_names_and_reading(tmp_path, monkeypatch):
    monkeypatch.setenv("DELEARN_DATA_DIR", str(tmp_path))

    def folder(name, text, language="en"):
        (tmp_path / name).write_text(text)
        return cached_index(tmp_path / name, Reading(language)).folder

    assert folder("a", "One.") == folder("a", "One.")
    assert (
        len({folder("a", "One."), folder("a", "Two."), folder("a", "One.", "de"), folder("b", "One.")}) == 4
    )


def test_an_index_never_replaces_other_files(tmp_path):
    (tmp_path / "a.txt").write_text("One.")
    with pytest.raises(InputError, match="holds other files"):
        build_index(tmp_path / "a.txt", Reading("en"), tmp_path)
    assert (tmp_path / "a.txt").read_text() == "One."
