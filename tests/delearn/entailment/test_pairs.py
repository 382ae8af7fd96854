import csv
import io
import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from delearn.entailment import MAX_CHARACTERS, MAX_PAIRS, Pair, pairs_table, read_pairs
from delearn.errors import InputError
from tests.support.tables import answered


def read(content, name="pairs"):
    return read_pairs(name, data=content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize(
    ("attribute", "label"),
    [
        ('value="TRUE"', True),
        ('value="FALSE"', False),
        ('entailment="YES"', True),
        ('entailment="NO"', False),
        ('entailment="UNKNOWN"', False),
        ('entailment="ENTAILMENT"', True),
        ('entailment="NO ENTAILMENT"', False),
        ('entailment="CONTRADICTION"', False),
        ("", None),
    ],
)
def test_rte_labels(attribute, label):
    xml = f"""\ufeff<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE entailment-corpus SYSTEM "rte.dtd">
        <entailment-corpus><pair id="7" {attribute} task="IE"><t>Tom &amp; Ann
        left.</t><h>Ann left.</h></pair></entailment-corpus>"""
    assert read(xml) == [Pair("Tom & Ann left.", "Ann left.", label, "7")]


@pytest.mark.parametrize(
    "content",
    [
        "index\tpairID\tsentence1_parse\tsentence1\tsentence2\tlabel1\tgold_label\n"
        "0\t7\t\tA b.\tC d.\t\tneutral\n",
        "My pairs\n\nID;Premise;Hypothesis;Label\r\n7;A b.;C d.;No\r\n",
        '{"pairID": "7", "sentence1": "A b.", "sentence2": "C d.", "gold_label": "contradiction"}\n\n',
        '\ufeff{"id": 7, "text": "A b.", "hypothesis": "C d.", "label": false}',
    ],
)
def test_column_names(content):
    assert read(content) == [Pair("A b.", "C d.", False, "7")]


def test_a_workbook():
    book, file = Workbook(), io.BytesIO()
    for row in (("text", "hypothesis", "label"), ("A b.", "C d.", True), ("E f.", "G h.", None)):
        book.active.append(row)
    book.save(file)
    assert read(file.getvalue(), "pairs.xlsx") == [
        Pair("A b.", "C d.", True, "1"),
        Pair("E f.", "G h.", None, "2"),
    ]


def test_snli_pairs_without_agreement_are_unlabelled():
    assert read('{"sentence1": "A", "sentence2": "B", "gold_label": "-"}')[0].label is None


sentences = st.text("ab é中😀,;\"'<>&\\{", max_size=20).map(lambda tail: " ".join(f"A{tail}".split()))
WRITTEN = {True: "yes", False: "no", None: ""}


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(sentences, sentences, st.sampled_from(list(WRITTEN))), min_size=1, max_size=5))
def test_every_format_gives_back_what_was_written(rows):
    expected = [Pair(*row, str(number)) for number, row in enumerate(rows, 1)]
    records = [
        {"text": text, "hypothesis": hypothesis, "label": WRITTEN[label]} for text, hypothesis, label in rows
    ]
    for delimiter in ",;\t":
        table = io.StringIO()
        csv.writer(table, delimiter=delimiter).writerows([records[0], *map(dict.values, records)])
        assert read(table.getvalue()) == expected
    assert read("\n".join(json.dumps(record, ensure_ascii=False) for record in records)) == expected
    elements = (
        f'<pair value="{WRITTEN[label]}"><t>{escape(t)}</t><h>{escape(h)}</h></pair>' for t, h, label in rows
    )
    assert read(f"<corpus>{''.join(elements)}</corpus>") == expected


REFUSALS = {
    "declares XML entities": '<!DOCTYPE c [<!ENTITY a "aaa">]><c><pair><t>&a;</t><h>b</h></pair></c>',
    "not well-formed XML": "<c><pair><t>a</t>",
    "has no pairs": "<c></c>",
    "pair 1: The hypothesis has no words": "<c><pair><t>a</t><h/></pair></c>",
    "which is the hypothesis column": "text,claim\na,b\n",
    "line 2: “so-so” is not a label": "text,hypothesis,label\na,b,so-so\n",
    "line 2: each line must be one JSON object": '{"text": "a", "hypothesis": "b"}\n[1]\n',
    "holds a character that is not text": '{"text": "a", "hypothesis": "b", "id": "\\ud800"}',
    "over the limit of 3,000 characters": f"text,hypothesis\n{'a' * (MAX_CHARACTERS + 1)},b\n",
    "over the limit of 100,000 pairs": '{"t": "a", "h": "b"}\n' * (MAX_PAIRS + 1),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSALS[cause])


@pytest.mark.parametrize(
    "content",
    [
        '{"uid": "1", "context": "A b. C d.", "hypothesis": "E f.", "model_label": "c", "label": "e"}',
        '[{"premise": "A b. C d.", "hypothesis": "E f.", "gold_label": "entailment", "label": 2}]',
        '<fracas-problems><problem id="1" fracas_answer="yes"><p>A b.</p><p>C d.</p><q>E?</q><h>E f.</h>'
        '</problem><problem id="2" fracas_answer="undef"><p>G.</p><h> </h></problem></fracas-problems>',
        "A b. C d.\tE f.\tentails\n",
        "sentence1\tsentence2\tlabel1\tgold_label\nA b. C d.\tE f.\tneutral\tneutral\tentailment\n",
    ],
    ids=["ANLI", "array", "FraCaS", "SciTail", "GLUE's SNLI"],
)
def test_published_sets_read_as_they_come(content):
    assert read(content) == [Pair("A b. C d.", "E f.", True, "1")]


def test_naming_the_number_that_means_entailment_settles_the_others():
    content = "text,hypothesis,label\n" + "".join(f"A b.,C d.,{label}\n" for label in (0, 1, 2, -1))
    pairs = answered(pairs_table, content, "--value yes=0")
    assert [pair.label for pair in pairs] == [True, False, False, None]


def test_labels_under_an_unknown_heading_are_not_dropped_unasked():
    [pair] = answered(pairs_table, "text,hypothesis,truth\nA b.,C d.,neutral", "--column label=truth")
    assert pair.label is False
