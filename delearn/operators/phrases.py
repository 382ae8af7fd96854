"""A phrase is either a word with its frame ("frei von"), or fixed, and a word in itself ("în loc să")."""

from collections.abc import Sequence

from delearn.operators.describing import UNMARKED_REACH, Describer, reaches
from delearn.operators.patterns import CONTENT, USUAL, Pattern, Sorter, commonest
from delearn.operators.record import Operator
from delearn.operators.uses import Part, Use

Columns = Sequence[Sequence[Use]]
"""For each word of a phrase, its use in each sentence."""


def framed_word(columns: Columns, sorter: Sorter) -> Pattern | None:
    """The pattern of the one word whose particle, reflexive or marker all the others are."""
    for uses in columns:
        readings = [reading for use in uses if (reading := _reading(use))]
        if len(readings) < USUAL * len(uses):
            continue
        if commonest(use.part_of_speech for use, _ in readings) in (*CONTENT, ""):
            return sorter.commonest_with(
                [use for use, _ in readings], commonest(text for _, text in readings)
            )
    return None


def _reading(use: Use) -> tuple[Use, str] | None:
    """The use and its marker, if its frame accounts for the phrase's other words."""
    others = set(use.occurrence.places) - {use.place, *use.particle.places, *use.reflexive.places}
    marker = next((part for part in (Part(), *use.markers) if others <= set(part.places)), None)
    return None if marker is None else (use, marker.text)


def fixed_phrase(term: str, columns: Columns, describer: Describer) -> Operator:
    """One that has a verb is a verb. Any other does the work of its last word, or else of an adverb."""
    patterns = [Pattern(uses) for uses in columns]
    verb = next((pattern for pattern in patterns if pattern.part_of_speech == "verb"), None)
    citation, rest = "", term
    for pattern in patterns:
        form = pattern.uses[0].form
        between, _, rest = rest.partition(form)
        citation += between + (
            describer.head(pattern) if pattern is verb else describer.capitalised(form, pattern.uses)
        )
    part_of_speech = patterns[-1].part_of_speech
    if verb:
        return Operator(term, citation, (term,), "verb", reaches=reaches(verb, ""))
    if patterns[0].part_of_speech == "adposition" and part_of_speech in CONTENT:
        part_of_speech = "adposition" if "object" in reaches(patterns[-1], "") else "adverb"
    return Operator(term, citation, (term,), part_of_speech, reaches=UNMARKED_REACH.get(part_of_speech, ()))
