"""Indexing one part of a corpus, with a vocabulary of its own."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np

from delearn.corpus.arrays import HASH_BASE, Array, offsets, ranges, stable_order
from delearn.corpus.sentences import Pieces, cut, sentence_ends
from delearn.corpus.sources import Reading
from delearn.corpus.tokeniser import CLAUSE, QUESTION, Tokeniser

ASKS, PIECE_END = -2, -1


def _intern(items: Iterable[str], first: Sequence[str] = ()) -> tuple[Array, list[str]]:
    """A number for each item, and the distinct items in the order of their numbers."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    found = np.fromiter(map(numbers.__getitem__, chain(first, items)), np.int32)
    return found[len(first) :], list(numbers)


def _numbered(pieces: Pieces, tokeniser: Tokeniser) -> tuple[Array, list[str]]:
    """The distinct pieces as numbers of words, and those words. Number 0 is a clause's end."""
    kinds, tokens = _intern(tokeniser.pattern.findall(pieces.joined()))
    spelled, expansions = tokeniser.expand(tokens)
    expansions["\0"] = ["\0"]
    expanded = list(map(expansions.get, spelled, zip(spelled)))
    lengths = np.fromiter(map(len, expanded), np.int64, len(expanded))
    numbers, words = _intern(chain.from_iterable(expanded), first=(QUESTION, "\0", CLAUSE))
    return numbers[ranges(offsets(lengths)[kinds], lengths[kinds])] + ASKS, ["", *words[3:]]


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
    pieces = cut(text, tokenized=reading.tokenized)
    table, words = _numbered(pieces, Tokeniser(reading.profile, tokenized=reading.tokenized))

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
