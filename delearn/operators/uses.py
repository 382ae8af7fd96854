"""What one sentence shows of a word's frame."""

from dataclasses import dataclass, field

from delearn.operators.sampling import Occurrence


@dataclass(frozen=True)
class Part:
    """A particle, a reflexive or a marker: how it is cited, and its positions in the index."""

    text: str = ""
    places: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Use:
    occurrence: Occurrence
    place: int
    """The position of the word in the index."""
    form: str
    lemma: str
    part_of_speech: str = ""
    is_passive: bool = False
    """Whether it is a participle outside an active perfect."""
    is_attributive: bool = False
    """Whether it modifies a later word, which leaves no room for a complement."""
    particle: Part = Part()
    reflexive: Part = Part()
    markers: dict[Part, str] = field(default_factory=dict)
    """Each word that may be its marker, and whether that brings in a "complement" or a "clause"."""
    has: frozenset[str] = frozenset()
    """Which it has of "object", "indirect", "clause" and "subject"."""

    def marker(self, text: str) -> Part | None:
        return next((part for part in self.markers if part.text == text), None)

    def places(self, marker: str) -> list[int]:
        """The positions of the word and of its frame's other words."""
        parts = (self.particle, self.reflexive, self.marker(marker) or Part())
        return sorted({self.place, *(place for part in parts for place in part.places)})
