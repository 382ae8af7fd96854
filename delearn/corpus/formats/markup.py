"""XML, TEI and HTML, and text between tags that is none of these, such as WikiExtractor's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5
from html.parser import HTMLParser
from itertools import chain
from typing import NamedTuple

from delearn.corpus import limits
from delearn.corpus.document import SAMPLE_LINES, Document, Question, Text
from delearn.corpus.formats.columns import choose_column
from delearn.corpus.formats.wrapping import read_passages
from delearn.errors import InputError

PROSE = set("p s l u ab sentence sent para paragraph".split())
TOKENS = set("w tok token".split())
INLINE = TOKENS | set(
    "a abbr add b bdi big c choice cite code corr damage date em emph ex expan font foreign g gap hi i ins "
    "lb lem mark mentioned milestone mw name ne num orgname orig pb pc persname phr placename q reg rs ruby "
    "said seg sic small socalled span strong sub sup supplied term time tt unclear wbr".split()
)
# Within prose these end a line, and any other element is inline.
BLOCKS = PROSE | set("br cell dd div dt h1 h2 h3 h4 h5 h6 head item li lg list pre table td th tr".split())
NOT_TEXT = set(
    "teiheader note fw del rdg desc figdesc standoff meta header metadata "
    "script style nav footer noscript template svg select button rt lemma pos".split()
)
# Each of these is no text only within one parent.
NOT_TEXT_WITHIN = {("choice", "sic"), ("choice", "orig"), ("choice", "abbr"), ("sp", "speaker")}
TEI_TEXTS = {"text", "wtext", "stext"}  # the British National Corpus has the last two
# HTML and SGML let the next of these end the last.
UNCLOSED = {"p", "chapter", "speaker"}
VOID = set("area base br col embed hr img input meta track wbr".split())

PROLOGUE = r"\s*(?:(?:<\?[^>]*>|<!--(?s:.*?)-->)\s*)*+"
HTML_START = re.compile(
    rf"{PROLOGUE}<(?:!doctype\s+)?(?:html|head|body|meta|div|h[1-6]|article|section|table|ul)\b", re.I
)
XML_START = re.compile(rf"\s*<\?xml\b|{PROLOGUE}<(?:!DOCTYPE|TEI|teiCorpus)\b")
TAG_START = re.compile(rf"{PROLOGUE}<([A-Za-z][\w:.-]*)(?:\s[^<>]*)?>")
TAG = re.compile(r"</[A-Za-z][\w:.-]*>|<[A-Za-z][\w:.-]* [\w:-]+=[^<>]*>")
TEI_HEAD = re.compile(r"<(?:\w+:)?(?:TEI|tei[CH])")
HYPHEN_AT_BREAK = re.compile(r"(?<=[^\W\d_])[-¬\u00ad]\s*\f\s*(?=[^\W\d_A-Z])|\s*\v\s*")


class Passage(NamedTuple):
    path: tuple[str, ...]
    """The elements around it, but for inline ones."""
    text: str


class Collector:
    """A parser's target, which gathers the text between one block's tag and the next."""

    def __init__(self, *, is_html: bool) -> None:
        self.is_html = is_html
        self.passages: list[Passage] = []
        self.open: list[tuple[str, str]] = []  # each element, with the name that it has in a path
        self.pieces: list[str] = []
        self.hidden_from: int | None = None
        self.is_glued = False

    @property
    def parent(self) -> str:
        return self.open[-1][0] if self.open else ""

    def _is_inline(self, tag: str) -> bool:
        if (self.parent, tag) == ("u", "seg"):  # a speech's paragraphs
            return False
        if tag in INLINE or (self.is_html and tag in ("u", "s", "img")):
            return True
        return tag not in BLOCKS and any(name in PROSE for _, name in self.open)

    def _is_hidden(self, tag: str) -> bool:
        return tag in NOT_TEXT or (self.parent, tag) in NOT_TEXT_WITHIN or (self.is_html and tag == "title")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = _local(tag)
        if self.hidden_from is None and self._is_hidden(tag):
            self.hidden_from = len(self.open)
        is_inline = self.hidden_from is not None or self._is_inline(tag)
        if not is_inline:
            self.close()
        elif tag in ("lb", "pb"):
            self.data("\v" if attributes.get("break") == "no" else "\f")
        elif tag in TOKENS or tag == "pc":
            join = attributes.get("join", "")
            self.data("" if self.is_glued or tag == "pc" or join in ("left", "both") else " ")
            self.is_glued = join in ("right", "both")
        # A translation memory holds each text in several languages.
        languages = [value for key, value in attributes.items() if tag == "tuv" and _local(key) == "lang"]
        self.open.append((tag, "" if is_inline else [*languages, tag][0]))

    def end(self, tag: str) -> None:
        tag = _local(tag)
        depths = (depth for depth in reversed(range(len(self.open))) if self.open[depth][0] == tag)
        if (depth := next(depths, None)) is None:
            return
        if self.open[depth][1]:
            self.close()
        del self.open[depth:]
        if self.hidden_from is not None and depth <= self.hidden_from:
            self.hidden_from = None

    def data(self, text: str) -> None:
        if self.hidden_from is None:
            self.pieces.append(text)

    def close(self) -> None:
        text, self.pieces = HYPHEN_AT_BREAK.sub("", "".join(self.pieces)).strip(), []
        if text:
            self.passages.append(Passage(tuple(name for _, name in self.open if name), text))


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower()


class LenientParser(HTMLParser):
    def __init__(self, target: Collector) -> None:
        super().__init__()
        self.target = target

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in UNCLOSED:
            self.target.end(tag)
        self.target.start(tag, {key: value or "" for key, value in attrs})
        if tag in VOID or (self.target.is_html and tag in ("link", "source")):
            self.target.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.target.end(tag)

    def handle_data(self, data: str) -> None:
        self.target.data(data)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.target.data(data.removeprefix("CDATA["))


def _passages(
    document: Document, target: Collector, feed: Callable[[str], object], close: Callable[[], object]
) -> Iterator[list[Passage]]:
    unfinished = 0
    for chunk in document.chunks():
        feed(chunk)
        unfinished = 0 if target.passages else unfinished + len(chunk)
        limits.check_held_whole(document.name, unfinished)
        found, target.passages = target.passages, []
        yield found
    close()
    if target.hidden_from is not None:
        tag = target.open[target.hidden_from][0]
        raise InputError(f"{document.name} never closes a <{tag}>, so the text after it would be lost.")
    target.close()
    yield target.passages


def _leniently(document: Document, *, is_html: bool) -> Iterator[list[Passage]]:
    target = Collector(is_html=is_html)
    parser = LenientParser(target)
    return _passages(document, target, parser.feed, parser.close)


def _strictly(document: Document) -> Iterator[list[Passage]]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, XMLParser

    target = Collector(is_html=False)
    parser = XMLParser(target=target, encoding="utf-8")
    parser.entity.update({name.rstrip(";"): text for name, text in html5.items()})
    try:
        yield from _passages(document, target, parser.feed, parser.close)
    except (ParseError, DefusedXmlException) as error:
        fault = f"is not well-formed XML ({error})" if isinstance(error, ParseError) else "declares entities"
        raise Question(f"{document.name} {fault}. It can be read leniently (--read-as tagged).") from None


def _flowing(passages: Iterable[Passage], element: str) -> Text:
    """In elements meant for prose, a line's end is only a space."""
    return Text((" ".join(passage.text.split()) + "\n" for passage in passages), element)


def _read(document: Document, batches: Iterator[list[Passage]]) -> Text:
    first = next(filter(None, batches), [])
    first += next(batches, [])
    passages = chain(first, chain.from_iterable(batches))
    if not document.column:
        if TEI_HEAD.search(document.head):
            return _flowing((passage for passage in passages if TEI_TEXTS.intersection(passage.path)), "text")
        prose = [passage for passage in first if PROSE.intersection(passage.path)]
        if 2 * sum(len(each.text) for each in prose) > sum(len(each.text) for each in first):
            names = sorted({name for passage in prose for name in PROSE.intersection(passage.path)})
            return _flowing((each for each in passages if PROSE.intersection(each.path)), ", ".join(names))
    elements = defaultdict(list)
    for path, text in first:
        for name in path if document.column and document.column.lower() in path else path[-1:] or ("",):
            elements[name].append(text)
    element = choose_column(
        document, {name: texts[:SAMPLE_LINES] for name, texts in elements.items()}, "element"
    )
    chosen = (passage for passage in passages if element in (passage.path or ("",)))
    if element in PROSE:
        return _flowing(chosen, element)
    return read_passages(document, (passage.text for passage in chosen), element)


def is_html(document: Document) -> bool:
    return bool(HTML_START.match(document.head))


def read_html(document: Document) -> Text:
    batches = _leniently(document, is_html=True)
    return _read(document, batches) if document.column else _flowing(chain.from_iterable(batches), "")


def is_xml(document: Document) -> bool:
    return bool(XML_START.match(document.head))


def read_xml(document: Document) -> Text:
    return _read(document, _strictly(document))


def has_tags(document: Document) -> bool:
    """It starts with a tag that it closes, or most of its lines start with one."""
    lines, opening = document.sample, TAG_START.match(document.head)
    if opening and (f"</{opening[1]}>" in document.head or TAG.search(document.head, 0, 10_000)):
        return True
    return 2 * sum(line.lstrip().startswith("<") and bool(TAG.search(line)) for line in lines) > len(lines)


def read_tagged(document: Document) -> Text:
    return _read(document, _leniently(document, is_html=False))
