"""The lexical similarity that alignment backs off to. WordNet stands in for the paper's MindNet."""

import re
from difflib import SequenceMatcher

from delearn.entailment import wordnet
from delearn.entailment.parsing import Word

UNRELATED = 0.1
SENSES = 3


def similarity(hypothesis: Word, text: Word) -> float:
    """How well the text's word accounts for the hypothesis's, from UNRELATED up to nearly 1."""
    if hypothesis.pos == "NUM" or text.pos == "NUM":
        return UNRELATED
    if hypothesis.pos == "PROPN" and is_respelt(hypothesis.norm, text.norm):
        return 0.9
    sought, given = (
        surroundings(hypothesis.lemma, hypothesis.wordnet_part),
        surroundings(text.lemma, text.wordnet_part),
    )
    distance = min((sought[synset] + given[synset] for synset in sought.keys() & given.keys()), default=None)
    defined = is_defined_by(text, hypothesis) or is_defined_by(hypothesis, text)
    return max(UNRELATED, 0.5 * defined, 0 if distance is None else round(0.9 * 0.75**distance, 3))


def is_defined_by(word: Word, other: Word) -> bool:
    return other.lemma in definition(word.lemma, word.wordnet_part)


def is_respelt(name: str, other: str) -> bool:
    return (
        name[0] == other[0]
        and min(len(name), len(other)) > 3
        and SequenceMatcher(None, name, other).ratio() >= 0.8
    )


@wordnet.remembered
def surroundings(lemma: str, part: str) -> dict[wordnet.Synset, int]:
    """The synsets within two steps of the lemma's commonest senses, each with its distance."""
    symbols = wordnet.HYPERNYM + wordnet.ENTAILMENT + wordnet.SIMILAR + wordnet.PART_OF + wordnet.DERIVATION
    distances = dict.fromkeys(wordnet.senses(lemma, part, SENSES), 0)
    for distance in (1, 2):
        reached = [other for synset in distances for other in synset.related(symbols)]
        distances = dict.fromkeys(reached, distance) | distances
    return distances


@wordnet.remembered
def definition(lemma: str, part: str) -> frozenset[str]:
    glosses = " ".join(sense.gloss for sense in wordnet.senses(lemma, part, SENSES))
    return frozenset(re.findall(r"[a-z]{3,}", glosses.lower()))
