"""What delearn knows about a language: data from languages/*.toml, or nothing but its code."""

import hashlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from delearn.corpus import marks
from delearn.errors import InputError

FOLDER = Path(__file__).parent / "languages"
ORTHOGRAPHIES = Path(__file__).parent / "orthographies.toml"
LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(-[a-z0-9]{2,8}){0,3}")

LEMMATISER_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}


@dataclass(frozen=True, eq=False)
class Profile:
    code: str
    name: str
    tried: bool = False
    """Whether discovery has been run on a real corpus with this profile."""
    seeds: tuple[str, ...] = ()
    published_seeds: tuple[str, ...] = ()
    """The seeds of the published methods, where a paper names fewer than the profile has."""
    known: tuple[str, ...] = ()
    letters: dict[str, str] = field(default_factory=dict)
    """Letters to fold into others."""
    unwritten: str = ""
    """Signs that are mostly left out, and so always are."""
    sentence_marks: str = ""
    question_marks: str = ""
    clause_marks: str = ""
    """Each adds to the marks that Unicode gives that role."""
    spellings: dict[str, str] = field(default_factory=dict)
    """Patterns for whole words, and their standard spelling."""
    contractions: dict[str, str] = field(default_factory=dict)
    """Irregular contractions, and the words that they stand for."""
    proclitics: tuple[str, ...] = ()
    enclitics: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    ordinal_dot: bool = False
    """Whether a full stop after a small number makes it an ordinal, as in German "9. Juli"."""
    often_unaccented: bool = False
    """Whether people often type the language without its diacritics."""
    verb_final: bool = False
    """Whether verbs often close their clause, so that an operator may come after its clue."""

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.as_dict(), sort_keys=True).encode()).hexdigest()

    @cached_property
    def all_sentence_marks(self) -> str:
        return marks.SENTENCE_MARKS + self.sentence_marks

    @cached_property
    def all_question_marks(self) -> str:
        return marks.QUESTION_MARKS + self.question_marks

    @cached_property
    def all_clause_marks(self) -> str:
        usual = (mark for mark in marks.CLAUSE_MARKS if mark not in self.sentence_marks)
        return "".join(usual) + self.clause_marks

    def ends_sentence(self, text: str) -> bool:
        """Whether a sentence mark ends the text, but for quotes and the like."""
        return not text[-1:].isalnum() and bool(self._sentence_end.search(text[-8:]))

    def respell(self, text: str) -> str:
        """Words between single spaces, as the index spells them: composed, in lower case, and folded."""
        text = self._fold(self._fold(unicodedata.normalize("NFC", f" {text} ")).lower())
        for pattern, standard in self._spellings:
            text = pattern.sub(standard, text)
        return text[1:-1]

    def normalise(self, term: str) -> str:
        """A word or phrase as the index spells it."""
        return " ".join(self.respell(" ".join(term.split())).split())

    def lemma(self, word: str) -> str:
        """The dictionary form of a normalised word, or the word itself where no lemmatiser covers it."""
        if self._lemmatise is None or not word.isalpha():
            return word
        lemma = self._lemmatise(word)
        return word if lemma == word else self.normalise(lemma)

    def knows(self, word: str) -> bool:
        """Whether the lemmatiser's dictionary has a word."""
        from simplemma import is_known

        return self._lemmatise is not None and is_known(word, self._lemmatiser_code)

    @cached_property
    def _lemmatiser_code(self) -> str:
        return LEMMATISER_CODES.get(self._language, self._language)

    @cached_property
    def _language(self) -> str:
        return _usual_code(self.code.partition("-")[0])

    @cached_property
    def _sentence_end(self) -> re.Pattern[str]:
        return re.compile(rf"[{re.escape(self.all_sentence_marks)}]\W*$")

    @cached_property
    def _fold(self) -> Callable[[str], str]:
        common = {old: self.letters.get(new, new) for old, new in marks.TYPOGRAPHY.items()}
        letters = common | dict.fromkeys(self.unwritten, "") | self.letters
        # Few letters need folding, and a pattern skips the rest faster than str.translate does.
        return partial(re.compile(f"[{re.escape(''.join(letters))}]").sub, lambda found: letters[found[0]])

    @cached_property
    def _spellings(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(f" (?:{old})(?= )"), f" {new}") for old, new in self.spellings.items()]

    @cached_property
    def _lemmatise(self) -> Callable[[str], str] | None:
        from simplemma import Lemmatizer
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        language = self._lemmatiser_code
        return partial(Lemmatizer().lemmatize, lang=language) if language in SUPPORTED_LANGUAGES else None


def _usual_code(language: str) -> str:
    """The two-letter code, if there is one, for a code such as ron, rum or cmn."""
    if len(language) == 2:
        return language
    from langcodes import standardize_tag

    return standardize_tag(language, macro=True).partition("-")[0]


@cache
def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _profile(code: str, language: str, data: dict[str, Any]) -> Profile:
    written = _toml(ORTHOGRAPHIES).get(language, {})
    fields = written | data | {"letters": written.get("letters", {}) | data.get("letters", {})}
    frozen: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()}
    return Profile(code, **frozen)


@cache
def _shipped() -> dict[str, Profile]:
    return {path.stem: _profile(path.stem, path.stem, _toml(path)) for path in sorted(FOLDER.glob("*.toml"))}


def shipped_profiles() -> list[Profile]:
    return sorted(_shipped().values(), key=lambda profile: profile.name)


@lru_cache(maxsize=64)
def load_profile(code: str) -> Profile:
    """The shipped profile for a language (pt-BR and por get pt's), or a generic one that has no seeds."""
    match = LANGUAGE_CODE.fullmatch(code.strip().lower().replace("_", "-"))
    if not match:
        raise InputError(f"{code[:40]!r} is not a language code; use one such as en, ro or pt-BR.")
    language = _usual_code(match[1])
    return _shipped().get(language) or _profile(match[0], language, {"name": match[0]})
