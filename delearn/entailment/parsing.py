"""Dependency parses from spaCy, copied into plain objects that are fast to walk and safe to share."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from delearn.entailment.resources import PARSER, loaded_once

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
VERBS = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")

parser_lock = threading.Lock()


@dataclass(eq=False, slots=True, repr=False)
class Word:
    index: int
    text: str
    norm: str  # lower case, with contractions spelt out
    lemma: str
    pos: str
    tag: str
    dep: str
    entity: str  # the kind of named entity that the word is part of, or ""
    starts_entity: bool
    space_after: bool
    head: Word = field(init=False)  # a root is its own head
    children: list[Word] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"{self.text}/{self.index}"

    @property
    def is_punctuation(self) -> bool:
        return not any(character.isalnum() or character in "$%&€£" for character in self.text)

    @property
    def wordnet_part(self) -> str:
        return WORDNET_PARTS.get(self.pos, "")

    def dependents(self, *deps: str) -> list[Word]:
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> list[Word]:
        words = [self]
        for word in words:
            words += word.children
        return words

    def lineage(self) -> Iterator[Word]:
        """The word, its head, and so on up to the root."""
        word = self
        yield word
        while word.head is not word:
            word = word.head
            yield word


Sentence = Sequence[Word]


def spell(words: Iterable[Word]) -> str:
    return "".join(word.text + " " * word.space_after for word in words).strip()


def indices(words: Iterable[Word]) -> tuple[int, ...]:
    return tuple(sorted({word.index for word in words}))


def norm_at(sentence: Sentence, index: int) -> str:
    return sentence[index].norm if 0 <= index < len(sentence) else ""


@loaded_once
def parser() -> Language:
    import spacy

    return spacy.load(PARSER.path, exclude=["senter"])


def parse(texts: Iterable[str]) -> list[Sentence]:
    cleaned = [" ".join(text.translate(PLAIN_QUOTES).split()) for text in texts]
    distinct = list(dict.fromkeys(cleaned))
    nlp = parser()
    # The zone keeps a server's vocabulary from growing with every new word that it is shown.
    with parser_lock, nlp.memory_zone():
        parsed = dict(zip(distinct, map(copy_words, nlp.pipe(distinct)), strict=True))
    return [parsed[text] for text in cleaned]


def copy_words(doc: Doc) -> Sentence:
    words = [
        Word(
            index=token.i,
            text=token.text,
            norm=token.norm_.lower(),
            lemma=token.lemma_.lower(),
            pos=token.pos_,
            tag=token.tag_,
            dep=token.dep_,
            entity=token.ent_type_,
            starts_entity=token.ent_iob_ == "B",
            space_after=bool(token.whitespace_),
        )
        for token in doc
    ]
    for word, token in zip(words, doc, strict=True):
        word.head = words[token.head.i]
        if word.head is not word:
            word.head.children.append(word)
    return words
