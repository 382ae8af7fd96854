"""Cutting a part into pieces at white space, and finding the pieces that end a sentence.

Real text has few distinct pieces, so everything that needs Unicode is worked out once for each.
"""

import re
from dataclasses import dataclass

import numpy as np
import regex

from delearn.corpus import strings
from delearn.corpus.arrays import Array
from delearn.corpus.profiles import Profile

LOOK_AHEAD = 64
LAST_CYRILLIC_BYTE = 0xD4  # few marks start with a byte up to this, and most letters in use do
CLOSERS = r"""[\p{Pe}\p{Pf}"']*+"""
# These are found within names and numbers too, so they end a sentence only before some things.
DOTS = ".․﹒．:"
AFTER_DOT = r"[\p{Z}\p{Han}\p{Hiragana}\p{Katakana}]"
# Unicode counts Georgian's letters as small, but its sentences start with them too.
SMALL_LETTER = r"[^\P{Ll}\p{Georgian}]"
BEGINNING = r"(?:[^\S\0- ]++|(?![,;:，；：、]))(?=[^\s\p{L}\p{N}]*+(?![a-z])[\p{L}\p{N}])"


@dataclass(frozen=True)
class Pieces:
    """Each piece runs from one stretch of non-space to the next, so it includes the space after it."""

    bounds: Array
    """Where each piece starts in the part, in bytes, and where the last one ends."""
    kinds: Array
    """For each piece, its place in `distinct`."""
    distinct: strings.Strings

    def matching(self, pattern: str, among: Array | None = None) -> Array:
        """A mask of the distinct pieces in which this RE2 pattern is found. Only `among`, if given."""
        if among is None:
            return strings.matching(self.distinct, pattern)
        found = np.zeros(len(self.distinct), bool)
        found[among] = True
        found[found] = strings.matching(strings.take(self.distinct, np.flatnonzero(found)), pattern)
        return found


def _places_of(marks: list[bytes], data: Array) -> Array:
    """Where these characters may start in UTF-8, going by three bytes at most, with no space after them."""
    likely = data > LAST_CYRILLIC_BYTE
    for first in {mark[0] for mark in marks if mark[0] <= LAST_CYRILLIC_BYTE}:
        likely |= data == first
    places = np.flatnonzero(likely)
    places = places[data[places + 1] > ord(" ")]
    key, found = np.zeros(len(places), np.int32), np.zeros(len(places), bool)
    for size in (1, 2, 3):
        key = key << 8 | data.take(places + size - 1, mode="clip")
        found |= np.isin(key, [int.from_bytes(mark[:3]) for mark in marks if len(mark[:3]) == size])
    return places[found]


def _ends_without_space(text: bytes, profile: Profile) -> Array:
    """Where a sentence may start with no plain space before it, as in Chinese, by UAX 29's rules."""
    marks = profile.all_sentence_marks.replace("…", "")
    ending = regex.compile(
        rf"(?:(?![{DOTS}])|(?=.{CLOSERS}{AFTER_DOT})|(?=:\p{{Lu}}))[{regex.escape(marks)}]++{CLOSERS}{BEGINNING}"
    )
    data = np.frombuffer(text, np.uint8)
    places = _places_of([mark.encode() for mark in marks], data)
    places = places[(data[places] != ord(".")) | (data[places + 1] > 0x7F)]  # most are in numbers and names
    found = ((at, ending.match(text[at : at + LOOK_AHEAD].decode(errors="ignore"))) for at in places.tolist())
    return np.unique(np.array([at + len(match[0].encode()) for at, match in found if match], np.int32))


def cut(text: bytes, profile: Profile, *, tokenized: bool) -> Pieces:
    solid = np.frombuffer(text, np.uint8) > ord(" ")
    bounds = np.concatenate(([0], np.flatnonzero(solid[1:] > solid[:-1]) + 1, [len(text)]), dtype=np.int32)
    if not tokenized and len(ends := _ends_without_space(text, profile)):
        bounds = np.insert(bounds, np.searchsorted(bounds, ends), ends)
    kinds, distinct = strings.numbered(strings.between(bounds, text))
    return Pieces(bounds, kinds.astype(np.intp), distinct)


def _abbreviation(profile: Profile) -> str:
    forms = [r"\p{Lu}", r"\pL\.\pL", *(f"(?i:{re.escape(word)})" for word in profile.abbreviations)]
    if profile.ordinal_dot:
        forms.append(r"\d\d?")
    return rf"(?:^|[^\pL\pN\pM'’-])(?:{'|'.join(forms)})\.[\x00- ]*$"


def asking(pieces: Pieces, profile: Profile, *, tokenized: bool) -> Array:
    """A mask of the distinct pieces that make their sentence a question. Armenian's mark is inside a word."""
    mark = f"[{profile.all_question_marks}]"
    return pieces.matching(rf"^{mark}[\x00- ]*$|\pL՞" if tokenized else mark)


def sentence_ends(pieces: Pieces, profile: Profile, *, tokenized: bool) -> Array:
    """A mask of the pieces that end a line, or that end in a sentence mark before a likely beginning."""
    ends = pieces.matching(r"\n")[pieces.kinds]
    if tokenized:
        return ends
    closers = r"""[\p{Pe}\p{Pf}\p{Pi}\p{Cf}"']*"""
    stops = pieces.matching(rf"[{profile.all_sentence_marks}]{closers}[\x00- \pZ]*$")
    stops &= ~pieces.matching(_abbreviation(profile), stops)
    places = np.flatnonzero(stops[pieces.kinds] & ~ends)

    following = pieces.kinds[places + 1]
    continues = pieces.matching(rf"^(?:[,;:)]|[^\pL\pN]*{SMALL_LETTER})", following)[following]
    # A small letter proves nothing in a line that has no capitals.
    line_starts = np.concatenate(([0], np.flatnonzero(ends)[:-1] + 1))
    cased = np.logical_or.reduceat(pieces.matching(r"\p{Lu}")[pieces.kinds], line_starts)
    continues &= cased[np.searchsorted(line_starts, places, side="right") - 1]
    ends[places[~continues]] = True
    return ends
