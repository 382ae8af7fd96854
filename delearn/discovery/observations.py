"""A clue's occurrences, each with a weight and with the words that may have licensed it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from delearn.corpus.arrays import Array, offsets, packed, totals_by
from delearn.corpus.lemmas import Lemmas
from delearn.discovery.contexts import Statements, locate
from delearn.discovery.scope import Scope
from delearn.discovery.units import Units

SENSE_PRIOR = 3


@dataclass(frozen=True)
class Observations:
    # For each occurrence, usable or not: whether a known operator is linked to it.
    licensed: Array
    # For each usable occurrence.
    weights: Array
    hashes: Array
    # For each link of those.
    owners: Array
    positions: Array
    nearness: Array
    units: Array

    @classmethod
    def join(cls, parts: Sequence["Observations"]) -> "Observations":
        firsts = offsets(np.array([len(part.weights) for part in parts]))[:-1]
        moved = [replace(part, owners=part.owners + n) for part, n in zip(parts, firsts, strict=True)]
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in moved), strict=True)))

    @property
    def licensed_share(self) -> float:
        return np.count_nonzero(self.licensed) / max(len(self.licensed), 1)

    def counted_as(self, units: Units) -> "Observations":
        """The link of a phrase's head becomes the phrase's, and those of its other words are dropped."""
        found = units.at(self.positions)
        links = {name: getattr(self, name)[found > 0] for name in ("owners", "positions", "nearness")}
        return replace(self, **links, units=found[found > 0])

    def scaled(self, factor: float | Array) -> "Observations":
        return replace(self, weights=self.weights * factor)


def observe(clue: str, statements: Statements, scope: Scope, lemmas: Lemmas) -> Observations:
    index = statements.index
    found = locate(index, [clue])
    sentences = index.sentences_at(found.starts)
    stated = ~(index.repeats[sentences] | index.questions[sentences])
    found, sentences = found[stated], sentences[stated]
    links = scope.links(found)
    usable = statements.usable[sentences]
    wanted = usable[links.owners]

    known, places = np.append(statements.known.starts, len(index.tokens)), links.positions[~wanted]
    is_known = known[np.searchsorted(known, places)] == places
    licensed = np.bincount(links.owners[~wanted], is_known, len(found)) > 0
    share = (licensed.sum() + 0.5) / (len(found) + 1)
    # A use that known operators seldom license is another sense: "vreo zece" is "about ten".
    following = lemmas.of[index.tokens[found.ends]].astype(np.int64)
    sense = (totals_by(following, licensed) / share + SENSE_PRIOR) / (totals_by(following) + SENSE_PRIOR)
    # A set phrase, such as "denied any wrongdoing", is less evidence than as many different ones.
    repeats = totals_by(packed(following, lemmas.of[index.tokens[found.starts - 1]]))
    return Observations(
        licensed=licensed,
        weights=(np.minimum(sense, 1) / np.sqrt(repeats))[usable],
        hashes=index.sentence_hashes[sentences[usable]],
        owners=(np.cumsum(usable) - 1)[links.owners[wanted]],
        positions=links.positions[wanted],
        nearness=links.weights[wanted],
        units=lemmas.of[index.tokens[links.positions[wanted]]],
    )
