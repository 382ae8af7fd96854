"""Sorting a word's uses into patterns, each of which is one operator."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from delearn.corpus import Index
from delearn.operators.uses import Part, Use
from delearn.syntax import grammar_of

Item = TypeVar("Item")

CONTENT = ("verb", "noun", "adjective")
USUAL = 0.5
"""The share of uses that makes a reflexive part of a verb, or a marker part of a word that needs none."""
FREQUENT = 0.25
"""The share that makes a marker part of a word that has no commoner complement."""
ATTESTED = 0.15
"""The share that makes a second operator, and that shows what an operator reaches."""
MIN_USES = 5
CHANCES = 4
"""About how many words of a sentence could be taken for a word's marker by chance."""
LONGER_MARKER = 1.4


@dataclass(frozen=True)
class Pattern:
    uses: Sequence[Use]
    """All that have its part of speech, particle and reflexive."""
    marker: str = ""

    @property
    def shown(self) -> list[Use]:
        return [use for use in self.uses if not self.marker or use.marker(self.marker)]

    @property
    def part_of_speech(self) -> str:
        return commonest(use.part_of_speech for use in self.shown)

    @property
    def particle(self) -> str:
        return self.uses[0].particle.text

    @property
    def reflexive(self) -> str:
        return self.uses[0].reflexive.text

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.particle, self.reflexive, self.marker


def commonest(items: Iterable[Item]) -> Item:
    return Counter(items).most_common(1)[0][0]


def share(uses: Sequence[Use], test: Callable[[Use], object]) -> float:
    return sum(bool(test(use)) for use in uses) / max(len(uses), 1)


def active(uses: Sequence[Use]) -> Sequence[Use]:
    """The uses that show a verb's complements, if there are enough to go by."""
    found = [use for use in uses if not use.is_passive]
    return found if len(found) >= min(MIN_USES, len(uses) / 2) else uses


def word_class(use: Use) -> str:
    """Taggers confuse the kinds of function word, so those are one class."""
    return use.part_of_speech if use.part_of_speech in CONTENT else ""


class Sorter:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.grammar = grammar_of(index.profile.code)

    def patterns(self, uses: Sequence[Use]) -> list[tuple[Pattern, float]]:
        """Each operator among the uses with its share of them, the commonest first."""
        groups = defaultdict(list)
        for use in self._with_participles_as_adjectives(uses):
            groups[word_class(use), use.particle.text].append(use)
        found = [
            sized
            for group in groups.values()
            for part in self._by_reflexive(group)
            for sized in self._by_marker(part)
        ]
        found.sort(key=lambda sized: -sized[1])
        kept = {found[0][0].parts: found[0]}
        for pattern, size in found[1:]:
            if any(pattern.parts) and len(pattern.shown) >= max(MIN_USES, ATTESTED * len(uses)):
                kept.setdefault(pattern.parts, (pattern, size))
        return [(pattern, size / len(uses)) for pattern, size in kept.values()]

    def commonest_with(self, uses: Sequence[Use], marker: str) -> Pattern:
        """The commonest pattern, with this marker if one is given."""
        pattern, _ = self.patterns([use for use in uses if not marker or use.marker(marker)])[0]
        return replace(pattern, marker=marker or pattern.marker)

    def best_marker(self, uses: Sequence[Use]) -> tuple[str, float]:
        """The marker that most exceeds chance, and the share of the uses by which it does."""
        counts = Counter(
            text
            for use in uses
            for text in dict.fromkeys(part.text for part in use.markers)
            if not (use.is_passive and text in self.grammar.agents)
        )
        excess = {
            text: count / len(uses) - self._chance(text)
            for text, count in counts.items()
            if count >= min(MIN_USES, max(2, len(uses) / 2))
        }
        best = max(excess, key=lambda text: excess[text] * LONGER_MARKER ** text.count(" "), default="")
        return best, excess.get(best, 0)

    def _chance(self, marker: str) -> float:
        frequency = min(map(self.index.frequency, marker.split()))
        return min(ATTESTED, CHANCES * frequency / self.index.word_count / len(marker.split()) ** 2)

    def _with_participles_as_adjectives(self, uses: Sequence[Use]) -> Sequence[Use]:
        """A participle that has a marker which its verb lacks is a word of its own: "lipsit de"."""
        stative = [use for use in uses if use.is_passive or use.part_of_speech == "adjective"]
        verbs = [use for use in uses if use.part_of_speech == "verb" and not use.is_passive]
        marker, excess = self.best_marker(stative)
        is_the_verbs = len(verbs) >= MIN_USES and share(verbs, lambda use: use.marker(marker)) >= USUAL
        if excess < USUAL or is_the_verbs:
            return uses
        return [replace(use, part_of_speech="adjective") if use in stative else use for use in uses]

    def _by_reflexive(self, uses: Sequence[Use]) -> list[Sequence[Use]]:
        """Any verb may be reflexive now and then. That counts if it is usual, or has its own marker."""
        reflexive = [use for use in uses if use.reflexive.text]
        plain = [use for use in uses if not use.reflexive.text]
        marker, excess = self.best_marker(reflexive)
        has_own_marker = excess >= FREQUENT and share(plain, lambda use: use.marker(marker)) < ATTESTED
        if len(reflexive) > max(1, USUAL * len(active(uses))) or has_own_marker:
            return [group for group in (reflexive, plain) if group]
        return [[replace(use, reflexive=Part()) for use in uses]]

    def _by_marker(self, uses: Sequence[Use]) -> Iterator[tuple[Pattern, int]]:
        shown = active(uses) if word_class(uses[0]) == "verb" else uses
        marker, excess = self.best_marker(shown)
        marked = Pattern(uses, marker)
        others = share(shown, lambda use: use.has & {"object", "clause"} and not use.marker(marker))
        if excess >= (max(FREQUENT, others) if word_class(uses[0]) else USUAL):
            yield marked, len(uses)
        elif excess >= FREQUENT and marker not in self.grammar.uncited:
            yield (
                Pattern([use for use in uses if not use.marker(marker)] or uses),
                len(uses) - len(marked.shown),
            )
            yield Pattern(marked.shown, marker), len(marked.shown)
        else:
            yield Pattern(uses), len(uses)
