"""Text to words. A regular expression finds tokens as written; each then gives its normalised words."""

import re
from collections.abc import Iterator

import regex

from delearn.corpus.profiles import Profile

CLAUSE_MARKS = ",;，；、､،؛՝፣፤၊\u037e"
QUESTION_MARKS = "?？؟¿՞፧⁇⁈⁉"
SENTENCE_MARKS = ".!?…。！？؟۔।॥։።፧။។"
CLAUSE, QUESTION = ",", "?"

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200c\u200d\u2060]*"
_JOINER = r"['’‐‑·-]|(?<=[0-9])[.,](?=[0-9])"
# NUL, which no text holds, is a token so that many pieces of text can be tokenised in one call.
RAW_TOKEN = regex.compile(rf"{_WORD}(?:(?:{_JOINER}){_WORD})*|[\0{CLAUSE_MARKS}{QUESTION_MARKS}]")
GIVEN_TOKEN = regex.compile(r"[^\s\0- ]+|\0")
MARKS = dict.fromkeys(CLAUSE_MARKS, CLAUSE) | dict.fromkeys(QUESTION_MARKS, QUESTION)
MAX_CLITIC_HOST = 100


def _any_of(texts: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


class Tokeniser:
    def __init__(self, profile: Profile, *, tokenized: bool) -> None:
        self.profile = profile
        self.tokenized = tokenized
        self.pattern = GIVEN_TOKEN if tokenized else RAW_TOKEN
        self._proclitic = re.compile(rf"({_any_of(profile.proclitics)})(.+)")
        self._enclitic = re.compile(rf"(.+?)({_any_of(profile.enclitics)})")

    def expand(self, token: str) -> list[str]:
        """The words that a token stands for, or CLAUSE or QUESTION for such a mark."""
        word = self.profile.normalise(token)
        if word in MARKS:
            return [MARKS[word]]
        if not word[:1].isalnum():
            return []
        if self.tokenized:
            return [word]
        if not word.isascii() and UNSPACED.search(word):
            return self._segment(word)
        return self._split_clitics(word)

    def _segment(self, run: str) -> list[str]:
        from icu4py.breakers import WordBreaker

        return [word for word in WordBreaker(run, self.profile.code) if word[0].isalnum()]

    def _split_clitics(self, word: str) -> list[str]:
        if word in self.profile.contractions:
            return self.profile.contractions[word].split()
        if word.isalpha() or len(word) > MAX_CLITIC_HOST:
            return [word]
        if match := self._proclitic.fullmatch(word):
            return [match[1], *self._split_clitics(match[2])]
        if match := self._enclitic.fullmatch(word):
            return [*self._split_clitics(match[1]), match[2]]
        return [word]

    def spans(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each word or clause mark of `text`, with the range of characters that it was written as."""
        for token in self.pattern.finditer(text):
            words = [word for word in self.expand(token[0]) if word != QUESTION]
            start, end = token.span()
            # Where spelling changed the length, the words cannot be told apart within their token.
            separable = sum(map(len, words)) == end - start
            for word in words:
                if separable:
                    end = start + len(word)
                yield word, start, end
                if separable:
                    start = end

    def words(self, text: str) -> list[str]:
        return [word for word, _, _ in self.spans(text) if word != CLAUSE]
