"""From a treebank's labels and shape of tree to ours, by the tables in schemes.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from delearn.syntax.grammar import Grammar
from delearn.syntax.tree import Relation, Word

TABLES = Path(__file__).with_name("schemes.toml")


@dataclass(frozen=True)
class Scheme:
    relations: dict[str, str]
    promotions: dict[str, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)

    def relation(self, word: Word) -> Relation:
        keys = (f"{word.label} {word.pos}", word.label, word.label.partition(":")[0])
        return Relation(next(filter(None, map(self.relations.get, keys)), Relation.OTHER))

    def demotion(self, head: Word, child: Word) -> str | None:
        """What `head` becomes, if `child` is to take its place."""
        return self.promotions.get(f"{head.pos} {child.label}") or self.promotions.get(child.label)


@cache
def scheme_named(name: str) -> Scheme:
    return Scheme(**tomllib.loads(TABLES.read_text("utf-8"))[name])


def convert(words: list[Word], grammar: Grammar) -> None:
    """Give each word its relation, and turn the tree so that content words are its heads."""
    scheme = scheme_named(grammar.scheme)
    for word in words:
        word.relation = scheme.relation(word)
    # From the leaves up, so that in "has been banned" the verb rises twice.
    for head in sorted(words, key=_depth, reverse=True):
        if heirs := [child for child in head.children if scheme.demotion(head, child)]:
            heir = max(heirs, key=lambda child: (child.pos in ("NOUN", "VERB"), child.index))
            _promote(heir, head, Relation(scheme.demotion(head, heir) or Relation.OTHER))
    for word in words:
        _refine(word, grammar)


def _depth(word: Word) -> int:
    depth = 0
    while word.head:
        word, depth = word.head, depth + 1
    return depth


def _promote(heir: Word, head: Word, demotion: Relation) -> None:
    heir.attach(head.head)
    heir.relation, heir.label = head.relation, head.label
    for child in [*head.children, head]:
        child.attach(heir)
    head.relation = demotion


def _refine(word: Word, grammar: Grammar) -> None:
    if word.pos == "AUX" and word.relation != Relation.AUXILIARY:
        word.pos = "VERB"
    if word.relation == Relation.MODIFIER and word.dependents(Relation.MARKER):
        word.relation = Relation.ADVERBIAL if word.pos == "VERB" else Relation.OBLIQUE
    if word.head and not word.dependents(Relation.MARKER) and _is_reflexive(word, word.head, grammar):
        word.relation = Relation.REFLEXIVE


def _is_reflexive(word: Word, verb: Word, grammar: Grammar) -> bool:
    """The third person has pronouns of its own. In the others, an object repeats the subject: "mă tem"."""
    if word.relation == Relation.MODIFIER or word.pos != "PRON":
        return False
    if word.text.lower() in grammar.reflexives:
        return True
    agreeing = [verb, *verb.dependents(Relation.AUXILIARY, Relation.SUBJECT)]
    return (
        word.relation in (Relation.OBJECT, Relation.INDIRECT)
        and word.features.get("Person") in ("1", "2")
        and any(other.features.get("Person") == word.features["Person"] for other in agreeing)
    )
