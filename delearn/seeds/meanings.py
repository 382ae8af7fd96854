"""What the encoder makes of a corpus's words, measured against English."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.discovery.meaning import directions
from delearn.encoder import Encoder, vectors_of

STATEMENTS = ("it is {}true", "we do {}know", "they will {}come", "she has {}said", "we are {}ready")
PLAIN_ENGLISH = """the a of to in and or that this it with for on by from as is one some all other year day
time people man woman child country city house world water work money say make give know want see big small
new good"""
"""Its centre is taken away. Half are function words, or else any function word would be like "any"."""
WINDOW = 2


class Meanings:
    def __init__(self, index: Index, encoder: Encoder, words: Sequence[str]) -> None:
        self.index, self.encoder = index, encoder
        english = ["any", "not", *PLAIN_ENGLISH.split()]
        theirs, ours = np.split(vectors_of(index, [*english, *words], encoder), [len(english)])
        likeness = directions(theirs[:2], theirs[2:].mean(axis=0)) @ directions(ours, ours.mean(axis=0)).T
        self.like_any, self.like_not = (dict(zip(words, row.tolist(), strict=True)) for row in likeness)

    def negating(self, words: Sequence[str], uses: int) -> dict[str, float]:
        """How far each word moves so many of its phrases, where "not" moves English ones by 1.

        A short word alone is read in the wrong language: Romanian "nu" as the Dutch for "now".
        """
        english = [(statement.format("not "), statement.format("")) for statement in STATEMENTS]
        pairs = english + [pair for word in words for pair in self._with_and_without(word, uses)]
        vectors = vectors_of(self.index, [phrase for pair in pairs for phrase in pair], self.encoder)
        theirs, ours = np.split(vectors[::2] - vectors[1::2], [len(english)])
        negation = theirs.mean(axis=0)
        moves = (ours @ negation / (negation @ negation)).reshape(len(words), uses)
        return dict(zip(words, moves.mean(axis=1).tolist(), strict=True))

    def _with_and_without(self, word: str, uses: int) -> list[tuple[str, str]]:
        positions = spread(self.index, word, uses)
        starts, ends = self.index.clauses_at(positions)
        pairs = []
        for start, at, end in zip(starts, positions, ends, strict=True):
            before = self.index.spell(self.index.tokens[max(start, at - WINDOW) : at])
            after = self.index.spell(self.index.tokens[at + 1 : min(end, at + 1 + WINDOW)])
            pairs.append((" ".join([*before, word, *after]), " ".join([*before, *after])))
        return pairs


def spread(index: Index, word: str, count: int) -> Array:
    """So many of a word's positions, from all through the corpus. A rare word's are repeated."""
    positions = index.positions([index.number(word)])
    return positions[((np.arange(count) + 0.5) * len(positions) / count).astype(np.int64)]
