"""XML, TEI and HTML, and text between tags that is none of these, such as WikiExtractor's."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5
from html.parser import HTMLParser
from itertools import chain
from typing import NamedTuple

from delearn.corpus import limits
from delearn.corpus.document import SAMPLE_LINES, Document, Question, Text
from delearn.corpus.formats.columns import choose_column, word_count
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
FEWEST_TO_TELL = 20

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
    tier: str
    """What tells it from its translations and glosses, which stand in elements of the same name."""


class Collector:
    """A parser's target, which gathers the text between one block's tag and the next."""

    def __init__(self, *, is_html: bool) -> None:
        self.is_html = is_html
        self.passages: list[Passage] = []
        self.open: list[tuple[str, str]] = []  # each element, with the name that it has in a path
        self.pieces: list[str] = []
        self.hidden_from: int | None = None
        self.is_glued = False
        self.tiers: dict[int, str] = {}  # by depth
        self.kind = ""
        self.title = ""
        self.elements = 0
        self.lone_words: Counter[str] = Counter()  # by the unknown inline element that holds each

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
        if not is_inline:
            self.kind = attributes.get("type", "")
            if tier := _tier(tag, attributes):
                self.tiers[len(self.open)] = tier
        if tag == "doc":
            self.title = attributes.get("title", "")
        self.elements += self.hidden_from is None
        self.open.append((tag, "" if is_inline else [*languages, tag][0]))

    def end(self, tag: str) -> None:
        tag = _local(tag)
        depths = (depth for depth in reversed(range(len(self.open))) if self.open[depth][0] == tag)
        if (depth := next(depths, None)) is None:
            return
        if self.open[depth][1]:
            self.close()
            self.kind = ""
        del self.open[depth:]
        if self.tiers:
            self.tiers = {at: tier for at, tier in self.tiers.items() if at < depth}
        if self.hidden_from is not None and depth <= self.hidden_from:
            self.hidden_from = None

    def data(self, text: str) -> None:
        if self.hidden_from is None:
            self.pieces.append(text)
            if self.open and not self.open[-1][1] and self.parent not in INLINE and len(text.split()) == 1:
                self.lone_words[self.parent] += 1

    def close(self) -> None:
        text, self.pieces = HYPHEN_AT_BREAK.sub("", "".join(self.pieces)).strip(), []
        if self.title and text.partition("\n")[0] == self.title:  # WikiExtractor repeats it as a first line
            text, self.title = text.partition("\n")[2].strip(), ""
        if text:
            path = tuple(name for _, name in self.open if name)
            self.passages.append(
                Passage(path, text, "/".join(filter(None, [*self.tiers.values(), self.kind])))
            )


def _tier(tag: str, attributes: dict[str, str]) -> str:
    keys = ("tier_id", "name", "id") if tag in ("tier", "layer") else () if tag == "tuv" else ("lang",)
    given = {_local(key): value for key, value in attributes.items()}
    return "/".join(given[key] for key in keys if key in given)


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


def _leniently(document: Document, target: Collector) -> Iterator[list[Passage]]:
    parser = LenientParser(target)
    return _passages(document, target, parser.feed, parser.close)


def _strictly(document: Document, target: Collector) -> Iterator[list[Passage]]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, XMLParser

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


def _is_parallel(passages: list[Passage]) -> bool:
    """Whether the two largest tiers are equally long, as a text and its translation are."""
    sizes = [size for _, size in Counter(each.tier for each in passages).most_common(2)]
    return len(sizes) == 2 and sizes[1] >= max(0.9 * sizes[0], 3)


def _check_running_text(document: Document, target: Collector, passages: list[Passage]) -> None:
    """Linguists' schemas keep words in attributes, or each in an element among its annotations."""
    words = sum(max(len(each.text.split()), word_count(each.text)) for each in passages)
    is_annotated = sum(count >= max(words / 5, FEWEST_TO_TELL) for count in target.lone_words.values()) > 1
    is_scattered = target.elements >= FEWEST_TO_TELL and (
        target.elements > 5 * words or words < 1.5 * len(passages)
    )
    if is_annotated or is_scattered:
        raise Question(
            f"{document.name} seems to hold annotated words, in a schema that is not read. "
            "Convert it to plain text or CoNLL-U, or name an element that holds whole sentences (--column)."
        )


def _read(
    document: Document,
    parse: Callable[[Document, Collector], Iterator[list[Passage]]],
    *,
    is_html: bool = False,
) -> Text:
    batches = parse(document, target := Collector(is_html=is_html))
    first = next(filter(None, batches), [])
    first += next(batches, [])
    passages = chain(first, chain.from_iterable(batches))
    if not document.column:
        if TEI_HEAD.search(document.head):
            return _flowing((passage for passage in passages if TEI_TEXTS.intersection(passage.path)), "text")
        prose = [passage for passage in first if PROSE.intersection(passage.path)]
        is_most = 2 * sum(len(each.text) for each in prose) > sum(len(each.text) for each in first)
        if is_most and not _is_parallel(prose):
            _check_running_text(document, target, prose)
            names = sorted({name for passage in prose for name in PROSE.intersection(passage.path)})
            return _flowing((each for each in passages if PROSE.intersection(each.path)), ", ".join(names))
    element = _choose_element(document, first)
    name, has_tier, tier = element.partition("@")

    def is_chosen(passage: Passage) -> bool:
        return name in (passage.path or ("",)) and (not has_tier or passage.tier == tier)

    if not document.column:
        _check_running_text(document, target, list(filter(is_chosen, first)))
    if name in PROSE:
        return _flowing(filter(is_chosen, passages), element)
    return read_passages(document, (passage.text for passage in filter(is_chosen, passages)), element)


def _choose_element(document: Document, passages: list[Passage]) -> str:
    """An element's name, with "@" and a tier if it stands in several and was not chosen as a whole."""
    elements: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    wanted = document.column.lower()
    for path, text, tier in passages:
        for name in path if wanted in path else path[-1:] or ("",):
            elements[name]["" if name == wanted else tier].append(text)
    samples = {
        f"{name}@{tier}" if len(tiers) > 1 else name: texts[:SAMPLE_LINES]
        for name, tiers in elements.items()
        for tier, texts in tiers.items()
    }
    return choose_column(document, samples, "element")


def is_html(document: Document) -> bool:
    return bool(HTML_START.match(document.head))


def read_html(document: Document) -> Text:
    if document.column:
        return _read(document, _leniently, is_html=True)
    return _flowing(chain.from_iterable(_leniently(document, Collector(is_html=True))), "")


def is_xml(document: Document) -> bool:
    return bool(XML_START.match(document.head))


def read_xml(document: Document) -> Text:
    return _read(document, _strictly)


def has_tags(document: Document) -> bool:
    """It starts with a tag that it closes, or most of its lines start with one."""
    lines, opening = document.sample, TAG_START.match(document.head)
    if opening and (f"</{opening[1]}>" in document.head or TAG.search(document.head, 0, 10_000)):
        return True
    return 2 * sum(line.lstrip().startswith("<") and bool(TAG.search(line)) for line in lines) > len(lines)


def read_tagged(document: Document) -> Text:
    return _read(document, _leniently)
