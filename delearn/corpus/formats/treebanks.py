"""A token a line: the CoNLL-U family, and the vertical files of CWB, Sketch Engine and taggers."""

import re
from collections.abc import Iterator
from itertools import pairwise

from delearn.corpus.document import Document, Question, Text
from delearn.corpus.formats.columns import choose_column, is_prose
from delearn.errors import InputError

CONLLU_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()
DECLARED_COLUMNS = re.compile(r"\s*# *global\.columns *=(.*)")
TOKEN_ID = re.compile(r"\d+([-.]\d+)?")
NUMBERED_TOKEN = re.compile(r"\d+([-.]\d+)?[\t ]")
TAG = re.compile(r"\s*<(/?[A-Za-z?!][\w:.-]*)[^\t]*>\s*$")
BOUNDS = {"s", "sentence", "p", "u", "l", "seg", "head", "doc", "text", "div"}
NO_TOKEN = ("-DOCSTART-", "# ", "#begin ", "#end ")
# A token, and two-letter or longer tags in capitals, as in "EU NNP B-NP B-ORG".
SPACED_TAGS = re.compile(r"\S+( \S+)?( (O|[A-Z][A-Z$][A-Z\d$]*|[BIES]-\S+|[^\w\s]+))+( \S+)?\s*$")
ONE_TOKEN = re.compile(r"\s*+(\S++\s*$|[^\t]*+(?<! )\t)")
LONGEST_MEAN_TOKEN = 12


def _cells(line: str) -> list[str]:
    return line.rstrip().split("\t") if "\t" in line else line.split()


def _columns(rows: list[list[str]]) -> dict[str, list[str]]:
    return {
        str(at + 1): [row[at] for row in rows if at < len(row)]
        for at in range(max(map(len, rows), default=0))
    }


def is_conllu(document: Document) -> bool:
    """Its tokens are numbered in each sentence. CoNLL-X and CoNLL-2009 start with the same columns."""
    if DECLARED_COLUMNS.match(document.head):
        return True
    lines = [line for line in document.sample if not line.startswith("#")]
    if (
        not lines
        or not NUMBERED_TOKEN.match(lines[0])
        or 2 * sum(map(bool, map(NUMBERED_TOKEN.match, lines))) < len(lines)
    ):
        return False
    rows = list(map(_cells, lines))
    restarts = any(
        not line.strip() and _cells(after)[:1] == ["1"] for line, after in pairwise(document.first_lines)
    )
    is_even = 2 * sum(len(row) == len(rows[0]) for row in rows) > len(rows)
    has_gaps = any("_" in row for row in rows)
    is_annotated = has_gaps or (restarts and "\t" in lines[0])
    return is_even and is_annotated and not any(map(is_prose, _columns(rows).values()))


def _conllu_tokens(document: Document, names: list[str], width: int) -> Iterator[str]:
    inside_token = 0
    for number, line in enumerate(document.each_line(), 1):
        if not line.strip():
            inside_token = 0
            yield "\n"
        elif not line.startswith("#"):
            cells = _cells(line)
            row = dict(zip(names, cells, strict=False))
            place = row.get("ID", str(inside_token + 1))
            if len(cells) < width or not TOKEN_ID.fullmatch(place):
                raise InputError(f"{document.name}, line {number}, is not a token with {width} columns.")
            last = (
                0 if "." in place or (document.tokenized and "-" in place) else int(place.rpartition("-")[2])
            )
            if last > inside_token:
                inside_token = last
                is_glued = "SpaceAfter=No" in row.get("MISC", "").split("|") and not document.tokenized
                yield row["FORM"] if is_glued else row["FORM"] + " "
    yield "\n"


def read_conllu(document: Document) -> Text:
    """Sentences as they were written, or, for tokenized reading, as the treebank's own words."""
    declared = DECLARED_COLUMNS.match(document.head)
    names = declared[1].split() if declared else CONLLU_COLUMNS
    rows = [_cells(line) for line in document.sample if not line.startswith("#")]
    if "FORM" not in names or all(row[names.index("FORM") :][:1] in ([], ["_"]) for row in rows):
        raise InputError(f"{document.name} has annotations, but not the words that they belong to.")
    width = max(min(len(names), len(rows[0])), names.index("FORM") + 1)
    return Text(_conllu_tokens(document, names, width), "FORM")


def _token_lines(document: Document) -> list[str]:
    return [line for line in document.sample if not TAG.match(line) and not line.startswith(NO_TOKEN)]


def _is_bound(line: str) -> bool:
    tag = TAG.match(line)
    return tag[1].lstrip("/").lower() in BOUNDS if tag else not line.strip()


def is_vertical(document: Document) -> bool:
    lines = _token_lines(document)
    single = [line for line in lines if ONE_TOKEN.match(line) or SPACED_TAGS.match(line)]
    if len(lines) < 3 or len(single) < 0.9 * len(lines):
        return False
    rows = list(map(_cells, single))
    if sum(len(row[0]) for row in rows if row) > LONGEST_MEAN_TOKEN * len(rows) or any(
        map(is_prose, _columns(rows).values())
    ):
        return False
    # A list of words has neither punctuation nor sentences.
    has_marks = any(len(cell) == 1 and document.profile.ends_sentence(cell) for row in rows for cell in row)
    inner = "\n".join(document.first_lines).strip().split("\n")
    has_bounds = any(map(_is_bound, inner)) and any(len(row) > 1 for row in rows)
    return has_marks or has_bounds or any(line.startswith(("<s>", "<s ")) for line in inner)


def _vertical_tokens(document: Document, place: int) -> Iterator[str]:
    space, has_bounds = (
        "",
        any(not line.strip() or line.startswith("</s") for line in document.first_lines[:-1]),
    )
    for line in document.each_line():
        if _is_bound(line):
            space = ""
            yield "\n"
        elif tag := TAG.match(line):
            space = "" if tag[1] == "g" and not document.tokenized else space
        elif not line.startswith(NO_TOKEN):
            token = "".join(_cells(line)[place : place + 1])
            yield space + token
            # Where nothing marks the sentences, this keeps a whole file from being one line.
            space = (
                "\n" if len(token) == 1 and document.profile.ends_sentence(token) and not has_bounds else " "
            )
    yield "\n"


def read_vertical(document: Document) -> Text:
    columns = _columns(list(map(_cells, _token_lines(document))))
    first = columns.get("1", [])
    if document.column:
        column = choose_column(document, columns)
    elif 5 * len(set(first)) > len(first) > 2 * sum(any(map(str.isdigit, cell)) for cell in first):
        column = "1"
    else:
        shown = ", ".join(f"{name} ({' '.join(cells[:3])})" for name, cells in columns.items())
        raise Question(f"{document.name} has a token a line. Choose the words' column (--column): {shown}.")
    return Text(_vertical_tokens(document, int(column) - 1), column)
