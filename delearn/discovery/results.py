"""What a run yields. `dataclasses.asdict` turns any of it into JSON."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Candidate:
    word: str
    score: float
    contexts: int
    """How many of the clues' contexts hold it."""
    frequency: int
    forms: tuple[str, ...]
    """The forms that were counted as this word, the most frequent first."""


@dataclass(frozen=True)
class Iteration:
    number: int
    clues: tuple[str, ...]
    """The seeds and pseudo-NPIs that gave this ranking."""
    learned: tuple[str, ...]
    """The pseudo-NPIs learned from this ranking, for the next iteration. The last one learns none."""
    ranking: tuple[Candidate, ...] = field(repr=False)
