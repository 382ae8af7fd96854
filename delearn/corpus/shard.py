"""Indexing one part of a corpus, with a vocabulary of its own."""

import zlib

import numpy as np

from delearn.corpus.arrays import HASH_BASE, Array, offsets, ranges, stable_order
from delearn.corpus.reading import Reading
from delearn.corpus.sentences import asking, cut, sentence_ends
from delearn.corpus.tokeniser import Tokeniser
from delearn.corpus.vocabulary import PIECE_END, numbered_words


def _fingerprints(tokens: Array, starts: Array, words: list[str]) -> Array:
    """A polynomial hash of each sentence's words, modulo 2**64, that is the same in every shard."""
    word_hashes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words)) + 1
    terms = word_hashes[tokens]
    terms *= np.cumprod(np.broadcast_to(np.uint64(HASH_BASE), len(tokens)))
    return np.add.reduceat(terms, starts) * np.uint64(pow(HASH_BASE, -1, 2**64)) ** (starts + 1).astype(
        np.uint64
    )


def index_text(text: bytes, reading: Reading) -> dict[str, Array]:
    """The arrays of a shard. `text` ends with a newline; `tokens` has a 0 after every clause."""
    pieces = cut(text, reading.profile, tokenized=reading.tokenized)
    table, words = numbered_words(pieces.distinct, Tokeniser(reading.profile, tokenized=reading.tokenized))

    owners = np.cumsum(table == PIECE_END)
    asks = asking(pieces, reading.profile, tokenized=reading.tokenized)
    has_word = np.bincount(owners[table > 0], minlength=len(pieces.distinct)) > 0
    table_ends = np.flatnonzero(table == PIECE_END)
    table_starts = np.concatenate(([0], table_ends[:-1] + 1))
    table[table_ends] = 0

    ends = sentence_ends(pieces, reading.profile, tokenized=reading.tokenized)
    sentences = np.concatenate(([0], np.flatnonzero(ends) + 1))
    firsts = sentences[:-1]
    kept = np.logical_or.reduceat(has_word[pieces.kinds], firsts)
    # The last piece of a sentence also takes the 0 that follows its words in the table.
    lengths = (table_ends - table_starts)[pieces.kinds]
    lengths += ends
    lengths *= np.repeat(kept, np.diff(sentences))
    tokens = table.astype(np.min_scalar_type(len(words))).take(ranges(table_starts[pieces.kinds], lengths))
    starts = offsets(np.add.reduceat(lengths, firsts)[kept])[:-1]
    questions = np.logical_or.reduceat(asks[pieces.kinds], firsts)[kept]
    return {
        "words": np.frombuffer("\n".join([*words, ""]).encode(), np.uint8),
        "counts": np.bincount(tokens, minlength=len(words)),
        "tokens": tokens,
        "postings": stable_order(tokens).astype(np.uint32),
        "sentence_starts": starts,
        "text_spans": np.column_stack((pieces.bounds[firsts], pieces.bounds[sentences[1:]]))[kept],
        "questions": questions,
        "fingerprints": _fingerprints(tokens, starts, words) + questions,
    }
