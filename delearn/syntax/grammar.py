"""The facts of a language that frames need, from grammars.toml. They are no part of an index."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

TABLES = Path(__file__).with_name("grammars.toml")


@dataclass(frozen=True)
class Grammar:
    scheme: str = "ud"
    """The table in schemes.toml for its parser's labels."""
    unspaced: bool = False
    """Whether it is written without spaces. ICU then finds its words, as it does for the index."""
    citation: str = "{reflexive} {head} {particle} {marker}"
    joins: dict[str, str] = field(default_factory=dict)
    """Patterns in a citation form, and how they are written: "se abstenir" is "s'abstenir"."""
    reflexives: tuple[str, ...] = ()
    """Pronouns that are always reflexive. The first is the one to cite."""
    infinitives: tuple[str, ...] = ()
    """What people put before a verb that they cite: "a" in "a respinge"."""
    particles: tuple[str, ...] = ()
    particle_infixes: tuple[str, ...] = ()
    """What can part a verb from a particle that is written onto it: "zu" in "abzulehnen"."""
    markers: tuple[str, ...] = ()
    """The words that can bring in a complement. Where none are listed, the corpus suggests them."""
    contractions: dict[str, str] = field(default_factory=dict)
    """Words that hold a marker, and that marker: "vom" and "davon" hold "von"."""
    circumstantial: tuple[str, ...] = ()
    """Markers that any word may have, for a place, a time or a manner."""
    uncited: tuple[str, ...] = ()
    """Markers of clauses that dictionaries leave out of a citation form."""
    agents: tuple[str, ...] = ()
    """Markers that bring in nothing but the agent after a participle."""
    accusative: str = ""
    """A preposition that some direct objects take, and that is then no marker."""
    perfects: tuple[str, ...] = ()
    """The lemmas of the auxiliaries that make a participle active."""

    @property
    def joins_particles(self) -> bool:
        return "{particle}{head}" in self.citation

    def cite(self, head: str, particle: str = "", reflexive: str = "", marker: str = "") -> str:
        text = self.citation.format(head=head, particle=particle, reflexive=reflexive, marker=marker)
        text = " ".join(text.split())
        for pattern, written in self.joins.items():
            text = re.sub(pattern, written, text)
        return text


@cache
def grammar_of(code: str) -> Grammar:
    """A language that has no entry gets the defaults."""
    data = tomllib.loads(TABLES.read_text("utf-8")).get(code.partition("-")[0], {})
    lists = {name for name, value in vars(Grammar()).items() if value == ()}
    fields: dict[str, Any] = {name: tuple(v.split()) if name in lists else v for name, v in data.items()}
    return Grammar(**fields)
