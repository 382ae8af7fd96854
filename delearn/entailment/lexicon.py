"""Lexicons: the open-class words and phrases that count as downward-entailing operators."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from delearn.entailment.lexicon_files import read_lexicon
from delearn.tables import read_words

if TYPE_CHECKING:
    from delearn.entailment.parsing import Sentence, Word

LONGEST_PHRASE = 8


@dataclass(frozen=True)
class Lexicon:
    """Words and phrases, in any inflection: "denied" also matches "denies"."""

    name: str
    words: tuple[str, ...]

    @classmethod
    def from_words(cls, name: str, words: Iterable[str]) -> "Lexicon":
        cleaned = (" ".join(word.lower().replace("’", "'").split()) for word in words)
        return cls(name, tuple(dict.fromkeys(filter(None, cleaned))))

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
        return cls.from_words(*read_lexicon(Path(path), data))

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
