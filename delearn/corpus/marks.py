"""What Unicode says of punctuation and letters. A language's profile adds to it."""

import unicodedata

import numpy as np
import regex

_CHARACTERS = np.arange(0x20000, dtype="<u4").tobytes().decode("utf-32-le", errors="ignore")
_PUNCTUATION = regex.findall(r"\p{Po}", _CHARACTERS)


def _named(*words: str) -> str:
    """No property tells a comma from a colon, or a question from an exclamation, but their names do."""
    return "".join(mark for mark in _PUNCTUATION if any(word in unicodedata.name(mark, "") for word in words))


# Unicode lets Burmese's comma end a sentence, and leaves the ellipsis and the Greek and Tibetan marks open.
CLAUSE_MARKS = _named("COMMA", "SEMICOLON") + "၊"
SENTENCE_MARKS = "".join(regex.findall(r"(?!၊)\p{Sentence_Terminal}", _CHARACTERS)) + "…\u037e།"
QUESTION_MARKS = _named("QUESTION", "INTERROBANG")

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")

# Words as UAX 29 has them, but hyphens join, and colons and full stops do not.
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{WB=ALetter}\p{WB=Format}\u200c\u200d]*+"
_JOINER = (
    r"[-‐‑'’‘＇]|(?![:︓﹕：])\p{WB=MidLetter}"
    r"|(?<=\d)[.,．٫٬](?=\d)|(?<=\p{WB=Hebrew_Letter})\"(?=\p{WB=Hebrew_Letter})"
)
WORD = rf"{_WORD}(?:(?=[^\0- ])(?:{_JOINER}){_WORD})*+"


def _plain_forms() -> dict[str, str]:
    """Ligatures, and the shapes that Arabic letters take in print, as the letters that they stand for."""
    printed = regex.findall(r"(?=\p{L})[ĳĲ\ufb00-\ufdff\ufe70-\ufefc]", _CHARACTERS[:0x10000])
    forms = {form: unicodedata.normalize("NFKC", form) for form in printed}
    return {form: plain for form, plain in forms.items() if " " not in plain}


# Invisible controls such as the soft hyphen, Arabic's stretching stroke, and Armenian's marks of tone.
_NO_LETTERS = [*regex.findall(r"\p{WB=Format}", _CHARACTERS[:0x10000]), *"ـ՛՜՞"]
TYPOGRAPHY = (
    _plain_forms() | dict.fromkeys(_NO_LETTERS, "") | dict.fromkeys("’‘ʼ＇՚", "'") | dict.fromkeys("‐‑֊", "-")
)
