"""Indexing one part of a corpus, with a vocabulary of its own."""

import zlib
from itertools import chain

import numpy as np

from delearn.corpus.arrays import HASH_BASE, Array, offsets, ranges
from delearn.corpus.sentences import cut, sentence_ends
from delearn.corpus.sources import Reading
from delearn.corpus.tokeniser import CLAUSE, QUESTION, Tokeniser

PIECE_END, ASKS = -1, -2


class _Numbering(dict[str, list[int]]):
    """Each token as written, mapped on first sight to the numbers of its words. A clause's end is 0."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        super().__init__({"\0": [PIECE_END]})
        self.expand = tokeniser.expand
        self.numbers = {QUESTION: ASKS, CLAUSE: 0}

    def __missing__(self, token: str) -> list[int]:
        numbers = self.numbers
        found = self[token] = [numbers.setdefault(word, len(numbers) - 1) for word in self.expand(token)]
        return found


def _powers(base: int, count: int) -> Array:
    return np.cumprod(np.full(count, base, np.uint64))


def _fingerprints(tokens: Array, starts: Array, words: list[str]) -> Array:
    """A polynomial hash of each sentence's words, modulo 2**64, that is the same in every shard."""
    word_hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words))
    terms = word_hashes[tokens]
    terms *= _powers(HASH_BASE, len(tokens))
    return np.add.reduceat(terms, starts) * _powers(pow(HASH_BASE, -1, 2**64), len(tokens))[starts]


def _postings(tokens: Array) -> Array:
    """The tokens' positions, grouped by word. NumPy sorts packed keys far faster than it argsorts."""
    keys = tokens.astype(np.uint64)
    keys <<= 32
    keys |= np.arange(len(tokens), dtype=np.uint32)
    keys.sort()
    return keys.astype(np.uint32)


def index_text(text: bytes, reading: Reading) -> dict[str, Array]:
    """The arrays of a shard. `text` ends with a newline; `tokens` has a 0 after every clause."""
    tokeniser = Tokeniser(reading.profile, tokenized=reading.tokenized)
    pieces = cut(text, tokenized=reading.tokenized)
    numbering = _Numbering(tokeniser)
    written = tokeniser.pattern.findall(pieces.joined())
    table = np.fromiter(chain.from_iterable(map(numbering.__getitem__, written)), np.int32)
    words = ["", *list(numbering.numbers)[2:]]

    owners = np.cumsum(table == PIECE_END)
    asks = np.bincount(owners[table == ASKS], minlength=len(pieces.distinct)) > 0
    has_word = np.bincount(owners[table > 0], minlength=len(pieces.distinct)) > 0
    table = table[table != ASKS]
    table_ends = np.flatnonzero(table == PIECE_END)
    table_starts = np.concatenate(([0], table_ends[:-1] + 1))
    table[table_ends] = 0

    ends = sentence_ends(pieces, reading.profile, tokenized=reading.tokenized)
    sentences = np.concatenate(([0], np.flatnonzero(ends) + 1))
    firsts = sentences[:-1]
    kept = np.logical_or.reduceat(has_word[pieces.kinds], firsts)
    # The last piece of a sentence also takes the 0 that follows its words in the table.
    lengths = (table_ends - table_starts)[pieces.kinds] + ends
    lengths *= np.repeat(kept, np.diff(sentences))
    tokens = table[ranges(table_starts[pieces.kinds], lengths)]
    starts = offsets(np.add.reduceat(lengths, firsts)[kept])[:-1]
    questions = np.logical_or.reduceat(asks[pieces.kinds], firsts)[kept]
    return {
        "words": np.frombuffer("\n".join(words).encode(), np.uint8),
        "counts": np.bincount(tokens, minlength=len(words)),
        "tokens": tokens.astype(np.min_scalar_type(len(words))),
        "postings": _postings(tokens),
        "sentence_starts": starts,
        "text_spans": np.column_stack((pieces.bounds[firsts], pieces.bounds[sentences[1:]]))[kept],
        "questions": questions,
        "fingerprints": _fingerprints(tokens, starts, words) + questions,
    }
