"""DE, not DE and Hard, and the ways that people spell them."""

from delearn.tables.headers import spelling_key

DE = "DE"
NOT_DE = "not DE"
HARD = "Hard"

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
