import csv
import io
import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from delearn.entailment import MAX_CHARACTERS, MAX_PAIRS, Pair, read_pairs
from delearn.errors import InputError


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
    "pair 1: The hypothesis has no words": "<c><pair><t>a</t></pair></c>",
    "no hypothesis column": "text,claim\na,b\n",
    "line 2: “1” is not a label": "text,hypothesis,label\na,b,1\n",
    "line 2: each line must be one JSON object": '{"text": "a", "hypothesis": "b"}\n[1]\n',
    "id holds a character that is not text": '{"text": "a", "hypothesis": "b", "id": "\\ud800"}',
    "over the limit of 3,000 characters": f"text,hypothesis\n{'a' * (MAX_CHARACTERS + 1)},b\n",
    "over the limit of 100,000 pairs": '{"t": "a", "h": "b"}\n' * (MAX_PAIRS + 1),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSALS[cause])
