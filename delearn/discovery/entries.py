"""From a ranking of words to a ranking of operators, each with its citation form and frame."""

from bisect import insort_left
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from delearn.corpus import Index, Profile
from delearn.discovery.methods import METHODS
from delearn.discovery.relatives import merged
from delearn.discovery.results import Candidate, Iteration
from delearn.discovery.settings import Settings
from delearn.discovery.splitting import Splitter
from delearn.operators import Operator
from delearn.operators.families import family_keys
from delearn.operators.frames import Framer


def with_frames(
    index: Index, settings: Settings, iteration: Iteration, count: int, framer: Framer | None = None
) -> Iteration:
    """The iteration with its top `count` candidates framed. Give a `framer` to know which parser was used."""
    if not count:
        return iteration
    framer, settings = framer or Framer(index), settings.resolve(index)
    if METHODS[settings.method].ranks_operators:
        ranking = _entries(iteration.ranking, count, Splitter(framer, settings, iteration.clues))[
            : settings.top
        ]
    else:
        ranking = list(iteration.ranking)
        for place, (first, *_) in enumerate(framer.frames([candidate.word for candidate in ranking[:count]])):
            ranking[place] = replace(ranking[place], operator=first.operator)
    return replace(iteration, ranking=tuple(ranking))


def _entries(ranking: Sequence[Candidate], count: int, splitter: Splitter) -> list[Candidate]:
    """Candidates are split until there are `count` entries. Each part waits for its turn, by its score."""
    entries: list[Candidate] = []
    places: dict[tuple[str, ...], int] = {}
    waiting = deque(ranking)
    while waiting:
        candidate = waiting.popleft()
        if not candidate.operator and len(entries) < count:
            for part in reversed(splitter.operators(candidate)):
                insort_left(waiting, part, key=lambda other: -other.score)
            continue
        keys = _keys(candidate.operator, splitter.index.profile) if candidate.operator else []
        place = min((places[key] for key in keys if key in places), default=len(entries))
        places |= dict.fromkeys(keys, place)
        if place < len(entries):
            entries[place] = merged(entries[place], candidate)
        else:
            entries.append(candidate)
    return entries


def _keys(operator: Operator, profile: Profile) -> list[tuple[str, ...]]:
    """Two candidates are one operator if they share a key. A participle may be of its verb; a noun is not."""
    kind = "verb" if operator.part_of_speech == "adjective" else operator.part_of_speech
    families = family_keys(replace(operator, word=str(operator)), profile)
    return [(str(operator),), *((family, kind, operator.reflexive, operator.marker) for family in families)]
