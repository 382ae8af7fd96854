import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import textwrap
import zipfile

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
    "CoNLL-U": "".join(map(conllu, LINES)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_corpus_gives_the_same_sentences(tmp_path, form):
    assert sentences_of(index_of(tmp_path, FORMS[form])) == WORDS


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
    assert sentences_of(index_of(folder, records)) == sentences_of(index_of(folder, "\n".join(lines)))


BAD = {
    "The corpus has no words": b"",
    "has no words": "... ?!\n\n,\n",
    "line 3, is not utf-8": b"One.\nTwo.\nThr\xe9e.\n",
    "not plain utf-8 text": b"%PDF-1.7\n",
    "damaged or incomplete": lzma.compress(TEXT.encode())[:-30],
    "office document": zipped({"[Content_Types].xml": "", "word/document.xml": "Text."}),
    "rare compression method": zipped({"a.txt": TEXT}, zipfile.ZIP_BZIP2),
    "one JSON document": json.dumps([{"text": "One."}]),
    "line 2, is not a JSON object": '{"text": "One."}\n{"text": \n',
    "line 1, is not a JSON object": '// A title\n{"text": "One."}\n{"text": "Two."}\n',
    "line 2, does not have the header's 2 columns": "id,text\n1,One, two.\n",
    "line 1, has no text under": '{"title": "One."}\n',
    "line 1, holds half of a Unicode surrogate": '{"text": "\\ud83d"}\n',
    "line 6, does not have CoNLL-U's ten columns": conllu("One two.") + "1\tThree\n",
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
