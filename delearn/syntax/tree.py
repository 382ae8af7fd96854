"""A parsed sentence. As in Universal Dependencies, function words hang from content words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto


class Relation(StrEnum):
    ROOT = auto()
    SUBJECT = auto()
    OBJECT = auto()
    INDIRECT = auto()
    """A dative object."""
    OBLIQUE = auto()
    """A phrase with a preposition or a case, whether it is a complement or an adjunct."""
    CLAUSE = auto()
    """A complement clause, finite or not."""
    ADVERBIAL = auto()
    """An adverbial clause."""
    RELATIVE = auto()
    """A clause that depends on a noun."""
    MODIFIER = auto()
    DETERMINER = auto()
    MARKER = auto()
    """A preposition, a complementiser or the sign of the infinitive."""
    FIXED = auto()
    """A later word of a fixed expression: "la" in "de la"."""
    PARTICLE = auto()
    REFLEXIVE = auto()
    AUXILIARY = auto()
    """The copula too."""
    CONJUNCT = auto()
    COORDINATOR = auto()
    PUNCTUATION = auto()
    OTHER = auto()


@dataclass(eq=False, slots=True, repr=False)
class Word:
    index: int
    text: str
    start: int
    """Where it starts in the sentence's text, in code points."""
    lemma: str
    pos: str
    """A part of speech of Universal Dependencies: VERB, ADP."""
    features: Mapping[str, str]
    """Those of Universal Dependencies, where the parser has them: {"VerbForm": "Part"}."""
    label: str
    """The parser's own name for the relation. Only the tables read it."""
    relation: Relation = Relation.OTHER
    head: Word | None = None
    children: list[Word] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"{self.text}/{self.index}"

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def dependents(self, *relations: Relation) -> list[Word]:
        return [child for child in self.children if child.relation in relations]

    def subtree(self) -> list[Word]:
        """The word and all that depends on it, in the order of the text."""
        found = [self]
        for word in found:
            found.extend(word.children)
        return sorted(found, key=lambda word: word.index)

    def attach(self, head: Word | None) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head = head
        if head:
            head.children.append(self)
            head.children.sort(key=lambda child: child.index)


@dataclass(frozen=True)
class Sentence:
    text: str
    words: list[Word]

    def word_at(self, start: int, end: int | None = None) -> Word:
        """The word that holds a character, or else the next one. For a range, the head of its words."""
        first = next((word for word in self.words if start < word.end), self.words[-1])
        inside = [first, *(word for word in self.words if first.start < word.start < (end or start))]
        return next(word for word in inside if word.head not in inside)
