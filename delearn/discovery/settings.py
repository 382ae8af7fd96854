"""Everything that decides a run's result, besides the corpus."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from delearn.corpus import Index, Profile
from delearn.discovery.methods import DEFAULT_METHOD, METHODS
from delearn.errors import InputError

BY_METHOD = ("min_frequency", "min_contexts", "frames")
"""The settings for which None means the method's own value."""
NUMBER_LIMITS = {
    "iterations": (0, 100),
    "top": (1, 100_000),
    "min_frequency": (0, 10**9),
    "min_contexts": (0, 10**9),
    "n": (1, 1000),
    "n_r": (1, 100),
    "frames": (0, 5000),
}
LIST_LIMITS = {"seeds": 2000, "known": 2000, "npi_list": 20_000, "confirmed": 5000, "teacher": 5000}
MAX_JUDGED = 5000
PRIVATE = ("confirmed", "teacher", "judged")
"""The settings that may hold a study's own words."""
TAUGHT_DEPTH = 1500
MAX_TERM_CHARACTERS = 100


def _terms(name: str, given: object) -> tuple[str, ...]:
    terms = re.split("[,，、،]", given) if isinstance(given, str) else given
    if not isinstance(terms, list | tuple) or not all(isinstance(term, str) for term in terms):
        raise InputError(f"{name} must be a list of words or phrases.")
    if len(terms) > LIST_LIMITS[name]:
        raise InputError(f"{name} has {len(terms):,} entries; the limit is {LIST_LIMITS[name]:,}.")
    for term in terms:
        if len(term) > MAX_TERM_CHARACTERS:
            raise InputError(f"{name}: {term[:30]!r}… has over {MAX_TERM_CHARACTERS} characters.")
    return tuple(dict.fromkeys(" ".join(term.split()) for term in terms if term.strip()))


def _labels(given: Any) -> tuple[tuple[str, bool | None], ...]:
    try:
        labels = dict(given)
        valid = all(isinstance(w, str) and isinstance(label, bool | None) for w, label in labels.items())
    except (TypeError, ValueError):
        valid = False
    if not valid:
        raise InputError("judged must give each word true (DE), false (not DE) or nothing (undecided).")
    if len(labels) > MAX_JUDGED:
        raise InputError(f"judged has {len(labels):,} entries; the limit is {MAX_JUDGED:,}.")
    return tuple(sorted(labels.items()))


@dataclass(frozen=True)
class Settings:
    """Each list holds words or phrases, and may be given as one string with commas."""

    method: str = DEFAULT_METHOD
    seeds: tuple[str, ...] = ()
    """None given means those of the method's seeds for the language that occur."""
    known: tuple[str, ...] | None = None
    """None means the profile's; an empty list means no known operators."""
    iterations: int = 9
    """Rounds of co-learning after iteration 0."""
    top: int = 1000
    """How many candidates each ranking keeps."""
    min_frequency: int | None = None
    min_contexts: int | None = None
    n: int = 10
    """How many top operators the first pseudo-NPI step uses. It grows by one an iteration."""
    n_r: int = 1
    """How many pseudo-NPIs an iteration learns."""
    npi_list: tuple[str, ...] = ()
    """If given, only these can be learned as pseudo-NPIs."""
    confirmed: tuple[str, ...] = ()
    """Operators that join the top n in every pseudo-NPI step."""
    skip_absent_seeds: bool = False
    """For a long list of seeds: leave out those that never occur, instead of stopping."""
    frames: int | None = None
    """How many of each ranking's top candidates get a citation form and a frame."""
    teacher: tuple[str, ...] = ()
    """Operators of any language for `transfer` to learn from. None given means the shipped English ones."""
    judged: Mapping[str, bool | None] | tuple[tuple[str, bool | None], ...] = ()
    """Whether each word is DE, kept as pairs. The labels teach the ranking, which leaves out these words
    and their families. None teaches nothing."""

    def __post_init__(self) -> None:
        if not isinstance(self.method, str) or self.method not in METHODS:
            raise InputError(f"The method must be one of: {', '.join(METHODS)}.")
        if not isinstance(self.skip_absent_seeds, bool):
            raise InputError("skip_absent_seeds must be true or false.")
        for name, (low, high) in NUMBER_LIMITS.items():
            value = getattr(self, name)
            if value is None and name in BY_METHOD:
                continue
            if type(value) is not int or not low <= value <= high:
                raise InputError(f"{name} must be a whole number from {low} to {high:,}.")
        for name in LIST_LIMITS:
            if name != "known" or self.known is not None:
                object.__setattr__(self, name, _terms(name, getattr(self, name)))
        object.__setattr__(self, "judged", _labels(self.judged))
        if self.teacher and not METHODS[self.method].has_teacher:
            raise InputError(f"The method {self.method} has no teacher. Choose transfer, or give none.")

    @property
    def depth(self) -> int:
        """How far down a ranking anything looks. Framing merges candidates, and others then move up."""
        taught = TAUGHT_DEPTH if self.judged else 0
        return max(self.top + (self.frames or 0), self.n + self.iterations, self.n_r, taught)

    @property
    def needs_encoder(self) -> bool:
        return METHODS[self.method].has_teacher or bool(self.judged)

    def as_dict(self) -> dict[str, Any]:
        plain = {name: list(v) if isinstance(v, tuple) else v for name, v in asdict(self).items()}
        return plain | {"judged": dict(self.judged)}

    def parted(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """`as_dict` with a count for each of PRIVATE, and then those. `from_dict(public | private)` joins."""
        whole = self.as_dict()
        return whole | {name: len(whole[name]) for name in PRIVATE}, {name: whole[name] for name in PRIVATE}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Settings":
        if unknown := set(data) - {field.name for field in fields(cls)}:
            raise InputError(f"There is no setting called {min(unknown)[:40]!r}.")
        return cls(**data)

    def seeds_for(self, profile: Profile) -> tuple[str, ...]:
        """The seeds given, or else the method's own for the language, normalised."""
        seeds = self.seeds or METHODS[self.method].default_seeds(profile)
        return tuple(dict.fromkeys(map(profile.normalise, seeds)))

    def wanted_seeds(self, profile: Profile) -> tuple[str, ...]:
        """The seeds to look for. Call it to refuse a run before any indexing."""
        if not (seeds := self.seeds_for(profile)):
            raise InputError(
                f"No seeds are shipped for {profile.name!r}; give its words for 'any' or 'ever'."
            )
        return seeds

    def absent_known(self, index: Index) -> list[str]:
        """The known operators that may be misspelt: neither the corpus nor the profile has them."""
        normalise = index.profile.normalise
        usual = set(map(normalise, index.profile.known))
        return [
            term for term in self.known or () if normalise(term) not in usual and not index.frequency(term)
        ]

    def resolve(self, index: Index) -> "Settings":
        """These settings as a run on `index` uses them: seeds checked and every default filled in."""
        profile = index.profile
        seeds = self.wanted_seeds(profile)
        absent = [seed for seed in seeds if not index.frequency(seed)]
        if len(absent) == len(seeds) or (absent and self.seeds and not self.skip_absent_seeds):
            names = ", ".join(map(repr, absent[:10])) + ", …" * (len(absent) > 10)
            subject = f"seed {names} never occurs" if len(absent) == 1 else f"seeds {names} never occur"
            raise InputError(f"The {subject} in the corpus.")
        defaults: dict[str, Any] = METHODS[self.method].defaults
        return replace(
            self,
            seeds=tuple(seed for seed in seeds if seed not in absent),
            known=tuple(map(profile.normalise, profile.known if self.known is None else self.known)),
            **{name: defaults[name] for name in BY_METHOD if getattr(self, name) is None},
        )
