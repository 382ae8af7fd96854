"""The words of a part's distinct pieces.

A part has some hundred thousand, and most are only letters. Those need no tokeniser, so they stay in Arrow.
"""

from itertools import chain

import numpy as np
import pyarrow.compute as pc

from delearn.corpus import strings
from delearn.corpus.arrays import Array, offsets, ranges
from delearn.corpus.strings import Strings
from delearn.corpus.tokeniser import CLAUSE, Tokeniser

PIECE_END = -1
MAY_BE_UNSPACED = r"[\x{0E00}-\x{1DFF}\x{2E80}-\x{10FFFF}]"


def _stems_and_rests(pieces: Strings, *, tokenized: bool) -> tuple[Strings, Strings]:
    """A piece's stem is its letters, if only spaces and common marks follow them; or else it is empty."""
    stems = pc.ascii_rtrim(pieces, " \n" if tokenized else ' \n.,;:!?)"')
    lengths = np.diff(strings.bounds_and_data(stems)[0]) * strings.mask(pc.utf8_is_alpha(stems))
    bounds, data = strings.bounds_and_data(pieces)
    cuts = np.repeat(bounds, 2)[:-1]
    cuts[1::2] += lengths
    halves, places = strings.between(cuts, data), np.arange(len(pieces)) * 2
    return strings.take(halves, places), strings.take(halves, places + 1)


def _tokens(pieces: Strings, tokeniser: Tokeniser) -> tuple[Array, Strings]:
    """The pieces as numbers of tokens, with NUL's after each piece, and those tokens."""
    stems, rests = _stems_and_rests(pieces, tokenized=tokeniser.tokenized)
    rest_kinds, distinct_rests = strings.numbered(rests)
    found = strings.of(tokeniser.pattern.findall(strings.joined(distinct_rests, "\0")))
    rows = np.concatenate(([0], np.flatnonzero(strings.mask(pc.starts_with(found, "\0"))) + 1))
    # Each piece takes its rest's row, with one more place in front for its stem.
    lengths = np.diff(rows)[rest_kinds] + 1
    places = ranges(rows[rest_kinds] + len(stems) - 1, lengths)
    places[offsets(lengths)[:-1]] = np.arange(len(stems))
    kinds, tokens = strings.numbered(stems, found)
    return kinds[places], tokens


def numbered_words(pieces: Strings, tokeniser: Tokeniser) -> tuple[Array, list[str]]:
    """The pieces as numbers of words, with PIECE_END after each, and those words. 0 is a clause's end."""
    kinds, tokens = _tokens(pieces, tokeniser)
    spelled = strings.split(tokeniser.profile.respell(strings.joined(tokens, " ")))
    is_word = strings.mask(pc.utf8_is_alpha(spelled)) & ~strings.matching(spelled, MAY_BE_UNSPACED)
    is_word &= ~strings.mask(pc.is_in(spelled, strings.of(list(tokeniser.profile.contractions))))

    others = strings.joined(strings.take(spelled, np.flatnonzero(~is_word)), " ").split(" ")[:-1]
    expanded = list(map((tokeniser.expansions(others) | {"\0": ["\0"]}).get, others, zip(others)))
    numbers, words = strings.numbered(
        strings.of(["\0", CLAUSE]),
        strings.take(spelled, np.flatnonzero(is_word)),
        strings.of(list(chain.from_iterable(expanded))),
    )
    # The numbers are those of the two marks, of the plain words, and then of what the others stand for.
    order = np.argsort(~is_word, kind="stable")
    starts, lengths = np.empty(len(order), np.int64), np.ones(len(order), np.int64)
    lengths[~is_word] = list(map(len, expanded))
    starts[order] = offsets(lengths[order])[:-1] + 2
    table = numbers[ranges(starts[kinds], lengths[kinds])] + PIECE_END
    return table, ["", *strings.joined(words, " ").split(" ")[2:-1]]
