"""Before a run: whether the seeds give enough contexts, and which other forms of them the corpus has."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from delearn.corpus import Index
from delearn.discovery.contexts import Statements
from delearn.discovery.settings import Settings

ENOUGH_CONTEXTS = 100
MAX_SUGGESTIONS = 8
MAX_SHAPES = 60
MIN_STEM = 4  # with three letters, Romanian "vreo" would suggest "vrea", to want


@dataclass(frozen=True)
class SeedPreview:
    seed: str
    occurrences: int
    contexts: int
    """Clauses with a word before the seed, outside questions and sentences with a known operator."""
    too_few: bool
    suggestions: dict[str, int]
    """Other forms of the seed, with their frequencies."""


def _negated_share(statements: Statements, word: str) -> float:
    return 1 - len(statements.locate([word])) / statements.index.frequency(word)


def _other_forms(statements: Statements, seed: str, taken: set[str]) -> dict[str, int]:
    """Words that begin like the seed and, like it, turn up in negated sentences and questions."""
    index = statements.index
    stem = seed[: max(MIN_STEM, len(seed) - 2)]
    numbers = index.starting_with(stem)
    common = numbers[np.argsort(-index.frequencies[numbers], kind="stable")[:MAX_SHAPES]]
    usual = 1 - statements.usable.mean()
    wanted = (usual + _negated_share(statements, seed)) / 2 if index.frequency(seed) else 0
    forms = [
        word
        for word in index.spell(common)
        if word not in taken and _negated_share(statements, word) >= wanted
    ]
    return {word: index.frequency(word) for word in forms[:MAX_SUGGESTIONS]}


def preview_seeds(
    index: Index, seeds: Sequence[str] = (), known: Sequence[str] | None = None, method: str = Settings.method
) -> list[SeedPreview]:
    """One row a seed. With no seeds, or with `known` left out, those that `method` would use."""
    typed = Settings.from_dict({"method": method, "seeds": seeds, "known": known})
    statements = Statements(index, index.profile.known if typed.known is None else typed.known)
    chosen = typed.seeds_for(index.profile)
    rows, taken = [], set(chosen)
    for seed in chosen:
        contexts = statements.left_of([seed]).count
        forms = _other_forms(statements, seed, taken)
        taken.update(forms)
        rows.append(SeedPreview(seed, index.frequency(seed), contexts, contexts < ENOUGH_CONTEXTS, forms))
    return rows
