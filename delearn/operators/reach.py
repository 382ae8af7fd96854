"""What an operator reaches, going by the dependents that its uses have."""

from delearn.operators.patterns import CONTENT, FREQUENT, NOTABLE, Pattern, active, share
from delearn.operators.record import REACHES

MANY = 0.45
"""The share of uses that shows an object. Parsers take many a subject after its verb for one."""
UNMARKED_REACH = {
    "verb": ("subject",),
    "adverb": ("rest",),
    "pronoun": ("rest",),
    "determiner": ("object", "rest"),
    "adposition": ("object",),
    "conjunction": ("clause",),
}
"""What a word reaches when it shows no complement."""


def reaches(pattern: Pattern) -> tuple[str, ...]:
    uses, part_of_speech = active(pattern.uses), pattern.part_of_speech

    def has(argument: str) -> float:
        return share(uses, lambda use: argument in use.has)

    found = {pattern.brings_in} - {""}
    if found and part_of_speech not in CONTENT:
        return tuple(found)
    if has("clause") >= NOTABLE:
        found.add("clause")
    objects = share(pattern.uses, lambda use: "object" in use.has or use.is_passive)
    needed = NOTABLE if part_of_speech != "verb" else FREQUENT if found else MANY
    if part_of_speech != "adjective" and objects >= needed:
        found.add("object")
    if not found and has("indirect") > max(FREQUENT, has("subject") / 2):
        found.add("object")
    if not found and part_of_speech == "adjective" and has("subject") >= MANY:
        found.add("subject")
    return tuple(name for name in REACHES if name in found) or UNMARKED_REACH.get(part_of_speech, ())
