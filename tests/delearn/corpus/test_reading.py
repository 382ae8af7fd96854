import random
import textwrap

import pytest

from delearn.corpus import Choice, FileRecord, Question, Reading, build_index, summarised
from tests.support.indexing import index_of, sentences_of
from tests.support.text import sentences

LINES = list(sentences(40))
WORDS = " ".join(LINES).lower().replace(".", "").split()


def headlines(count):
    rng = random.Random(0)
    lines = (" ".join(rng.choices(WORDS, k=30))[: rng.randint(40, 80)].strip() for _ in range(count))
    return [f"U.S. {line}" if number % 4 == 0 else line.capitalize() for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    "lines",
    [
        headlines(300),
        [line.lower() for line in headlines(300) if "." not in line],
        ["Article, Monday", *LINES],
        ["1,000 people came, and left.", "2,500 more stayed."],
        ['"Go," he said.', '"No," she said.', 'He said "stay," and left.'],
        ["[1] A note is no list.", "<sigh> Nor is this a tag."],
        ["doubt", "refuse", "deny", "hardly"],
    ],
    ids=["headlines", "in small letters", "a dateline", "numbers", "dialogue", "brackets", "words"],
)
def test_lines_that_only_resemble_something_else_are_plain_text(tmp_path, lines):
    [record] = index_of(tmp_path, "\n".join(lines)).files()
    assert (record.format, record.joined, record.sentences) == ("text", False, len(lines))


PAIRS = (
    "id,premise,hypothesis\n1,All the birds sang.,Some old birds sang.\n2,No cat ran off.,No old cat ran.\n"
)
MEMORY = (
    '<tmx version="1.4"><tu><tuv xml:lang="en"><seg>All the birds sang.</seg></tuv>'
    '<tuv xml:lang="de"><seg>Alle die Vögel sangen.</seg></tuv></tu></tmx>'
)
QUESTIONS = [
    (PAIRS, "--column.*“premise”.*“hypothesis”", {"column": "Hypothesis"}, "some old birds sang"),
    (PAIRS, "--column", {"column": "2"}, "all the birds sang"),
    (
        '{"a": "It is so.", "b": "It is not so."}\n' * 2,
        "more than one field",
        {"column": "b"},
        "it is not so",
    ),
    (MEMORY, "“en”.*“de”", {"column": "de"}, "alle die vögel sangen"),
    ("id,reply\n1,Yes\n2,No\n", "no column that looks like", {"column": "reply"}, "yes"),
    (
        "review, mood\n" + '"It is so, I say.", glad\n' * 5,
        "--read-as table",
        {"read_as": "table"},
        "it is so , i say",
    ),
    ("<?xml version='1.0'?><p>This & that.</p>", "--read-as tagged", {"read_as": "tagged"}, "this that"),
    (textwrap.fill(" ".join(WORDS), 60), "--lines join", {"lines": "join"}, " ".join(WORDS)),
]


@pytest.mark.parametrize(("text", "question", "answer", "first"), QUESTIONS, ids=range(len(QUESTIONS)))
def test_two_plausible_readings_are_a_question_that_one_option_answers(
    tmp_path, text, question, answer, first
):
    with pytest.raises(Question, match=question):
        index_of(tmp_path, text)
    assert sentences_of(index_of(tmp_path, text, choice=answer))[0] == first


def test_a_word_broken_at_a_lines_end_keeps_only_a_hyphen_of_its_own(tmp_path):
    text = "A well-known man de-\nclined it, a well-\nknown ﬁrm ob\u00ad\njected, and anti-\nWar folk left."
    expected = "a well-known man declined it , a well-known firm objected , and anti-war folk left"
    assert sentences_of(index_of(tmp_path, text, choice={"lines": "join"})) == [expected]
    assert sentences_of(index_of(tmp_path, "Plecă, dându-\nși sea-\nma.", "ro")) == [
        "plecă , dându -și seama"
    ]


def test_each_file_has_a_record_and_can_have_its_own_choice(tmp_path):
    files = {"a.txt": "One. Two.", "b.txt": " \n", "c/pairs.csv": PAIRS, "d.pdf": "%PDF-1.7", "e.txt": "..."}
    (tmp_path / "in" / "c").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    column = Choice("pairs.csv", column="premise")

    with pytest.raises(Question, match=r"--read-as d\.pdf=skip"):
        build_index(tmp_path / "in", Reading("en", choices=(column,)), tmp_path / "index")
    choices = (column, Choice("*.pdf", read_as="skip"), Choice(column="id"))
    assert build_index(tmp_path / "in", Reading("en", choices=choices), tmp_path / "index").files() == [
        FileRecord("a.txt", "text", "", False, "", 2, ("One.", "Two.")),
        FileRecord("b.txt", skipped="it is empty"),
        FileRecord(
            "c/pairs.csv", "table", "premise", False, "", 2, ("All the birds sang.", "No cat ran off.")
        ),
        FileRecord("d.pdf", skipped="was asked"),
        FileRecord("e.txt", "text", joined=False, skipped="it has no words"),
    ]


def test_many_files_alike_are_summarised_and_an_odd_one_is_named():
    records = [FileRecord(f"{number}.txt", "text", sentences=2) for number in range(9)]
    summary = summarised([*records, FileRecord("odd.txt", skipped="it is empty")])
    assert [(each.name, each.sentences) for each in summary] == [
        ("0.txt and 8 more files", 18),
        ("odd.txt", 0),
    ]


def test_a_table_of_very_long_cells_is_still_a_table(tmp_path):
    story = "\n".join(LINES * 30)
    [record] = index_of(tmp_path, "id,story\n" + f'1,"{story}"\n' * 6).files()
    assert (record.column, record.sentences) == ("story", 6 * 30 * len(LINES))


def test_a_choice_for_no_file_is_refused(tmp_path):
    with pytest.raises(Question, match=r"“\*\.cvs”, which matches none of the files"):
        index_of(tmp_path, "One line.", choice={"files": "*.cvs", "column": "text"})
