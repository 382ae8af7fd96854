"""Dependency parses from spaCy, copied into plain objects that are fast to walk and safe to share."""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from threadpoolctl import ThreadpoolController

from delearn.entailment import wordnet
from delearn.resources import PARSERS, loaded_once

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
VERBS = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Words that the tagger cannot take for anything else.
PLAIN_NOUN, PLAIN_VERB = "information", "include"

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
        return not (self.text.isalnum() or any(sign.isalnum() or sign in "$%&€£" for sign in self.text))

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
    from thinc.api import NumpyOps

    nlp = spacy.load(PARSERS["en"].path, exclude=["senter"])
    operations = NumpyOps(use_blis=False)  # NumPy multiplies matrices about twice as fast as spaCy's BLIS
    for name in ("tok2vec", "tagger", "parser", "ner"):
        for layer in nlp.get_pipe(name).model.walk():  # type: ignore[attr-defined]
            layer.ops = operations
    lemmas = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    for part in list(lemmas):
        lemmas[part] = set(lemmas[part])  # stored as lists, which spaCy searches from end to end
    gc.freeze()  # or the collector spends a tenth of a batch walking what spaCy imported
    return nlp


thread_pools = loaded_once(ThreadpoolController)


def parse(texts: Iterable[str]) -> list[Sentence]:
    cleaned = [" ".join(text.translate(PLAIN_QUOTES).split()) for text in texts]
    distinct = list(dict.fromkeys(cleaned))
    nlp = parser()
    # The zone keeps a server's vocabulary from growing with every new word that it is shown. BLAS's
    # threads would spin while they wait for a busy core, and make one pair ten times as slow.
    with parser_lock, nlp.memory_zone(), thread_pools().limit(limits=1, user_api="blas"):
        parsed = dict(zip(distinct, map(corrected, nlp.pipe(distinct)), strict=True))
    return [parsed[text] for text in cleaned]


def corrected(doc: Doc) -> Sentence:
    """A noun taken for a verb, or the reverse, spoils the tree: parse again with a plainer word for it."""
    from spacy.tokens import Doc

    plainer = {token.i: PLAIN_NOUN for token in doc if token.pos_ == "VERB" and is_noun(token)}
    if not any(token.pos_ in VERBS for token in doc) and (verb := next(filter(may_be_verb, doc[2:-1]), None)):
        plainer[verb.i] = PLAIN_VERB + "s" * verb.tag_.endswith("S")
    if not plainer:
        return copy_words(doc)
    spaces = [bool(token.whitespace_) for token in doc]
    again = Doc(doc.vocab, [plainer.get(token.i, token.text) for token in doc], spaces)
    for token, original in zip(again, doc, strict=True):
        if token.i not in plainer:
            token.norm_ = original.norm_
    words = copy_words(parser()(again))
    for token in (doc[index] for index in plainer):
        word = words[token.i]
        word.text, word.norm = token.text, token.norm_
        word.lemma = token.lemma_.lower() if token.tag_ in ("VBZ", "NNS") else token.norm_
    return words


def may_be_verb(noun: Token) -> bool:
    """Whether it would agree with the noun before it, as in "every dog chases" and "few dogs chase"."""
    return {noun.nbor(-1).tag_, noun.tag_} == {"NN", "NNS"} and bool(wordnet.senses(noun.lemma_.lower(), "v"))


def is_noun(verb: Token) -> bool:
    """Whether it has no use as a verb ("bans heroin"), or ends a phrase that an article opens ("a rose")."""
    if not wordnet.senses(verb.norm_, "n"):
        return False
    is_last = verb.i + 1 == len(verb.doc) or verb.nbor().text in ".,;!?"
    if is_last and verb.i > 0 and verb.nbor(-1).lower_ in ("a", "an"):
        return True
    return not wordnet.senses(verb.lemma_.lower(), "v") and not verb.norm_.endswith("ing")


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
