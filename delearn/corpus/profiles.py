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

from delearn.errors import InputError

FOLDER = Path(__file__).parent / "languages"
LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(-[a-z0-9]{2,8}){0,3}")

# Typographic apostrophes and hyphens; the soft hyphen and the word joiner are invisible.
TYPOGRAPHY = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": "", "\u2060": ""}
# Unicode's special casing for Turkish and Azerbaijani, and the Greek question mark.
DOTLESS_I = {"I": "ı", "İ": "i"}
LOCALE_LETTERS = {"tr": DOTLESS_I, "az": DOTLESS_I, "el": {";": "?"}}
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

    @cached_property
    def _language(self) -> str:
        return self.code.partition("-")[0]

    @cached_property
    def _fold(self) -> Callable[[str], str]:
        common = {old: self.letters.get(new, new) for old, new in TYPOGRAPHY.items()}
        letters = common | LOCALE_LETTERS.get(self._language, {}) | self.letters
        # Few letters need folding, and a pattern skips the rest faster than str.translate does.
        return partial(re.compile(f"[{re.escape(''.join(letters))}]").sub, lambda found: letters[found[0]])

    @cached_property
    def _spellings(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(f" (?:{old})(?= )"), f" {new}") for old, new in self.spellings.items()]

    @cached_property
    def _lemmatise(self) -> Callable[[str], str] | None:
        from simplemma import Lemmatizer
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        language = LEMMATISER_CODES.get(self._language, self._language)
        return partial(Lemmatizer().lemmatize, lang=language) if language in SUPPORTED_LANGUAGES else None


@cache
def _shipped() -> dict[str, Profile]:
    profiles = {}
    for path in sorted(FOLDER.glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        fields: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in data.items()}
        profiles[path.stem] = Profile(code=path.stem, **fields)
    return profiles


def shipped_profiles() -> list[Profile]:
    return sorted(_shipped().values(), key=lambda profile: profile.name)


@lru_cache(maxsize=64)
def load_profile(code: str) -> Profile:
    """The shipped profile for a language (pt-BR gets pt's), or a generic one that has no seeds."""
    match = LANGUAGE_CODE.fullmatch(code.strip().lower().replace("_", "-"))
    if not match:
        raise InputError(f"{code[:40]!r} is not a language code; use one such as en, ro or pt-BR.")
    return _shipped().get(match[1]) or Profile(code=match[0], name=match[0])
