"""Lexicons: the open-class words and phrases that count as downward-entailing operators."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from delearn.errors import InputError
from delearn.lexicon.files import LexiconFile, read_lexicon
from delearn.operators import GAP, Operator
from delearn.tables import read_words

if TYPE_CHECKING:
    from delearn.entailment.parsing import Sentence, Word

LONGEST_PHRASE = 8


def ways_to_write(operator: Operator) -> Iterator[str]:
    """With its particle and preposition, since "rule" and "keep" reverse nothing without "out" and "from"."""
    needed = (
        f"{operator.particle} {operator.marker if 'complement' in operator.reaches else ''}".lower().split()
    )
    for spelling in operator.spellings:
        words = spelling.lower().replace("’", "'").replace(GAP, " ").split()
        yield " ".join(words + [word for word in needed if word not in words])


@dataclass(frozen=True)
class Lexicon:
    """Words and phrases, in any inflection: "denied" also matches "denies"."""

    name: str
    operators: tuple[Operator, ...]

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Every way in which an operator is written."""
        written = (each for operator in self.operators for each in ways_to_write(operator))
        return tuple(dict.fromkeys(filter(None, written)))

    @classmethod
    def from_words(cls, name: str, words: Iterable[str]) -> "Lexicon":
        return cls(name, tuple(Operator(word) for word in words if word))

    @classmethod
    def from_file(cls, file: LexiconFile) -> "Lexicon":
        if re.split("[-_]", file.language.strip().lower() or "en")[0] != "en":
            raise InputError(
                f"“{file.name}” is a lexicon of “{file.language}”, and entailment is for English only."
            )
        return cls(file.name, tuple(file.operators))

    @classmethod
    def empty(cls) -> "Lexicon":
        return cls("none", ())

    @classmethod
    @cache
    def default(cls) -> "Lexicon":
        return cls.from_words("default", read_words(Path(__file__).with_name("default_lexicon.txt")))

    @classmethod
    def read(cls, path: str | Path, *, data: bytes | None = None) -> "Lexicon":
        """A word list, a table with a `word` column, or JSON. For an upload, give its bytes as `data`."""
        return cls.from_file(read_lexicon(Path(path), data))

    @cached_property
    def entries(self) -> dict[str, list[tuple[str, list[set[str]]]]]:
        """Each entry with the spellings of each of its words, under each spelling of the first."""
        from simplemma import lemmatize

        entries: dict[str, list[tuple[str, list[set[str]]]]] = {}
        for entry in sorted(self.words, key=len, reverse=True):
            parts = [{part, lemmatize(part, "en").lower()} for part in re.findall(r"[^\s-]+", entry)]
            for spelling in parts[0] if parts else ():
                entries.setdefault(spelling, []).append((entry, parts))
        return entries

    def match(self, sentence: "Sentence", first: "Word") -> "tuple[str, list[Word]] | None":
        """The longest entry that starts at this word, with the words that it covers."""
        candidates = [entry for key in (first.norm, first.lemma) for entry in self.entries.get(key, [])]
        following = [word for word in sentence[first.index :][: 2 * LONGEST_PHRASE] if word.text != "-"]
        for entry, parts in candidates:
            # A particle or preposition may stand apart: "rule it out", "stop him from".
            for words in (following, *([first, child] for child in first.dependents("prt", "prep"))):
                if len(words) >= len(parts) and all(
                    word.norm in part or word.lemma in part for word, part in zip(words, parts, strict=False)
                ):
                    return entry, words[: len(parts)]
        return None
