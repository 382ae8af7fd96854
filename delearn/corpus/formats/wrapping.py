"""Whether lines were broken to fit a width, and joining them again."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, pairwise
from statistics import fmean

from delearn.corpus.document import SAMPLE_LINES, Document, Question, Text
from delearn.corpus.marks import UNSPACED

WIDTHS = range(20, 201)
FEWEST_TO_ASK = 5
HYPHENS = ("-", "‐", "\u00ad", "¬")
# A line's last word, and the next line's first, are no longer than this.
REACH = 60
BROKEN_WORD = re.compile(rf"([^\W\d_]+)([{''.join(HYPHENS)}])$")
PAGE_NUMBER = re.compile(r"(?:[-–—] ?|\[|(?i:page) )?\d{1,4}(?: ?[-–—]|\]| of \d+)?")
# It starts with the line's end, which is many times faster to look for than any of the hyphens.
AFTER_HYPHEN = re.compile(
    rf"\n(?:(?<=[-‐\u00ad¬]\n)|(?<=[-‐\u00ad¬] \n))(?:\s*+{PAGE_NUMBER.pattern} *\n\s*)? *"
)
LETTERS = re.compile(r"[^\W\d_]*")


def _room_for_next(line: str, following: str, width: float) -> bool:
    next_word = 1 if UNSPACED.match(following) else len(following.partition(" ")[0])
    return len(line) + next_word < width


def _is_page_number(previous: str, line: str) -> bool:
    """After "1914-", a number goes on from the line before."""
    return bool(PAGE_NUMBER.fullmatch(line)) and not re.search(r"\d-$", previous[-2:])


class Wrapping:
    """What a sample of a document's passages shows of its lines."""

    def __init__(self, document: Document, passages: list[list[str]]) -> None:
        self.document = document
        self.ends_sentence = document.profile.ends_sentence
        self.passages = [list(filter(None, map(str.strip, lines))) for lines in passages]
        self.lines = list(chain.from_iterable(self.passages))
        lengths = sorted(map(len, self.lines)) or [0]
        self.width = lengths[len(lengths) * 9 // 10]
        self.joins = document.lines == "join" if document.lines or document.tokenized else self._is_wrapped()

    def _is_wrapped(self) -> bool:
        """Wrapped lines are of like length and stop mid-sentence, but so do headlines."""
        if self.width not in WIDTHS:
            return False
        pairs = [pair for lines in self.passages for pair in pairwise(lines)]
        full = [pair for pair in pairs if len(pair[0]) >= 0.7 * self.width]
        broken = [(line, following) for line, following in full if not self.ends_sentence(line)]
        unfinished = sum(not self.ends_sentence(line) for line, _ in pairs)
        if 2 * len(broken) <= len(full) or 3 * len(broken) < unfinished:
            return False

        def share(holds: Callable[[str, str], bool]) -> float:
            return fmean(holds(*pair) for pair in broken)

        pieces = [piece for line in self.lines for piece in UNSPACED.sub(" ", line).split()]
        punctuated = 15 * sum(map(self.ends_sentence, pieces)) >= len(self.lines)
        filled = share(lambda line, following: not _room_for_next(line, following, self.width - 1)) >= 0.7
        if 10 * sum(line != line.lower() for line in self.lines) >= len(self.lines):
            small = share(lambda line, following: following[0].islower())
            wrapped = punctuated and small >= 0.4 and (filled or 3 * len(broken) >= 2 * unfinished)
            unwrapped = not filled and (small < 0.15 or not punctuated)
        else:  # without capitals, nothing shows where a sentence starts
            wrapped, unwrapped = punctuated and filled, not punctuated and not filled
        if not wrapped and not unwrapped and len(broken) >= FEWEST_TO_ASK:
            raise Question(
                f"{self.document.name} may be wrapped paragraphs (--lines join), or have a sentence or "
                f"a headline on each line (--lines keep). One line is “{broken[0][0]}”."
            )
        return wrapped

    @cached_property
    def _hyphenated(self) -> set[str]:
        profile = self.document.profile
        words = re.findall(r"\b(?=(\w+-\w+))", " ".join([self.document.head, *self.lines]).lower())
        return {*words, *profile.seeds, *profile.known}

    def _mended(self, line: str, following: str) -> str | None:
        """`line`, ready to have `following` added, if a word was broken between the two."""
        broken, rest = BROKEN_WORD.search(line[-REACH:]), LETTERS.match(following, 0, REACH)
        if not broken or not rest or not rest[0]:
            return None
        profile = self.document.profile
        head, tail = profile.normalise(broken[1]), profile.normalise(rest[0])
        has_clitic = f"{head}-" in profile.proclitics or f"-{tail}" in profile.enclitics
        is_its_own = broken[2] in "-‐" and (
            (rest[0][0].isupper() and not broken[1].isupper())
            or f"{broken[1]}-{rest[0]}".lower() in self._hyphenated
            or (has_clitic and (len(head) == 1 or not profile.knows(head + tail)))
        )
        return line if is_its_own else line[:-1]

    def _ended(self, line: str, following: str, *, after_blank: bool) -> str:
        """`line`, with what belongs between it and the next."""
        if after_blank and (self.ends_sentence(line) or not following[0].islower()):
            return line + "\n"
        if line.endswith(HYPHENS) and (mended := self._mended(line, following)):
            return mended
        # A line ends its paragraph if there was ample room on it for the next word.
        if _room_for_next(line, following, 0.6 * self.width) and (after_blank or not following[0].islower()):
            return line + "\n"
        return line if UNSPACED.match(following) and not line[-1].isascii() else line + " "

    def _joined(self, blocks: Iterable[str]) -> Iterator[str]:
        previous, after_blank = "", False
        for block in blocks:
            pieces = []
            for line in map(str.strip, block[:-1].split("\n")):
                if (after_blank or previous.endswith(HYPHENS)) and _is_page_number(previous, line):
                    continue
                if line and previous:
                    pieces.append(self._ended(previous, line, after_blank=after_blank))
                previous, after_blank = line or previous, not line
            yield "".join(pieces)
        yield previous + "\n"

    def _with_words_mended(self, block: str) -> str:
        pieces, start = [], 0
        for found in AFTER_HYPHEN.finditer(block):
            line, following = (
                block[start : found.start()].rstrip(" "),
                block[found.end() : found.end() + REACH],
            )
            if following[:1].islower() and (mended := self._mended(line, following)):
                pieces.append(mended)
            else:
                pieces.append(block[start : found.end()])
            start = found.end()
        return "".join([*pieces, block[start:]])

    def apply(self, blocks: Iterable[str]) -> Iterable[str]:
        """One passage, given in blocks of whole lines."""
        if self.joins:
            return self._joined(blocks)
        return (
            blocks if self.document.lines or self.document.tokenized else map(self._with_words_mended, blocks)
        )


def read_passages(document: Document, passages: Iterator[str], column: str) -> Text:
    """Cells, fields or elements. Lines may be joined within one, but never across two."""
    first = list(islice(passages, SAMPLE_LINES))
    wrapping = Wrapping(document, [passage.split("\n")[:SAMPLE_LINES] for passage in first])
    pieces = (
        "".join(wrapping.apply([passage + "\n"])) if "\n" in passage else passage + "\n"
        for passage in chain(first, passages)
    )
    return Text(pieces, column, wrapping.joins)
