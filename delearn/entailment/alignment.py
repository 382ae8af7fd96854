"""Word alignment (Vanderwende, Menezes and Snow 2006, section 3)."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from statistics import fmean

from countryinfo import all_countries

from delearn.entailment import wordnet
from delearn.entailment.logical_form import LogicalForm, Unit, is_content
from delearn.entailment.parsing import Word
from delearn.entailment.similarity import UNRELATED, similarity
from delearn.entailment.verdict import Link
from delearn.resources import loaded_once

# Past these, common verbs such as "work", "make" and "go" are all synonyms.
VERB_SENSES = 4
# Keeps a text that repeats one word hundreds of times from taking minutes.
MOST_CANDIDATES = 10

Keys = Callable[[Unit], Iterable[Hashable]]


def spellings(unit: Unit) -> set[str]:
    return {unit.lemma, unit.head.norm} if len(unit.words) == 1 else {unit.lemma}


def synsets(unit: Unit) -> Iterable[wordnet.Synset]:
    is_simple_verb = unit.head.pos == "VERB" and len(unit.words) == 1
    return wordnet.senses(unit.lemma, unit.head.wordnet_part, VERB_SENSES if is_simple_verb else None)


def value(unit: Unit) -> list[float]:
    return [] if unit.value is None else [unit.value]


def letters(unit: Unit) -> set[str]:
    """An acronym's letters, marked so that they match only initials."""
    written = unit.head.text.replace(".", "")
    return {written.lower()} if len(unit.words) == 1 and len(written) > 1 and written.isupper() else set()


def initials(unit: Unit) -> set[str]:
    if len(unit.words) == 1:
        return set()
    every = "".join(word.norm[0] for word in unit.words if not word.is_punctuation)
    main = "".join(word.norm[0] for word in unit.words if is_content(word))
    return {every, main, main[1:]} if len(main) > 3 else {every, main}  # a country may lead the name


def derivations(unit: Unit) -> Iterable[str]:
    adverbial = {unit.lemma + "ly"} if unit.head.pos == "ADJ" else set()
    return wordnet.derived_forms(unit.lemma, unit.head.wordnet_part) | adverbial


@loaded_once
def gazetteer() -> dict[str, str]:
    """Each country's names and demonyms, with the country."""
    places = {}
    for info in (country.info() for country in all_countries()):
        longer_names = [name for name in info.get("altSpellings", []) if not name.isupper()]
        for name in [info["name"], *longer_names, *(info.get("demonym") or "").split(",")]:
            places[name.strip().lower()] = info.get("demonym") or info["name"]
    return places


def country(unit: Unit) -> list[str]:
    if not unit.head.text[0].isupper():
        return []
    return [gazetteer()[name] for name in (unit.lemma, unit.lemma.removesuffix("s")) if name in gazetteer()]


# Best first. Two units match when a key of the hypothesis's (left) is a key of the text's (right).
# Demonyms precede the other derivations, of which they are a special case.
MATCHERS: list[tuple[str, Keys, Keys]] = [
    ("exact", spellings, spellings),
    ("number", value, value),
    ("synonym", synsets, synsets),
    ("acronym", letters, initials),
    ("acronym", initials, letters),
    ("demonym", country, country),
    ("derivation", derivations, spellings),
    ("derivation", spellings, derivations),
]
HEURISTICS = (*dict.fromkeys(name for name, *_ in MATCHERS), "similarity")


class Alignment:
    """Each content word of the hypothesis, with the word of the text that accounts for it best."""

    def __init__(self, text: LogicalForm, hypothesis: LogicalForm) -> None:
        self.text, self.hypothesis = text, hypothesis
        self.heuristic: dict[Word, str] = {}
        self.candidates: dict[Word, list[Word]] = {}
        for matcher in MATCHERS:
            self.match(*matcher)
        self.hard = self.resolve()
        self.links = [link for word in hypothesis.content if (link := self.link(word))]
        found = {link.hypothesis: link.score for link in self.links}
        self.scores = {word: found.get(word.index, UNRELATED) for word in hypothesis.content}
        self.score = math.exp(fmean(map(math.log, self.scores.values() or [UNRELATED])))

    def match(self, heuristic: str, hypothesis_keys: Keys, text_keys: Keys) -> None:
        pending = set(self.hypothesis.content) - self.candidates.keys()
        wanted = [
            (unit, key)
            for unit in self.hypothesis.units
            if pending.intersection(unit.words)
            for key in hypothesis_keys(unit)
        ]
        if not wanted:
            return
        offered = defaultdict(list)
        for unit in self.text.units:
            for key in text_keys(unit):
                offered[key].append(unit)
        for unit, key in wanted:
            for other in offered.get(key, [])[:MOST_CANDIDATES]:
                same_shape = heuristic == "exact" and len(unit.words) == len(other.words)
                for position, word in enumerate(unit.words):
                    partner = other.words[position] if same_shape else other.head
                    if word in pending and partner not in self.candidates.setdefault(word, []):
                        self.heuristic[word] = heuristic
                        self.candidates[word].append(partner)

    def resolve(self) -> dict[Word, Word]:
        """Settle the surest words first, and let them draw their neighbours (Menezes and Richardson 2001)."""
        chosen: dict[Word, Word] = {}
        for word in sorted(self.candidates, key=lambda word: len(self.candidates[word])):
            anchors = {
                partner
                for neighbour in neighbours(word)
                for partner in (
                    [chosen[neighbour]] if neighbour in chosen else self.candidates.get(neighbour, [])
                )
            }
            chosen[word] = max(
                self.candidates[word],
                key=lambda other: (len(anchors & neighbours(other)), other.dep == word.dep, -other.index),
            )
        return chosen

    def link(self, word: Word) -> Link | None:
        if word in self.hard:
            return Link(self.hard[word].index, word.index, self.heuristic[word], 1.0)
        scored = [(similarity(word, other), other.index) for other in self.text.vocabulary]
        score, index = max(scored, default=(UNRELATED, 0))
        return Link(index, word.index, "similarity", score) if score > UNRELATED else None


def neighbours(word: Word) -> set[Word]:
    """The words one dependency away, stepping over prepositions."""
    near = {word.head, *word.children}
    for preposition in [other for other in near if other.pos == "ADP"]:
        near.update([preposition.head, *preposition.children])
    return near - {word}
