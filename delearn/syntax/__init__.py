"""Sentences parsed into one structure, whatever the language. Importing this needs no spaCy."""

from delearn.syntax.grammar import Grammar, grammar_of
from delearn.syntax.parser import Parser, ParserUnavailable, open_parser
from delearn.syntax.tree import Relation, Sentence, Word

__all__ = [
    "Grammar",
    "Parser",
    "ParserUnavailable",
    "Relation",
    "Sentence",
    "Word",
    "grammar_of",
    "open_parser",
]
