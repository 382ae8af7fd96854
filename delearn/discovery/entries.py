"""From a ranking of words to a ranking of operators, each with its citation form and frame."""

from bisect import insort_left
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array, distinct
from delearn.corpus.terms import occurrences
from delearn.discovery.contexts import Statements
from delearn.discovery.methods import METHODS
from delearn.discovery.results import Candidate, Iteration
from delearn.discovery.settings import Settings
from delearn.operators import Operator
from delearn.operators.families import family_keys
from delearn.operators.frames import Framer, Framing

TEXTS_TRIED = 3
MIN_SENTENCES = 2
MIN_SHARE = 0.25
"""Of a word's sentences with a clue, how many an operator needs to be an entry."""


def with_frames(
    index: Index, settings: Settings, iteration: Iteration, count: int, framer: Framer | None = None
) -> Iteration:
    """The iteration with its top `count` candidates framed. Give a `framer` to know which parser was used."""
    if not count:
        return iteration
    framer, settings = framer or Framer(index), settings.resolve(index)
    if METHODS[settings.method].ranks_operators:
        ranking = _Entries(framer, settings, iteration.clues).of(iteration.ranking, count)[: settings.top]
    else:
        top = iteration.ranking[:count]
        frames = framer.frames([candidate.word for candidate in top])
        ranking = [
            replace(one, operator=first.operator) for one, (first, *_) in zip(top, frames, strict=True)
        ]
        ranking += iteration.ranking[count:]
    return replace(iteration, ranking=tuple(ranking))


class _Entries:
    def __init__(self, framer: Framer, settings: Settings, clues: Sequence[str]) -> None:
        self.framer = framer
        self.index = index = framer.index
        found = Statements(index, settings.known or (), repeats=False).locate(clues)
        self.clue_sentences = distinct(index.sentences_at(found.starts))

    def of(self, ranking: Sequence[Candidate], count: int) -> list[Candidate]:
        entries: list[Candidate] = []
        places: dict[tuple[str, ...], int] = {}
        waiting = deque(ranking)
        while waiting:
            candidate = waiting.popleft()
            if not candidate.operator and len(entries) < count:
                for entry in self._operators(candidate)[::-1]:
                    insort_left(waiting, entry, key=lambda other: -other.score)
                continue
            keys = self._keys(candidate.operator) if candidate.operator else []
            place = min((places[key] for key in keys if key in places), default=len(entries))
            places |= dict.fromkeys(keys, place)
            if place < len(entries):
                entries[place] = _merged(entries[place], candidate)
            else:
                entries.append(candidate)
        return entries

    def _keys(self, operator: Operator) -> list[tuple[str, ...]]:
        """A noun is another word than its verb, but a participle is not."""
        kind = {"adjective": "verb"}.get(operator.part_of_speech, operator.part_of_speech)
        keys = family_keys(replace(operator, word=str(operator)), self.index.profile)
        return [(str(operator),), *((key, kind, operator.reflexive, operator.marker) for key in keys)]

    def _operators(self, candidate: Candidate) -> list[Candidate]:
        """A candidate's operators that its sentences with a clue support, the best supported first."""
        [[first, *others]] = self.framer.frames([candidate.word])
        if not others:
            return [replace(candidate, operator=first.operator)]
        unclaimed = self._with_clue(self._places(candidate.forms))
        needed, found = max(MIN_SENTENCES, MIN_SHARE * len(unclaimed)), []
        for framing in others:
            places = self._places(framing.terms)
            claimed = np.intersect1d(self._with_clue(places), unclaimed)
            if len(claimed) >= needed and (named := self._named(framing)):
                word, operator = named
                forms = tuple(dict.fromkeys([word, *framing.terms]))
                contexts = min(len(claimed), candidate.contexts)
                found.append(Candidate(word, candidate.score, contexts, len(places), forms, operator))
                unclaimed = np.setdiff1d(unclaimed, claimed)
        if not found or len(unclaimed) >= needed:
            contexts = max(1, candidate.contexts - sum(entry.contexts for entry in found))
            frequency = max(contexts, candidate.frequency - sum(entry.frequency for entry in found))
            found.insert(
                0, replace(candidate, contexts=contexts, frequency=frequency, operator=first.operator)
            )
        found.sort(key=lambda entry: -entry.contexts)
        return found[:1] + [_rescored(entry, candidate) for entry in found[1:]]

    def _named(self, framing: Framing) -> tuple[str, Operator] | None:
        """A text that the framer takes to this operator, so that a card needs nothing but the text."""
        for term in framing.terms[:TEXTS_TRIED]:
            [[first, *_]] = self.framer.frames([term])
            if str(first.operator) == str(framing.operator):
                return term, first.operator
        return None

    def _places(self, terms: Sequence[str]) -> Array:
        return distinct(np.concatenate([occurrences(self.index, term)[:, 0] for term in terms]))

    def _with_clue(self, places: Array) -> Array:
        return np.intersect1d(self.index.sentences_at(places), self.clue_sentences)


def _rescored(part: Candidate, whole: Candidate) -> Candidate:
    """A score is a rate of contexts, so an operator that has a lower rate than its word ranks lower."""
    rate = part.contexts / part.frequency / (whole.contexts / whole.frequency)
    return replace(part, score=min(whole.score, float(f"{whole.score * rate:.6g}")))


def _merged(better: Candidate, other: Candidate) -> Candidate:
    if set(other.forms) & set(better.forms):
        return better  # its occurrences are counted already
    return replace(
        better,
        contexts=better.contexts + other.contexts,
        frequency=better.frequency + other.frequency,
        forms=better.forms + other.forms,
    )
