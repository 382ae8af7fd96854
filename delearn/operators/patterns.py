"""Sorting a word's uses into patterns, each of which is one operator."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from delearn.corpus import Index
from delearn.operators.uses import Part, Use
from delearn.syntax import grammar_of

Item = TypeVar("Item")

CONTENT = ("verb", "noun", "adjective")
COMPLEMENTS = {"object", "clause"}
ALWAYS = 0.8
USUAL = 0.5
FREQUENT = 0.25
NOTABLE = 0.16
ATTESTED = 0.1
"""Shares of a word's uses. The rules below say what each is enough for."""
MIN_USES = 5
CHANCES = 4
"""About how many words of a sentence could be taken for a word's marker by chance."""
MAX_CHANCE = 0.1
PREFERENCE = 1.5
"""How much dictionaries prefer a longer marker to a part of it, and a preposition to a complementiser."""


@dataclass(frozen=True)
class Pattern:
    uses: Sequence[Use]
    """Some may lack its marker."""
    marker: str = ""

    @property
    def shown(self) -> list[Use]:
        return [use for use in self.uses if not self.marker or use.marker(self.marker)]

    @property
    def part_of_speech(self) -> str:
        usual = commonest(use.part_of_speech for use in self.shown)
        return "conjunction" if usual == "adposition" and self.brings_in == "clause" else usual

    @property
    def particle(self) -> str:
        return self.uses[0].particle.text

    @property
    def reflexive(self) -> str:
        return self.uses[0].reflexive.text

    @property
    def brings_in(self) -> str:
        """What its marker does: "complement" or "clause"."""
        kinds = [use.markers[part] for use in self.uses if (part := use.marker(self.marker))]
        return commonest(kinds) if kinds else ""

    @property
    def is_idle(self) -> bool:
        governs = self.marker or share(self.uses, lambda use: use.has & COMPLEMENTS) >= FREQUENT
        return self.part_of_speech == "noun" and not governs

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.particle, self.reflexive, self.marker


def commonest(items: Iterable[Item]) -> Item:
    return Counter(items).most_common(1)[0][0]


def share(uses: Sequence[Use], test: Callable[[Use], object]) -> float:
    return sum(bool(test(use)) for use in uses) / max(len(uses), 1)


def active(uses: Sequence[Use]) -> Sequence[Use]:
    """The uses that can show a complement, if there are enough to go by."""
    found = [use for use in uses if not (use.is_passive or use.is_attributive)]
    return found if len(found) >= min(MIN_USES, len(uses) / 2) else uses


def word_class(use: Use) -> str:
    """Taggers confuse the kinds of function word, so those are one class."""
    return use.part_of_speech if use.part_of_speech in CONTENT else ""


class Sorter:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.grammar = grammar_of(index.profile.code)

    def agree(self, uses: Sequence[Use]) -> bool:
        """Whether the uses are so alike that more would change nothing."""
        marker, _ = self.best_marker(uses)
        kinds = [
            (word_class(use), use.particle.text, use.reflexive.text, bool(use.marker(marker))) for use in uses
        ]
        return kinds.count(commonest(kinds)) >= ALWAYS * len(uses)

    def patterns(self, uses: Sequence[Use]) -> list[tuple[Pattern, float]]:
        """Each operator among the uses with its share of them, the commonest first."""
        uses = [use for use in uses if use.part_of_speech] or uses
        groups = defaultdict(list)
        for use in self._with_participles_as_adjectives(uses):
            groups[word_class(use), use.particle.text].append(use)
        parted = (part for group in groups.values() for part in self._by_reflexive(group))
        found = [pattern for part in parted for pattern in self._by_marker(part)]
        # A noun that governs nothing has no frame, so "bar" is the verb even where the noun is commoner.
        found.sort(key=lambda pattern: -len(pattern.uses) * (FREQUENT if pattern.is_idle else 1))
        kept = {found[0].parts: found[0]}
        for pattern in found[1:]:
            if any(pattern.parts) and len(pattern.shown) >= max(MIN_USES, ATTESTED * len(uses)):
                kept.setdefault(pattern.parts, pattern)
        return [(pattern, len(pattern.uses) / len(uses)) for pattern in kept.values()]

    def commonest_with(self, uses: Sequence[Use], marker: str) -> Pattern:
        """The commonest pattern, with this marker if one is given."""
        pattern, _ = self.patterns([use for use in uses if not marker or use.marker(marker)])[0]
        return replace(pattern, marker=marker or pattern.marker)

    def best_marker(self, uses: Sequence[Use]) -> tuple[str, float]:
        """The marker that most exceeds chance, and the share of the uses by which it does."""
        counts, prepositions = Counter[str](), set()
        for use in uses:
            kinds = {part.text: kind for part, kind in use.markers.items()}
            counts.update(text for text in kinds if not (use.is_passive and text in self.grammar.agents))
            prepositions |= {text for text, kind in kinds.items() if kind == "complement"}
        excess = {
            text: count / len(uses) - self._chance(text)
            for text, count in counts.items()
            if count >= min(MIN_USES, max(2, len(uses) / 2))
            and (text not in self.grammar.circumstantial or count >= max(USUAL * len(uses), 2 * MIN_USES))
        }
        weights = {text: PREFERENCE ** (text.count(" ") + (text in prepositions)) for text in excess}
        best = max(excess, key=lambda text: excess[text] * weights[text], default="")
        return best, excess.get(best, 0)

    def _chance(self, marker: str) -> float:
        frequency = min(map(self.index.frequency, marker.split()))
        return min(MAX_CHANCE, CHANCES * frequency / self.index.word_count / len(marker.split()) ** 2)

    def _with_participles_as_adjectives(self, uses: Sequence[Use]) -> Sequence[Use]:
        """A participle that has a marker which its verb lacks is a word of its own: "lipsit de"."""
        stative = [use for use in uses if use.is_passive or use.part_of_speech == "adjective"]
        verbs = [use for use in uses if use.part_of_speech == "verb" and not use.is_passive]
        marker, excess = self.best_marker(stative)
        with_marker = sum(bool(use.marker(marker)) for use in verbs)
        is_the_verbs = with_marker >= max(FREQUENT * len(verbs), USUAL * excess * len(stative), 2)
        if excess < USUAL or is_the_verbs:
            return uses
        return [replace(use, part_of_speech="adjective") if use in stative else use for use in uses]

    def _by_reflexive(self, uses: Sequence[Use]) -> list[Sequence[Use]]:
        """A reflexive makes an operator if the verb needs it, or if it has a complement of its own."""
        reflexive = [use for use in uses if use.reflexive.text]
        plain = [use for use in uses if not use.reflexive.text]
        transitive = [use for use in plain if "object" in use.has or use.is_passive]
        # Parsers miss many reflexives, so only an object shows that the verb can do without.
        is_needed = len(reflexive) > max(1, len(plain) / 2, len(transitive) / FREQUENT)
        marker, excess = self.best_marker(reflexive)
        has_own_marker = excess >= NOTABLE and share(plain, lambda use: use.marker(marker)) < excess / 2
        governs = excess >= NOTABLE or share(reflexive, lambda use: use.has - {"subject"}) >= USUAL
        if is_needed or has_own_marker or (governs and len(reflexive) >= len(transitive) / 2):
            return [group for group in (reflexive, transitive if is_needed else plain) if group]
        # Any other reflexive is a kind of passive: "se interzice".
        return [
            [replace(use, reflexive=Part(), is_passive=True) if use in reflexive else use for use in uses]
        ]

    def _by_marker(self, uses: Sequence[Use]) -> list[Pattern]:
        """A marker is the word's own if it is commoner than an object. A rarer one is a second operator."""
        marker, excess = self.best_marker(active(uses))
        marked, others = Pattern(uses, marker), [use for use in uses if not use.marker(marker)]
        objects = share(active(uses), lambda use: "object" in use.has and not use.marker(marker))
        # A reflexive verb has spent its object, and a function word needs no marker.
        is_function_word = uses[0].part_of_speech and not word_class(uses[0])
        needed = NOTABLE if marked.reflexive else USUAL if is_function_word else FREQUENT
        if excess >= max(needed, objects):
            return [marked]
        # A verb that takes an object or a clause is one operator.
        is_alternative = marked.brings_in == "clause" and (
            objects >= FREQUENT or marker in self.grammar.uncited
        )
        if excess < NOTABLE or is_alternative or not others:
            return [Pattern(uses)]
        return [Pattern(others), Pattern(marked.shown, marker)]
