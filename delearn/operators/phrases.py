"""A phrase is either a word with its frame ("frei von"), or fixed, and a word in itself ("în loc să")."""

from collections.abc import Sequence

from delearn.operators.describing import Describer
from delearn.operators.patterns import USUAL, Pattern, Sorter, commonest
from delearn.operators.reach import reaches
from delearn.operators.record import Operator
from delearn.operators.uses import Part, Use

Columns = Sequence[Sequence[Use]]
"""For each word of a phrase, its use in each sentence."""


def framed_word(columns: Columns, sorter: Sorter) -> Pattern | None:
    """The pattern of the one word whose particle, reflexive or marker all the others are."""
    for uses in columns:
        readings = [reading for use in uses if (reading := _reading(use))]
        if len(readings) >= USUAL * len(uses):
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
    last = patterns[-1]
    part_of_speech, reached = ("verb", reaches(verb)) if verb else (last.part_of_speech, reaches(last))
    if patterns[0].part_of_speech == "adposition" and part_of_speech in ("noun", "adjective"):
        # It is a preposition if a genitive follows, as one does "în lipsa".
        part_of_speech, reached = (
            ("adposition", ("object",)) if "object" in reached else ("adverb", ("rest",))
        )
    return Operator(
        term, describer.grammar.cite(citation.replace(",", "")), (term,), part_of_speech, reaches=reached
    )
