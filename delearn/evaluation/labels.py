"""The labels of a study, and the ways that people spell them."""

import re
from collections.abc import Mapping

from delearn.tables import spelling_key

DE = "DE"
NOT_DE = "not DE"
HARD = "Hard"
LABELS = (DE, NOT_DE, HARD)
UNRESOLVED = "unresolved"

# Each judged word's label, or UNRESOLVED. A word that is absent is unjudged.
WordLabels = Mapping[str, str]

_NAMES = {
    DE: ("de", "deo", "downward", "downwardentailing"),
    NOT_DE: (
        "notde",
        "nonde",
        "node",
        "nde",
        "nd",
        "notdownward",
        "notdownwardentailing",
        "nondownwardentailing",
    ),
    HARD: ("hard",),
}
_ANSWERS = {
    DE: ("yes", "y", "true", "1", "+"),
    NOT_DE: ("no", "n", "not", "false", "0"),
    HARD: ("difficult", "unsure", "unclear", "?"),
}
# What R, pandas, spreadsheets and databases write for a missing value.
NA_SPELLINGS = {"na", "n/a", "#n/a", "<na>", "nan", "null"}
# What SPSS, a failed formula or a person writes for one. But "-" may be a minus, and "*" "ungrammatical".
GAP_MARKS = re.compile(r"[.*_/−–—-]|\.\.+|--|-?9{3,}|-99|n\.a|\\n|#[a-z/0]+[!?]|skip(ped)?|missing")


def is_gap(text: str) -> bool:
    """Whether a folded text may stand for no label at all."""
    return text in NA_SPELLINGS or bool(GAP_MARKS.fullmatch(text))


def label_named(text: str) -> str | None:
    """The label of which `text` is a spelling, such as "non-DE"."""
    # A sign or a question mark changes the meaning, so it cannot be dropped as punctuation is.
    if not (text[:1].isalpha() and (text[-1].isalpha() or text[-1] == ".")):
        return None
    return next((label for label, names in _NAMES.items() if spelling_key(text) in names), None)


def label_meant(text: str) -> str | None:
    """As `label_named`, but also takes `text` as an answer to "Is it DE?", such as "yes" or "0"."""
    answered = (label for label, answers in _ANSWERS.items() if text.casefold() in answers)
    return label_named(text) or next(answered, None)
