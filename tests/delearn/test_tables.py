import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delearn.errors import InputError
from delearn.tables import (
    Choices,
    csv_bytes,
    csv_text,
    describe,
    files,
    find_header,
    find_separator,
    latex_table,
    plain_table,
    read_table,
    read_words,
    sample_rows,
    word_list,
)
from tests.support.tables import answered

COLUMNS = {"word": ["operator"], "label": ["gold label"]}
ROWS = [["word", "label"], ["fără", "DE"], ["NA", "null"], ["007", ""]]
RECORDS = [{"word": word, "label": label} for word, label in ROWS[1:]]


def read(content, name="t.csv"):
    data = content.encode() if isinstance(content, str) else content
    return read_table(name, COLUMNS, data=data)


def records(content, name="t.csv"):
    return [record for _, record in read(content, name).records()]


def workbook(*sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("start", ["", "\ufeff", "\ufeffMy labels, March; final\n\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
def test_separators_marks_titles_and_line_ends_all_read_alike(separator, start, newline):
    assert records(start + newline.join(separator.join(row) for row in ROWS)) == RECORDS


def test_excels_separator_line_is_obeyed_and_counted():
    assert list(read("sep=|\nword|label\na,b|DE").records()) == [(3, {"word": "a,b", "label": "DE"})]


def test_headings_match_in_any_case_spacing_and_order_among_blank_columns():
    table = read(",,,\n, Gold_Label ,,OPERATOR\n,DE,,ban\n,,,\n")
    assert (table.header, table.rows) == (("Gold_Label", "OPERATOR"), [(3, ("DE", "ban"))])


def test_line_numbers_count_the_lines_inside_a_cell():
    assert [row.line for row in read('word,label\n"a\nb",DE\nc,DE').rows] == [2, 4]


@pytest.mark.parametrize("words", [['"No," he said', "b"], ['"open', 'shut"'], ['5" nails', '"a']])
def test_bare_quotes_in_tsv_are_text(words):
    content = "word\tlabel\n" + "".join(f"{word}\tDE\n" for word in words)
    assert [record["word"] for record in records(content)] == words


def test_a_spreadsheets_quoting_in_tsv_is_undone():
    assert records('word\tlabel\n"say ""no"""\tDE')[0]["word"] == 'say "no"'


def test_the_sheet_with_the_header_is_read():
    assert records(workbook([["Notes"]], [["Title"], [], *ROWS]), "t.xlsx") == RECORDS


def test_whole_numbers_in_a_workbook_gain_no_decimals():
    assert records(workbook([ROWS[0], [7.0, 0.5]]), "t.xlsx") == [{"word": "7", "label": "0.5"}]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbfword,label\na,DE\n\xe9,DE", "line 3: this is not UTF-8 text. Save"),
        (b"word,label\n\xed\xa0\x80,DE", "line 2: this is not UTF-8"),
        (b"word,label\na\0,DE", "line 2: this is not UTF-8"),
        (b"word,label,Label\na,b,c", "two columns"),
        (b"word,label\na,DE\nwell, hardly,DE", "line 3: more cells"),
        (b'word,label\n"a,DE\nb,DE', "line 2: a quoted cell"),
        (b"PK\x03\x04broken", "not a readable workbook"),
        pytest.param(b"word,label\n" + b"," * 200_000, "line 2: over the limit", id="long line"),
        pytest.param(b"\n" * (files.MAX_ROWS + 1), "over the limit", id="many rows"),
    ],
)
def test_bad_files_are_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        records(content)


def test_a_file_over_the_size_limit_is_refused():
    with pytest.raises(InputError, match="50 MB"):
        read(bytes(files.MAX_BYTES + 1))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(files.MAX_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to over"):
        read(output.getvalue(), "t.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        "# seeds, weak\nany  # the usual, weak one\n\nat  all\nterm\nany\n",
        "Word\r\nany\r\nat all\r\nterm",
        '"any"\n"at all"\n"term"',
        "My seeds\n\nrank;Operator\n1;any\n2;at all\n3;term",
        "any,,\nat all,,\nterm,,",
        "# counted\nNPI,hits\nany,9\nat all,4\nterm,1",
    ],
)
def test_word_lists_read_alike(content, tmp_path):
    (tmp_path / "seeds.txt").write_text(content, encoding="utf-8")
    assert read_words(tmp_path / "seeds.txt") == ["any", "at all", "term"]


@pytest.mark.parametrize(
    "content",
    [
        "1. ban\n2) rule out",
        "- ban\n• rule out",
        "1 ban\n2 rule out",
        "1.\tban\n2.\trule out",
        "ban, rule out",
        "ban，rule out",
        "ban، rule out",
        "1、ban\n2、rule out",
        "a) ban\nb) rule out",
        "ban – a interzice\nrule out (0.92)",
        "word,label\nban,DE\nsing,not DE\nrule out,de\nomit,Hard",
        "ban,DE\nsing,non-DE\nrule out,DE",
        "word,Is it DE?\nban,yes\nsing,no\nrule out,yes",
    ],
)
def test_a_list_loses_its_numbers_glosses_and_words_that_are_not_de(content):
    assert read_words("list.txt", data=content.encode()) == ["ban", "rule out"]


@pytest.mark.parametrize("content", ["any,ever\nyet,much", "any 0.9\nyet 0.5"])
def test_where_no_option_can_answer_the_refusal_says_how_to_edit_the_list(content):
    with pytest.raises(InputError, match=r"Put one word on each line, or head the column of words “word”\.$"):
        read_words("seeds.csv", data=content.encode())


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("verb,gloss\nban,forbid\nshun,avoid", "--column word=verb"),
        ("词语\nban\nshun", "--header 1"),
        ("Cuvânt\nban\nshun", "--header 1"),
        ("ban 0.9\nshun 0.5", "--separator space"),
    ],
)
def test_an_unclear_word_list_asks(content, answer):
    assert answered(word_list, content, answer) == ["ban", "shun"]


def test_the_layout_says_what_was_taken_and_what_the_user_chose():
    content, chosen = b"Mine\n\nword;translation\nban;a interzice", Choices({"Translation": "word"})
    read = word_list("l.csv", data=content, choices=chosen)
    assert read.content == ["a interzice"]
    assert [(each.role, each.is_chosen) for each in read.layout.columns] == [
        ("ignored", False),
        ("word", True),
    ]
    assert describe(read.layout).splitlines() == [
        "Read l.csv as text.",
        "  separator: semicolon; header: line 3 (word, translation)",
        "  columns: word = “translation”; ignored = “word”",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": ["word"]}, "not a choice"),
        ({"column": ["verb=word"]}, "“verb” is not a role"),
        ({"column": ["word=#9"]}, "no single column “#9”"),
        ({"column": ["word=#1", "word=#2"]}, "only one column"),
        ({"header": 7}, "no row on line 7"),
        ({"separator": "dash"}, "not a separator"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        word_list("l.csv", data=b"word,gloss\nban,forbid", choices=Choices.parse(options))


def test_another_sheet_can_be_chosen_and_its_escaped_line_ends_are_undone():
    book = workbook([["word"], ["ban"]], [["word"], ["rule_x000D_\nout"]])
    assert word_list("l.xlsx", data=book, choices=Choices(sheet="Sheet2")).content == ["rule out"]


@pytest.mark.parametrize("text", ["=1+1", "+a", "-l", "@a", "\ta", "\ra", " =1", "-1+1"])
def test_formulas_are_escaped(text):
    assert csv_text(["word"], [[text]]).removeprefix("word\r\n").lstrip('"').startswith("'" + text)


def test_numbers_stay_numbers():
    assert csv_text(["a", "b", "c"], [[-0.02, -3, None]]) == "a,b,c\r\n-0.02,-3,\r\n"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("'=-+@,;\"\t\n 1aș😀#").map(str.strip), min_size=1, max_size=5))
def test_exports_round_trip(words):
    exported = csv_bytes(["word", "label"], [[word, "DE"] for word in words])
    assert [record["word"] for record in records(exported)] == words


def test_latex_keeps_text_as_text():
    latex = latex_table(["a_b", "n"], [[r"[\input{x}] 5% & $", -0.02]], "#1\n\n~")
    assert r"{[}\textbackslash{}input\{x\}{]} 5\% \& \$ & $-$0.020 \\" in latex
    assert r"\caption{\#1 \textasciitilde{}}" in latex


def test_plain_tables_align_and_drop_control_characters():
    assert plain_table(["word", "n"], [["a\x1bb", 10], ["c", None]]) == "word   n\na b   10\nc      –"


def test_the_row_limit_holds_for_all_sheets_together(monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 6)
    with pytest.raises(InputError, match="over the limit"):
        read(workbook(ROWS, ROWS), "t.xlsx")


def test_labels_can_be_ignored_and_rich_text_is_refused():
    labelled = b"word,label\nban,DE\nsing,not DE"
    assert word_list("l.csv", data=labelled, choices=Choices({"label": "ignored"})).content == ["ban", "sing"]
    with pytest.raises(InputError, match="RTF"):
        read_words("l.txt", data=rb"{\rtf1 ban}")


def test_markdown_fences_are_not_words():
    assert read_words("seeds.txt", data=b"```csv\nword\nany\n```") == ["any"]


@pytest.mark.parametrize("start", ["sep=;\n", "Words, as of May\n"])
def test_the_separator_and_header_are_found_in_a_sample_that_is_cut_short(start):
    sample = start + 'id;Operator;note\n1;ban;"cut, in the mid'
    separator = find_separator(sample, COLUMNS)
    header = find_header(sample_rows(sample, separator), COLUMNS)
    assert (separator, header) == (";", (2, ("id", "Operator", "note"), {"word": 1}))
