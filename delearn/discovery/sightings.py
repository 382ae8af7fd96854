"""A clue's occurrences, each with a weight and with the words that may have licensed it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from delearn.corpus.arrays import Array, offsets, totals_by
from delearn.discovery.contexts import Statements, locate
from delearn.discovery.usage import Usage

SENSE_PRIOR = 3


@dataclass(frozen=True)
class Sightings:
    # For each occurrence, usable or not: whether a known operator is linked to it.
    licensed: Array
    # For each usable occurrence.
    weights: Array
    lots: Array
    # For each link of those.
    owners: Array
    lemmas: Array
    nearness: Array
    clauses: Array

    @classmethod
    def join(cls, parts: Sequence["Sightings"]) -> "Sightings":
        firsts = offsets(np.array([len(part.weights) for part in parts]))[:-1]
        moved = [replace(part, owners=part.owners + n) for part, n in zip(parts, firsts, strict=True)]
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in moved), strict=True)))

    @property
    def licensed_share(self) -> float:
        return np.count_nonzero(self.licensed) / max(len(self.licensed), 1)

    def scaled(self, factor: float | Array) -> "Sightings":
        return replace(self, weights=self.weights * factor)


def sight(clue: str, statements: Statements, usage: Usage) -> Sightings:
    index, lemmas = usage.index, usage.lemmas
    found = locate(index, [clue])
    sentences = index.sentences_at(found.starts)
    stated = ~(index.repeats[sentences] | index.questions[sentences])
    found, sentences = found[stated], sentences[stated]
    links = usage.scope.links(found)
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
    repeats = totals_by(following << 32 | lemmas.of[index.tokens[found.starts - 1]])
    return Sightings(
        licensed=licensed,
        weights=(np.minimum(sense, 1) / np.sqrt(repeats))[usable],
        lots=index.lots[sentences[usable]],
        owners=(np.cumsum(usable) - 1)[links.owners[wanted]],
        lemmas=lemmas.of[index.tokens[links.positions[wanted]]],
        nearness=links.weights[wanted],
        clauses=index.clauses_at(found.starts)[1][links.owners[wanted]],
    )
