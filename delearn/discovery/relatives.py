"""One entry for each family of words: "lipsit" and "lipsită" are not two finds."""

from collections.abc import Iterable
from dataclasses import replace

from delearn.corpus import Profile
from delearn.discovery.results import Candidate
from delearn.operators.families import family_keys


def one_of_each_family(ranking: Iterable[Candidate], profile: Profile) -> list[Candidate]:
    """A word takes in its lesser relatives. A phrase is only a part of its head's uses, so it takes in
    none: it shuts out the bare word, and stands beside other phrases, as "în loc de" does by "în loc să"."""
    entries: list[Candidate] = []
    places: dict[str, int] = {}
    for candidate in ranking:
        keys = family_keys(candidate.word, profile)
        place = min((places[key] for key in keys if key in places), default=len(entries))
        places |= dict.fromkeys(keys, place)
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
