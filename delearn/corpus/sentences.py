"""Cutting a part into pieces at white space, and finding the pieces that end a sentence.

Real text has few distinct pieces, so everything that needs Unicode is worked out once for each.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from delearn.corpus.arrays import Array, distinct
from delearn.corpus.profiles import Profile
from delearn.corpus.tokeniser import SENTENCE_MARKS

# Chinese and Japanese put no space after a sentence.
WIDE_MARKS = [mark.encode() for mark in "。！？"]
WIDE_END = re.compile("(?:。|！|？)+(?:”|’|」|』|）|》)*[\0- ]*".encode())


@dataclass(frozen=True)
class Pieces:
    """Each piece runs from one stretch of non-space to the next, so it includes the space after it."""

    bounds: Array
    """Where each piece starts in the part, in bytes, and where the last one ends."""
    kinds: Array
    """For each piece, its place in `distinct`."""
    distinct: pa.StringArray

    def matching(self, pattern: str) -> Array:
        """A mask of the distinct pieces in which this RE2 pattern is found."""
        found = pc.match_substring_regex(self.distinct, pattern).buffers()[1]
        return np.unpackbits(np.frombuffer(found, np.uint8), count=len(self.distinct), bitorder="little") > 0

    def joined(self) -> str:
        """The distinct pieces, each followed by NUL."""
        _, offsets, data = self.distinct.buffers()
        ends = np.frombuffer(offsets, np.int32, len(self.distinct) + 1)[1:]
        return np.insert(np.frombuffer(data, np.uint8, ends[-1]), ends, 0).tobytes().decode()


def cut(text: bytes, *, tokenized: bool) -> Pieces:
    # Arrays cross to and from Arrow as buffers, since its converters import pandas if that is installed.
    solid = np.frombuffer(text, np.uint8) > ord(" ")
    bounds = np.concatenate(([0], np.flatnonzero(solid[1:] > solid[:-1]) + 1, [len(text)]), dtype=np.int32)
    # Looking for a mark's first byte is many times faster than looking for the mark.
    if not tokenized and any(mark[:1] in text and mark in text for mark in WIDE_MARKS):
        wide_ends = np.fromiter((match.end() for match in WIDE_END.finditer(text)), np.int32)
        bounds = distinct(np.concatenate((bounds, wide_ends)))
    count = len(bounds) - 1
    pieces = pa.Array.from_buffers(pa.string(), count, [None, pa.py_buffer(bounds), pa.py_buffer(text)])
    encoded = pieces.dictionary_encode()
    kinds = np.frombuffer(encoded.indices.buffers()[1], np.int32, count)
    return Pieces(bounds, kinds.astype(np.intp), encoded.dictionary)


def _abbreviation(profile: Profile) -> str:
    forms = [r"\p{Lu}", r"\pL\.\pL", *(f"(?i:{re.escape(word)})" for word in profile.abbreviations)]
    if profile.ordinal_dot:
        forms.append(r"\d\d?")
    return rf"(?:^|[^\pL\pN\pM'’-])(?:{'|'.join(forms)})\.[\x00- ]*$"


def sentence_ends(pieces: Pieces, profile: Profile, *, tokenized: bool) -> Array:
    """A mask of the pieces that end a line, or that end in a sentence mark before a likely beginning."""
    ends = pieces.matching(r"\n")[pieces.kinds]
    if tokenized:
        return ends
    stops = pieces.matching(f"[{SENTENCE_MARKS}][\"'”’“»«)\\]」』）》]*[\\x00- ]*$")
    stops &= ~pieces.matching(_abbreviation(profile))
    places = np.flatnonzero(stops[pieces.kinds] & ~ends)

    continues = pieces.matching(r"^(?:[,;:)]|[^\pL\pN]*\p{Ll})")[pieces.kinds[places + 1]]
    # A small letter proves nothing in a line that has no capitals.
    line_starts = np.concatenate(([0], np.flatnonzero(ends)[:-1] + 1))
    cased = np.logical_or.reduceat(pieces.matching(r"\p{Lu}")[pieces.kinds], line_starts)
    continues &= cased[np.searchsorted(line_starts, places, side="right") - 1]
    ends[places[~continues]] = True
    return ends
