import bz2
import csv
import gzip
import io
import json
import lzma
import re
import tarfile
import textwrap
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xopen import xopen

from delearn.corpus import Reading, build_index, checksum, limits
from delearn.errors import InputError
from tests.support.indexing import index_of, sentences_of
from tests.support.text import sentences

LINES = [line.replace("baker", "café owner,") for line in sentences(60)]
TEXT = "\n".join(LINES) + "\n"
WORDS = [line.lower().replace(",", " ,").rstrip(".") for line in LINES]
PARAGRAPHS = [" ".join(LINES[start : start + 10]) for start in range(0, 60, 10)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return buffer.getvalue()


def conllu(line):
    rows = []
    for place, token in enumerate(re.finditer(r"\w+|\S", line), 1):
        misc = "_" if line[token.end() :][:1] in " " else "SpaceAfter=No"
        rows.append("\t".join([str(place), token[0], *"_______", misc]))
    return "\n".join([f"# text = {line}", *rows, "", ""])


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def parquet(**columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


def each(template, items=LINES):
    return "".join(template.format(item, number) for number, item in enumerate(items, 1))


def by_token(token, before="", after="\n"):
    return "".join(before + each(token, re.findall(r"\w+|\S", line)) + after for line in LINES)


def cues(template):
    return each(
        template, [part for line in LINES for part in (" ".join(line.split()[:2]), line.split(" ", 2)[2])]
    )


WRAPPED = [textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS]
NUMBERED = "".join(f"{number}\t{line}\n" for number, line in enumerate(LINES, 1))
FORMS = {
    "a sentence a line": TEXT,
    "a paragraph a line": "\n\n".join(PARAGRAPHS),
    "all on one line": " ".join(LINES),
    "hard-wrapped": "\n\n".join(textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS),
    "from Windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "from an old Mac": TEXT.replace("\n", "\r"),
    "empty lines and stray spaces": "\n \n" + TEXT.replace(" ", " \t").replace("\n", "  \n\n"),
    "decomposed": TEXT.replace("é", "e\u0301"),
    "HTML entities": TEXT.replace("é", "&eacute;").replace(" the ", "&nbsp;the "),
    "gzip": gzip.compress(TEXT.encode()),
    "bzip2": bz2.compress(TEXT.encode()),
    "xz": lzma.compress(TEXT.encode()),
    "zip": zipped({"b.txt": "\n".join(LINES[9:]), "a.txt": "\n".join(LINES[:9]), "__MACOSX/._a": b"\0"}),
    "gzip in a zip": zipped({"a.gz": gzip.compress(TEXT.encode())}),
    "JSON Lines": "\n".join(json.dumps({"id": 1, "Text": paragraph}) for paragraph in PARAGRAPHS),
    "CSV": "Source,Text\n,\n" + "".join(f'a paper,"{paragraph}"\n' for paragraph in PARAGRAPHS),
    "TSV": "sentence\tyear\n" + "".join(f'"{line}\t1999\n' for line in LINES),
    "Leipzig": NUMBERED,
    "Leipzig from a spreadsheet": NUMBERED.replace("\t", ";"),
    "a Leipzig download": tarred(
        {"eng_2020_10K-sentences.txt": NUMBERED, "eng_2020_10K-words.txt": "1\tx\t2"}
    ),
    "a Leipzig download with no size": tarred(
        {
            f"ewe_web_2017/ewe_web_2017-{kind}.txt": NUMBERED
            for kind in ("sentences", "sentences_tagged", "words")
        }
    ),
    "CSV with a long heading": "id,text,date of first publication\n" + each('{1},"{0}",3 May 2020\n'),
    "CSV with other headings": "id,full_text,source\n" + each('{1},"{0}",Chirper for old phones\n'),
    "CSV under a title": "sep=;\nOur news;;\n\nnr;frase;url\n" + each("{1};{0};http://a.org/{1}\n"),
    "CSV with spaces": "id, text\n" + each('{1}, "{0}"\n'),
    "CSV with no header": table([line, "good"] for line in LINES),
    "CSV of one column": table([["text"], *zip(LINES)]),
    "CSV with wrapped cells": table([["id", "body"], *enumerate(WRAPPED)]),
    "CSV with tags in cells": table([["id", "review"], [1, "<br />".join(LINES)], [2, "<i></i>"]]),
    "TSV with no header": each("{1}\teng\t{0}\n"),
    "TSV with quoted line ends": table([["id", "text"], [1, TEXT]], delimiter="\t"),
    "a Markdown table": "| id | text |\n|---|---|\n" + each("| {1} | {0} |\n"),
    "a JSON array": json.dumps([{"id": 1, "data": {"review": line, "by": "x"}} for line in LINES], indent=1),
    "a JSON array with an object a line": "[\n" + ",\n".join(json.dumps({"text": x}) for x in LINES) + "]",
    "a JSON array of strings": json.dumps(LINES),
    "JSON rows": json.dumps({"data": [[f"n{at}", line] for at, line in enumerate(LINES)]}),
    "JSON Lines of rows": "\n".join(json.dumps(row) for row in enumerate(LINES)),
    "a JSON object": json.dumps({"name": "news", "rows": [{"text": line} for line in LINES]}),
    "JSON Lines of tokens": "\n".join(json.dumps({"tokens": x.split(), "tags": [1]}) for x in LINES),
    "Parquet": parquet(id=range(60), url=["http://a.org"] * 60, tweet=LINES),
    "TEI": '<?xml version="1.0"?><TEI xmlns="urn:tei"><teiHeader><p>No text.</p></teiHeader><text><body>'
    + each("<p>{0}<note>Nor this.</note></p>", WRAPPED).replace("owner", "<hi>ow</hi><lb break='no'/>ner")
    + "</body></text></TEI>",
    "TEI of speeches": f"<TEI><text><u>{each('<seg>{0}</seg>')}</u></text></TEI>",
    "SGML": "<CHAPTER ID=1>\n" + each("<SPEAKER ID={1}>\n{0}\n<P>\n"),
    "XML of words": f"<?xml version='1.0'?><d>{by_token('<w>{0}</w>', '<s>', '</s>')}<by>Some one</by></d>",
    "XML of records": f"<all>{each('<item><id>{1}</id><story>{0}</story></item>')}</all>",
    "HTML": "<!DOCTYPE html><title>No</title><meta charset=utf-8><script>a < b</script><nav>Home</nav>"
    + each("<p>{0}", WRAPPED).replace("é", "<b>&eacute;</b>"),
    "WikiExtractor": each('<doc id="{1}" url="?a&b">\n{0}\n</doc>\n', PARAGRAPHS),
    "WikiExtractor with titles": each('<doc id="{1}" title="Town">\nTown\n\n{0}\n</doc>\n', PARAGRAPHS),
    "a transcript with times": cues("[00:01.000 --> 00:02.000]  {0}\n"),
    "utterances with ids": each("ana-utt{1:03} {0}\n"),
    "vertical": '<doc id="1">\n' + by_token("{0}\tX\tlemma\n", "<s>\n", "</s>\n"),
    "vertical with no sentences": by_token("{0}\tX\n", after=""),
    "CoNLL-2003": "-DOCSTART- -X- O O\n\n" + by_token("{0} NN B-NP O\n"),
    "CoNLL-U": "".join(map(conllu, LINES)),
    "CoNLL-U with corrected spaces": by_token("{1}\t{0}" + "\t_" * 7 + "\tCorrectSpaceAfter=No\n"),
    "CoNLL-U Plus": "# global.columns = ID UPOS FORM\n" + by_token("{1}\tX\t{0}\n"),
    "CoNLL-2009": by_token("{1}\t{0}" + "\t_" * 12 + "\n"),
    "SubRip": cues("{1}\n00:00:01,000 --> 00:00:02,000\n<i>{0}</i>\n\n"),
    "WebVTT": "WEBVTT\n\n" + cues("NOTE no\n\ncue-{1}\n00:01.000 --> 00:02.000 line:0\n<v Ana>{0}\n\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_corpus_gives_the_same_sentences(tmp_path, form):
    assert sentences_of(index_of(tmp_path, FORMS[form])) == WORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\\id MAT\n" + each("\\v {1} {0}\n"), "USFM"),
        ('<?xml version="1.0"?><document version="2"><interlinear-text/></document>', "FLEx"),
        (f"<c>{by_token('<x><f>{0}</f> <cat>N</cat></x> ', '<s>', '</s>')}</c>", "annotated words"),
        (f"<c>{by_token('<item>{0}</item>', '<p>', '</p>')}</c>", "annotated words"),
        (
            "<c><p>About this corpus.</p>" + by_token('<x form="{0}"/>', "<s>", "</s>") + "</c>",
            "annotated words",
        ),
    ],
    ids=range(5),
)
def test_linguists_markup_that_is_not_read_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        index_of(tmp_path, content)


def test_tiers_are_never_mixed(tmp_path):
    tiers = (
        f'<TIER TIER_ID="{name}">{each(row)}</TIER>'
        for name, row in [("tx", "<V>{0}</V>"), ("ft", "<V>So {0}</V>")]
    )
    content = f"<?xml version='1.0'?><D>{''.join(tiers)}</D>"
    with pytest.raises(InputError, match=r"“v@tx” .* “v@ft”"):
        index_of(tmp_path, content)
    assert sentences_of(index_of(tmp_path, content, choice={"column": "v@tx"})) == WORDS


@pytest.mark.parametrize("heading", ["sentence_id", "n"])
def test_a_table_of_tokens_gives_sentences(tmp_path, heading):
    rows = [[at, token, "X"] for at, line in enumerate(LINES) for token in re.findall(r"\w+|\S", line)]
    content = table([[heading, "token", "pos"], *rows])
    assert sentences_of(index_of(tmp_path, content, choice={"column": "token"})) == WORDS


@pytest.mark.parametrize("choice", [{}, {"lines": "join"}])
def test_a_page_number_does_not_part_a_word(tmp_path, choice):
    content = "They pro-\n\n- 12 -\n\fhibited it."
    assert sentences_of(index_of(tmp_path, content, choice=choice)) == ["they prohibited it"]


def test_a_latin_capital_does_not_join_georgian_sentences(tmp_path):
    assert len(sentences_of(index_of(tmp_path, "ეს არის NATO-ს წევრი. ის დიდია.", "ka"))) == 2


def test_zstandard(tmp_path):
    with xopen(tmp_path / "corpus.zst", "wb", threads=0) as file:
        file.write(TEXT.encode())
    assert sentences_of(index_of(tmp_path, (tmp_path / "corpus.zst").read_bytes())) == WORDS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding):
    with pytest.raises(InputError, match="give its encoding"):
        index_of(tmp_path, TEXT.encode(encoding))
    assert sentences_of(index_of(tmp_path, TEXT.encode(encoding), encoding=encoding)) == WORDS


def test_a_folder_is_read_in_name_order_without_its_clutter(tmp_path):
    for name, text in {"b/2.txt": "Two.", "a.txt": "One.", ".git/x": "No.", "b/.DS_Store": "\0"}.items():
        (tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / name).write_text(text)
    paths = [tmp_path / "texts", tmp_path / "texts" / "a.txt"]
    assert sentences_of(build_index(paths, Reading("en"), tmp_path / "index")) == ["one", "two"]


def test_the_checksum_follows_content_and_not_names_or_order(tmp_path):
    for name, text in {"a": "One.", "b": "Two.", "c": "One."}.items():
        (tmp_path / name).write_text(text)
    a, b, c = (tmp_path / name for name in "abc")
    assert checksum([a, b]) == checksum([b, c]) != checksum([a, c])


def test_conllu_gives_the_written_token_or_the_treebanks_words(tmp_path):
    rows = [("1-2", "al"), ("1", "a"), ("2", "el"), ("2.1", "hueco"), ("3", "mar")]
    text = "".join("\t".join([*row, *"________"]) + "\n" for row in rows)
    assert sentences_of(index_of(tmp_path, text, "es")) == ["al mar"]
    assert sentences_of(index_of(tmp_path, text, "es", tokenized=True)) == ["a el mar"]


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(st.text("abé șß,;?\"'\\\t", max_size=30), max_size=8), st.booleans())
def test_json_lines_read_like_their_plain_text(tmp_path_factory, lines, escaped):
    folder, lines = tmp_path_factory.getbasetemp(), ["A start.", *lines]
    records = "\n".join(json.dumps({"text": line}, ensure_ascii=escaped) for line in lines)
    plain = index_of(folder, "\n".join(lines), choice={"read_as": "text", "lines": "keep"})
    assert sentences_of(index_of(folder, records)) == sentences_of(plain)


BAD = {
    "The corpus has no words": b"",
    "has no words": "... ?!\n\n,\n",
    "line 3, is not utf-8": b"One.\nTwo.\nThr\xe9e.\n",
    r"not a text file \(.*\.pdf": b"%PDF-1.7\n",
    r"not a text file \(.*\.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(40),
    r"not a text file \(Microsoft Office": bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600),
    "corpus is damaged": gzip.compress(TEXT.encode())[:40] + b"\xff" * 99,
    "incomplete Parquet": parquet(text=LINES)[:-9],
    "Penn-style treebank": "( (S (NP (DT The) (NN cat)) (VP (VBD sat))))\n",
    "a tag on each word": "The/DT cat/NN sat/VBD on/IN the/DT mat/NN ./.\n",
    "not well-formed XML": "<?xml version='1.0'?><a><p>One.</a>",
    "never closes a <nav>": "<html><p>One.</p><nav>Two.<p>Three.",
    "declares entities": "<!DOCTYPE a [<!ENTITY e 'One.'>]><a><p>&e;</p></a>",
    "damaged or incomplete": lzma.compress(TEXT.encode())[:-30],
    "a Word document": zipped({"[Content_Types].xml": "", "word/document.xml": "Text."}),
    "rare compression method": zipped({"a.txt": TEXT}, zipfile.ZIP_BZIP2),
    "not valid JSON": json.dumps([{"text": "One."}])[:-1],
    "corpus is not valid JSON": '// A note\n[{"text": "One."}]',
    "line 2, is not a JSON object": '{"text": "One."}\n{"text": \n',
    "line 1, is not a JSON object": '// A title\n{"text": "One."}\n{"text": "Two."}\n',
    "line 2, does not have the table's 2 columns": "id,text\n1,One, two.\n",
    "line 2, has no text under": '{"text": "One."}\n{"title": "Two."}\n',
    "holds half of a Unicode surrogate": '{"text": "\\ud83d"}\n' * 2,
    "line 6, is not a token with 10 columns": conllu("One two.") + "1\tThree\n",
    "line 2, has over 5,000,000 characters": "One.\n" + "word " * 1_100_000,
    "unpacks to over 200 times its size": gzip.compress(b"word\n" * 200_000) * 70,
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_corpus_names_its_fault_and_leaves_nothing(tmp_path, message):
    content = BAD[message]
    (tmp_path / "corpus").write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError, match=message):
        # In one part, so that none of the refused text is indexed first.
        build_index(tmp_path / "corpus", Reading("en"), tmp_path / "index", part_bytes=10**8)
    assert [path.name for path in tmp_path.iterdir()] == ["corpus"]


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(limits.MAX_UNPACKED_BYTES + 1)
    for read in (checksum, lambda path: build_index(path, Reading("en"), tmp_path / "index")):
        with pytest.raises(InputError, match="over 8 GB"):
            read(tmp_path / "sparse")


def test_a_missing_file_or_an_empty_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: there is no such file"):
        checksum(tmp_path / "absent")
    with pytest.raises(InputError, match="no files"):
        checksum(tmp_path)
