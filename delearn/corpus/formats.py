"""From the formats that corpora come in to running text, in which no sentence crosses a line's end."""

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from delearn.corpus.limits import MAX_LINE_CHARACTERS
from delearn.corpus.tokeniser import SENTENCE_MARKS, UNSPACED
from delearn.errors import InputError

SAMPLE_LINES = 2000
TEXT_FIELDS = ("text", "sentence", "content", "body", "article", "paragraph")
JSON_OBJECT = re.compile(r'\s*\{\s*"')
JSON_ARRAY = re.compile(r'\s*(\[\s*\{\s*"|\{\s*\n\s*")')
CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){9}")
SENTENCE_NUMBER = re.compile(r'^"?\d+"?[\t,;]', re.MULTILINE)
ENTITY = re.compile(r"&(?:amp;)?([A-Za-z]{2,8}|#\d{2,6}|#[xX][0-9A-Fa-f]{2,5});")
SENTENCE_END = re.compile(rf"[{SENTENCE_MARKS}]\W*$")


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block[:-1].split("\n") for block in blocks)


def _json_lines(blocks: Iterable[str], name: str) -> Iterator[str]:
    for number, line in enumerate(_lines(blocks), 1):
        if not line.strip():
            continue
        try:
            record = {key.lower(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            raise InputError(f"{name}, line {number}, is not a JSON object.") from None
        texts = [record[field] or "" for field in TEXT_FIELDS if field in record]
        if not texts or not isinstance(texts[0], str):
            raise InputError(f"{name}, line {number}, has no text under any of: {', '.join(TEXT_FIELDS)}.")
        try:
            texts[0].encode()
        except UnicodeEncodeError:
            raise InputError(f"{name}, line {number}, holds half of a Unicode surrogate pair.") from None
        yield re.sub("\r\n?|\0", "\n", texts[0]) + "\n"


def _text_column(header: str) -> tuple[str, int] | None:
    """The separator and the place of the text, if this line is the header of a table that has some."""
    for separator in "\t;,":
        names = [name.strip('" ').lower() for name in header.split(separator)]
        fields = [field for field in TEXT_FIELDS if field in names]
        if fields and len(names) > 1 and all(name.count(" ") < 2 for name in names):
            return separator, names.index(fields[0])
    return None


def _table(blocks: Iterable[str], name: str, separator: str, column: int) -> Iterator[str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    # Tab-separated text is seldom quoted, and one stray quotation mark would swallow the rows after it.
    quote = None if separator == "\t" else '"'
    rows = csv.reader((line + "\n" for line in _lines(blocks)), delimiter=separator, quotechar=quote)
    try:
        filled = (row for row in rows if "".join(row).strip())
        width = len(next(filled))
        for row in filled:
            if len(row) != width:
                raise InputError(f"{name}, line {rows.line_num}, does not have the header's {width} columns.")
            yield row[column] + "\n"
    except csv.Error as error:
        raise InputError(f"{name}, line {rows.line_num}: {error}.") from None


def _conllu(blocks: Iterable[str], name: str, *, tokenized: bool) -> Iterator[str]:
    """Sentences as they were written, or, for tokenized reading, as the treebank's own words."""
    inside_token = 0
    for number, line in enumerate(_lines(blocks), 1):
        if not line.strip():
            inside_token = 0
            yield "\n"
        elif CONLLU_ROW.fullmatch(line):
            place, form, *_, misc = line.split("\t")
            if "." in place or (tokenized and "-" in place):
                continue
            last = int(place.rpartition("-")[2])
            if last > inside_token:
                inside_token = last
                yield form if "SpaceAfter=No" in misc and not tokenized else form + " "
        elif not line.startswith("#"):
            raise InputError(f"{name}, line {number}, does not have CoNLL-U's ten columns.")
    yield "\n"


def _wrap_width(sample: list[str]) -> int | None:
    """The width at which these lines were wrapped: most are nearly that long and stop mid-sentence."""
    width = sorted(map(len, sample))[len(sample) * 9 // 10]
    full = [line for line in sample if len(line) >= 0.7 * width]
    if not 20 <= width <= 160 or 2 * len(full) < len(sample):
        return None
    open_ended = sum(not SENTENCE_END.search(line[-8:]) for line in full)
    punctuated = sum(any(mark in line for mark in SENTENCE_MARKS) for line in sample)
    return width if 2 * open_ended > len(full) and 10 * punctuated >= len(sample) else None


def _unwrap(blocks: Iterable[str], width: int) -> Iterator[str]:
    previous = ""
    for line in map(str.strip, _lines(blocks)):
        # A line ends its paragraph if there was ample room on it for the next word.
        next_word = 1 if UNSPACED.match(line) else len(line.partition(" ")[0])
        if not line or len(previous) + next_word < 0.6 * width:
            yield "\n"
        elif not (UNSPACED.match(line) or (previous.endswith("-") and previous[-2:-1].isalpha())):
            yield " "
        yield line
        previous = line
    yield "\n"


def _tidy(text: str) -> str:
    """Undo what the web leaves in text: the semicolon of `&quot;` would end a clause."""
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    return text.replace("\xa0", " ")


def _mostly(pattern: re.Pattern[str], sample: list[str]) -> bool:
    return 2 * sum(bool(pattern.match(line)) for line in sample) > len(sample)


def running_text(blocks: Iterator[str], name: str, *, tokenized: bool) -> Iterator[str]:
    """The text of one file, in pieces. Its format is told from its first lines, never from its name."""
    head = next(blocks, "")
    blocks = chain([head], blocks) if head else blocks
    sample = [line.rstrip(" ") for line in head.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    if not sample:
        return blocks
    if JSON_ARRAY.match(head):
        raise InputError(f"{name} is one JSON document; save it as JSON Lines, with an object a line.")
    if JSON_OBJECT.match(sample[0]) or _mostly(JSON_OBJECT, sample):
        blocks = _json_lines(blocks, name)
    elif CONLLU_ROW.fullmatch(next((line for line in sample if not line.startswith("#")), "")):
        blocks = _conllu(blocks, name, tokenized=tokenized)
    elif not tokenized and (layout := _text_column(sample[0])):
        blocks = _table(blocks, name, *layout)
    elif _mostly(SENTENCE_NUMBER, sample):
        blocks = (SENTENCE_NUMBER.sub("", block) for block in blocks)
    elif not tokenized and (width := _wrap_width(sample)):
        blocks = _unwrap(blocks, width)
    return blocks if tokenized else map(_tidy, blocks)
