"""A language's spaCy pipeline: fetched when it is first needed, and loaded once in a process."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from delearn.errors import InputError
from delearn.resources import Progress, Resource, install, install_command, parser_for
from delearn.syntax.grammar import grammar_of
from delearn.syntax.schemes import convert, scheme_named
from delearn.syntax.tree import Sentence, Word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from threadpoolctl import ThreadpoolController

RETRY_SECONDS = 300
BATCH = 128
MAX_VOCABULARY = 200_000

_failures: dict[Resource, tuple[float, str]] = {}
_pipelines: dict[Resource, Language] = {}
_lock = threading.Lock()


class ParserUnavailable(InputError):
    """Its message says why, in one line."""


def parsers_are_off() -> bool:
    setting = os.environ.get("DELEARN_PARSER", "")
    if setting not in ("", "none"):
        raise InputError(f"DELEARN_PARSER must be “none” or empty, not “{setting[:40]}”.")
    return bool(setting)


def open_parser(code: str, on_download: Progress | None = None) -> Parser:
    """The parser for a language, downloaded if need be. Raises `ParserUnavailable` if there is none."""
    if parsers_are_off():
        raise ParserUnavailable("DELEARN_PARSER turns parsers off.")
    if not (resource := parser_for(code)):
        raise ParserUnavailable(f"There is no parser for the language “{code}”.")
    if command := install_command("entailment"):
        raise ParserUnavailable(f"Parsers need spaCy: run `{command}` in the checkout.")
    # A machine that is offline should wait for one timeout, not one for each ranking.
    retry_at, reason = _failures.get(resource, (0, ""))
    if not resource.is_installed and time.monotonic() < retry_at:
        raise ParserUnavailable(reason)
    try:
        install(resource, on_download)
    except OSError as error:
        _failures[resource] = time.monotonic() + RETRY_SECONDS, str(error)
        raise ParserUnavailable(str(error)) from error
    return Parser(resource, code)


@dataclass(frozen=True)
class Parser:
    resource: Resource
    code: str

    @property
    def name(self) -> str:
        return self.resource.name

    def parse(self, texts: Sequence[str]) -> list[Sentence]:
        from delearn.syntax.loading import load

        unspaced = grammar_of(self.code).unspaced
        with _lock:
            nlp = _pipelines.get(self.resource)
            # A pipeline keeps every word that it has seen. Forgetting them at once makes it a quarter slower.
            if not nlp or len(nlp.vocab) > MAX_VOCABULARY:
                nlp = _pipelines[self.resource] = load(self.resource, unspaced=unspaced)
            docs = [self._segmented(nlp, text) if unspaced else nlp.make_doc(text) for text in texts]
            # BLAS's threads would spin while they wait for a busy core.
            with _thread_pools().limit(limits=1, user_api="blas"):
                return [self._copied(doc) for doc in nlp.pipe(docs, batch_size=BATCH)]

    def _segmented(self, nlp: Language, text: str) -> Doc:
        from icu4py.breakers import WordBreaker
        from spacy.tokens import Doc
        from spacy.util import get_words_and_spaces

        return Doc(nlp.vocab, *get_words_and_spaces(list(WordBreaker(text, self.code)), text))

    def _copied(self, doc: Doc) -> Sentence:
        grammar = grammar_of(self.code)
        tags = scheme_named(grammar.scheme).tags
        words = [
            Word(
                token.i,
                token.text,
                token.idx,
                token.lemma_ or token.text,
                tags.get(token.tag_, token.pos_),
                _features(str(token.morph)),
                token.dep_,
            )
            for token in doc
        ]
        for word, token in zip(words, doc, strict=True):
            if token.head.i != token.i:
                word.attach(words[token.head.i])
        convert(words, grammar)
        return Sentence(doc.text, words)


@cache
def _features(morphology: str) -> dict[str, str]:
    return dict(feature.split("=", 1) for feature in morphology.split("|") if "=" in feature)


@cache
def _thread_pools() -> ThreadpoolController:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
