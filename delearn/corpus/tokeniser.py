"""Text to words. A regular expression finds tokens as written; each then gives its normalised words."""

import re
from collections.abc import Iterator
from itertools import filterfalse

import regex

from delearn.corpus.marks import UNSPACED, WORD
from delearn.corpus.profiles import Profile

CLAUSE = ","
# NUL, which no text holds, is a token so that many pieces of text can be tokenised in one call.
GIVEN_TOKEN = regex.compile(r"[^\s\0- ]+|\0")
MAX_CLITIC_HOST = 100


def _any_of(texts: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"


class Tokeniser:
    def __init__(self, profile: Profile, *, tokenized: bool) -> None:
        self.profile = profile
        self.tokenized = tokenized
        self.pattern = GIVEN_TOKEN if tokenized else regex.compile(rf"\0|{WORD}|[{profile.all_clause_marks}]")
        self._clause_marks = set(profile.respell(profile.all_clause_marks))
        self._proclitic = re.compile(rf"({_any_of(profile.proclitics)})(.+)")
        self._enclitic = re.compile(rf"(.+?)({_any_of(profile.enclitics)})")

    def expansions(self, spelled: list[str]) -> dict[str, list[str]]:
        """For each respelled token that is not simply a word, the words or the mark that it stands for."""
        odd = [token for token in spelled if not token.isalnum() or token in self.profile.contractions]
        expansions = {token: self._expand(token) for token in odd}
        if not self.tokenized and UNSPACED.search("".join(filterfalse(str.isascii, spelled))):
            runs = [token for token in spelled if UNSPACED.search(token) and token[0].isalnum()]
            expansions |= self._segment(runs)
        return expansions

    def _expand(self, token: str) -> list[str]:
        if token in self._clause_marks:
            return [CLAUSE]
        if not token[:1].isalnum():
            return []
        return [token] if self.tokenized else self._split_clitics(token)

    def _segment(self, runs: list[str]) -> Iterator[tuple[str, list[str]]]:
        from icu4py.breakers import WordBreaker

        lines = " ".join(WordBreaker("\n".join(runs), self.profile.code)).split("\n")
        for run, line in zip(runs, lines, strict=bool(runs)):
            yield run, [word for word in line.split() if word[0].isalnum()]

    def _split_clitics(self, word: str) -> list[str]:
        if word in self.profile.contractions:
            return self.profile.contractions[word].split()
        attached = word.startswith(self.profile.proclitics) or word.endswith(self.profile.enclitics)
        if not attached or len(word) > MAX_CLITIC_HOST:
            return [word]
        if match := self._proclitic.fullmatch(word):
            return [match[1], *self._split_clitics(match[2])]
        if match := self._enclitic.fullmatch(word):
            return [*self._split_clitics(match[1]), match[2]]
        return [word]

    def spans(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each word or clause mark of `text`, with the range of characters that it was written as."""
        tokens = list(self.pattern.finditer(text))
        spelled = self.profile.respell(" ".join(token[0] for token in tokens)).split(" ") if tokens else []
        expansions = self.expansions(spelled)
        for token, spelling in zip(tokens, spelled, strict=True):
            words = expansions.get(spelling, [spelling])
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
