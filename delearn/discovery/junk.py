"""What is no word of the corpus's language: a misspelling, a foreign word or a name."""

from collections.abc import Sequence

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.discovery.results import Candidate
from delearn.discovery.teacher import COMMONEST, shipped

MIN_COVERAGE = 0.75
"""The share of the commonest words that a dictionary must have, to be believed about the rest."""
ESTABLISHED = 150
"""So many occurrences make a word, whatever a dictionary says."""
SPELLINGS_SEEN = 4
MAX_CAPITALISED = 0.4
"""With more of the words capitalised, as in German, a capital marks no name."""


def junk_among(index: Index, candidates: Sequence[Candidate]) -> dict[str, str]:
    """For each word that is junk, the end of a sentence that says why. Give the commonest first."""
    words = [candidate for candidate in candidates if " " not in candidate.word]
    return (
        dict.fromkeys(_unlisted(index, words), "is not in the language's dictionary, and is not common")
        | {each.word: "is only a part of a word" for each in words if each.word.endswith("-")}
        | dict.fromkeys(_english(index, words), "is spelt as an English operator, and is near no clue")
        | dict.fromkeys(_names(index, words), "is written with a capital, and so taken for a name")
    )


def _unlisted(index: Index, words: Sequence[Candidate]) -> list[str]:
    listed = [any(map(index.profile.knows, each.forms)) for each in words]
    if sum(listed[:COMMONEST]) < MIN_COVERAGE * len(listed[:COMMONEST]):
        return []
    unlisted = (each for each, is_listed in zip(words, listed, strict=True) if not is_listed)
    return [each.word for each in unlisted if each.frequency < ESTABLISHED]


def _english(index: Index, words: Sequence[Candidate]) -> list[str]:
    """The encoder reads German "Not" as English, whatever a dictionary says."""
    english = set(shipped()[0])
    found = [each for each in words if each.word in english]
    is_english = index.profile.code == "en" or len(found) > len(english) / 4
    return [] if is_english else [each.word for each in found if not each.contexts]


def _names(index: Index, words: Sequence[Candidate]) -> list[str]:
    numbers = np.array([index.number(each.word) for each in words], np.int64)
    starts, lengths = index.runs(numbers)
    counts = index.frequencies[numbers]
    # Each word's occurrences are in runs, and its first run will do.
    firsts = np.searchsorted(np.cumsum(lengths), np.cumsum(counts) - counts, "right")
    steps = np.arange(SPELLINGS_SEEN) * lengths[firsts, None].astype(np.int64) // SPELLINGS_SEEN
    positions = index.postings(starts[firsts, None] + steps)
    sentences = index.sentences_at(positions)
    is_inside = positions > index.sentence_starts[sentences]
    names = [
        each.word
        for each, seen, inside in zip(words, sentences, is_inside, strict=True)
        if _always_capitalised(index, each.word, seen[inside])
    ]
    return names if len(names) <= MAX_CAPITALISED * len(words) else []


def _always_capitalised(index: Index, word: str, sentences: Array) -> bool:
    texts = map(index.sentence, sentences.tolist())
    return bool(len(sentences)) and all(word not in text and word in text.lower() for text in texts)
