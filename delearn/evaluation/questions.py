"""The items that a survey's headings ask about: "deny", of "Is it DE? [deny]" or "2. Is deny DE?"."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

NUMBERING = re.compile(r"^(?:Q\d[\d_.]*[):]?\s*|\d+[.)]\s+)(?=[^\d_.):\s])")
UP_TO_QUESTION_MARK = re.compile(r"[^?？]*.?")
MARK = r"""[?？:：\[\]"“”„«»‘「」]|(?<!\w)['’]|['’](?!\w)|(?<!\S)[-–](?!\S)"""
BOUNDARY = re.compile(rf"({MARK}|\s|[\u4e00-\u9fff])")
# Google Forms puts a grid's row in brackets, and Qualtrics after a dash.
SET_OFF = re.compile(r".*\[(.+)\]|.*[“„«\"‘](.+)[”“»\"’].*|.+ [-–] (.+)", re.DOTALL)

Tokens = tuple[str, ...]


class Asked(NamedTuple):
    question: str
    """The same for all headings that differ only in their item. Empty for a word on its own."""
    item: str


class Wording(NamedTuple):
    before: Tokens
    after: Tokens

    def item_in(self, heading: Tokens) -> str:
        start, end = len(self.before), len(heading) - len(self.after)
        fits = heading[:start] == self.before and heading[end:] == self.after
        item = "".join(heading[start:end]).strip() if fits else ""
        return "" if re.search(MARK, item) else item

    @property
    def weight(self) -> int:
        """Words that phrases merely share are no question, and nor is a question mark alone."""
        tokens = [token for token in self.before + self.after if token.strip()]
        has_mark = any(re.fullmatch(MARK, token) for token in tokens)
        return len(tokens) if has_mark and tokens not in (["?"], ["？"]) else 0


def sets_off_item(heading: str) -> bool:
    return bool(SET_OFF.fullmatch(heading))


def asked_in(headings: list[str]) -> list[Asked]:
    """An item is what is left of a heading without the wording that it shares with others."""
    texts = [NUMBERING.sub("", heading) for heading in headings]
    rest = dict(enumerate(tuple(filter(None, BOUNDARY.split(text))) for text in _without_examples(texts)))
    rest = {at: tokens for at, tokens in rest.items() if not texts[at].endswith("]")}
    found = list(map(_alone, texts))
    while wording := _commonest_wording(list(rest.values())):
        for at, tokens in list(rest.items()):
            if item := wording.item_in(tokens):
                found[at] = Asked("".join((*wording.before, "…", *wording.after)), item)
                del rest[at]
    return found


def _without_examples(texts: list[str]) -> list[str]:
    """What follows a question matters only if the question is not enough to tell it from the others."""
    starts = [UP_TO_QUESTION_MARK.findall(text)[0] for text in texts]
    counts = Counter(starts)
    return [start if counts[start] == 1 else text for start, text in zip(starts, texts, strict=True)]


def _alone(text: str) -> Asked:
    if found := SET_OFF.fullmatch(text):
        start, end = found.span(found.lastindex or 0)
        return Asked(f"{text[:start]}…{text[end:]}", text[start:end])
    return Asked(text if text.endswith(("?", "？")) else "", text.rstrip("?？") or text)


def _commonest_wording(headings: list[Tokens]) -> Wording | None:
    def merit(wording: Wording) -> tuple[int, int]:
        others = sum(bool(wording.item_in(heading)) for heading in headings) - 1
        return others * wording.weight, wording.weight

    shared = (Wording(_start(a, b), _start(a[::-1], b[::-1])[::-1]) for a, b in pairwise(headings))
    best = max((each for each in dict.fromkeys(shared) if each.weight), key=merit, default=None)
    return best if best and merit(best)[0] > 0 else None


def _start(first: Tokens, second: Tokens) -> Tokens:
    pairs = zip(first, second, strict=False)
    return tuple(token for token, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
