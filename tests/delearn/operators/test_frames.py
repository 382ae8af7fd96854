from concurrent.futures import ThreadPoolExecutor

import pytest

from delearn.corpus import Index
from delearn.operators import Operator
from delearn.operators.frames import Framer, Framing
from delearn.syntax import Parser
from tests.support.framing import ENGLISH, GERMAN, ROMANIAN
from tests.support.indexing import index_of


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    texts = {"de": GERMAN, "ro": ROMANIAN, "en": ENGLISH}
    return {code: index_of(tmp_path_factory.mktemp(code), text, code) for code, text in texts.items()}


@pytest.fixture
def parsing(monkeypatch):
    monkeypatch.delenv("DELEARN_PARSER")


def first(index, term):
    return Framer(index).frames([term])[0][0]


def marked(example):
    return [example["text"][start:end] for start, end in example["spans"]]


@pytest.mark.parametrize(
    ("language", "term", "citation", "part_of_speech", "marker", "reaches"),
    [
        ("de", "lehnt", "ablehnen", "verb", "", ("object",)),
        ("de", "abgelehnt", "ablehnen", "verb", "", ("object",)),
        ("de", "Lehnt...ab", "ablehnen", "verb", "", ("object",)),
        ("de", "verzichtet", "verzichten auf", "verb", "auf", ("complement",)),
        ("de", "weigert", "sich weigern", "verb", "zu", ("clause",)),
        ("de", "fehlt", "fehlen", "verb", "", ("subject",)),
        ("de", "ohne, dass", "ohne dass", "conjunction", "dass", ("clause",)),
        ("de", "steuer", "Steuer", "noun", "", ()),
        ("ro", "abține", "se abține de la", "verb", "de la", ("complement",)),
        ("ro", "lipsită", "lipsit de", "adjective", "de", ("complement",)),
        ("ro", "lipsit de", "lipsit de", "adjective", "de", ("complement",)),
        ("ro", "lipsită de", "lipsit de", "adjective", "de", ("complement",)),
        ("ro", "în loc să", "în loc să", "conjunction", "", ("clause",)),
        ("en", "reluctant", "reluctant to", "adjective", "to", ("clause",)),
        ("en", "never", "never", "adverb", "", ("rest",)),
    ],
)
def test_a_term_gets_its_frame(indexes, parsing, language, term, citation, part_of_speech, marker, reaches):
    found = first(indexes[language], term).operator
    assert (found.citation, found.part_of_speech) == (citation, part_of_speech)
    assert (found.marker, found.reaches) == (marker, reaches)


def test_examples_are_short_first_and_mark_the_whole_frame(indexes, parsing):
    framing = first(indexes["de"], "lehnt")
    lengths = [len(example["text"]) for example in framing.examples]
    assert (len(lengths), lengths) == (9, sorted(lengths))
    assert {tuple(marked(example)) for example in framing.examples} == {("lehnt", "ab")}
    assert (framing.operator.particle, set(framing.operator.forms)) == ("ab", {"lehnt", "abgelehnt"})


def test_another_particle_is_a_second_operator(indexes, parsing):
    [framings] = Framer(indexes["en"]).frames(["ruled"])
    assert [str(framing.operator) for framing in framings] == ["rule", "rule out"]
    assert [framing.share for framing in framings] == pytest.approx([16 / 28, 12 / 28])


def test_a_term_that_never_occurs_gives_a_bare_record(indexes, parsing):
    found = Framer(indexes["en"]).frames(["Zebra", "denied … zebra", "…"])
    assert found == [[Framing(Operator(word), 0)] for word in ("zebra", "denied … zebra", "…")]


def test_frames_do_not_depend_on_what_else_is_framed(tmp_path, parsing):
    terms = ["denied", "ruled", "reluctant"]
    together = Framer(index_of(tmp_path, ENGLISH)).frames(terms)
    assert together == [Framer(index_of(tmp_path, ENGLISH)).frames([term])[0] for term in terms]


def test_frames_are_kept_whole_for_each_parser(tmp_path, parsing, monkeypatch):
    index = index_of(tmp_path, ENGLISH)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: first(index, "denied"), range(3)))
    [kept] = index.folder.glob("frames-*/*")
    kept.write_text("{")
    assert found == [first(index, "denied")] * 3
    monkeypatch.delattr(Parser, "parse")
    assert first(Index.open(index.folder), "denied") == found[0]
    monkeypatch.setenv("DELEARN_PARSER", "none")
    assert first(index, "denied").operator.part_of_speech == ""


@pytest.mark.parametrize(
    ("language", "term", "citation"),
    [
        ("de", "lehnt", "ablehnen"),
        ("de", "verzichtet", "verzichten auf"),
        ("de", "weigert", "sich weigern"),
        ("ro", "abține", "se abține de la"),
        ("ro", "lipsită", "lipsit de"),
        ("en", "reluctant", "reluctant to"),
        ("en", "denied", "deny"),
    ],
)
def test_without_a_parser_adjacent_words_give_the_frame(indexes, language, term, citation):
    framer = Framer(indexes[language])
    [[framing, *_]] = framer.frames([term])
    assert (framer.parser, framing.operator.citation, framing.operator.part_of_speech) == ("", citation, "")


def test_a_language_without_a_parser_says_so_once(tmp_path, parsing, caplog):
    index = index_of(tmp_path, "Hann noktaði fyri øllum.", "fo")
    framers = [Framer(index), Framer(index)]
    assert caplog.messages == [framers[1].notice]
    assert "no parser for the language “fo”" in framers[0].notice
    assert first(index, "noktaði").operator.word == "noktaði"
