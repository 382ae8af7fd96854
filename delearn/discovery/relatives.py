"""One entry for each family of words: "lipsit" and "lipsită" are not two finds."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from delearn.corpus import Profile
from delearn.discovery.results import Candidate
from delearn.operators.families import family_keys


def family_of(term: str, profile: Profile) -> str:
    """A bare term has one key at most."""
    return min(family_keys(term, profile), default=term)


def one_of_each_family(ranking: Iterable[Candidate], family: Callable[[str], str]) -> list[Candidate]:
    """A word takes in its lesser relatives. A phrase is only a part of its head's uses, so it takes in
    none: it shuts out the bare word, and stands beside other phrases, as "în loc de" does by "în loc să"."""
    entries: list[Candidate] = []
    places: dict[str, int] = {}
    for candidate in ranking:
        place = places.setdefault(family(candidate.word), len(entries))
        if place == len(entries) or (" " in entries[place].word and " " in candidate.word):
            entries.append(candidate)
        elif " " not in entries[place].word:
            entries[place] = merged(entries[place], candidate)
    return entries


def merged(better: Candidate, other: Candidate) -> Candidate:
    if set(other.forms) & set(better.forms):
        return better  # its occurrences are counted already
    return replace(
        better,
        contexts=better.contexts + other.contexts,
        frequency=better.frequency + other.frequency,
        forms=better.forms + other.forms,
    )
