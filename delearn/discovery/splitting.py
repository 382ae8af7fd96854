"""Which of the operators that share a candidate's head its clues speak for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from delearn.corpus.arrays import Array, distinct
from delearn.corpus.terms import occurrences
from delearn.discovery.contexts import Statements
from delearn.discovery.results import Candidate
from delearn.discovery.settings import Settings
from delearn.operators.frames import Framer, Framing
from delearn.syntax import grammar_of

MIN_SENTENCES = 2
MIN_SHARE = 0.25
"""Of a word's sentences with a clue, how many an operator needs to be an entry."""
TEXTS_TRIED = 3


class Splitter:
    def __init__(self, framer: Framer, settings: Settings, clues: Sequence[str]) -> None:
        self.framer = framer
        self.index = index = framer.index
        found = Statements(index, settings.known or (), repeats=False).locate(clues)
        self.clue_sentences = distinct(index.sentences_at(found.starts))

    def operators(self, candidate: Candidate) -> list[Candidate]:
        """One framed candidate for each, the best supported first. That one keeps the score."""
        [[first, *others]] = self.framer.frames([candidate.word])
        if not candidate.contexts:
            return [replace(candidate, operator=first.operator)]
        places = self._places(candidate.forms)
        places = places[np.isin(self.index.sentences_at(places), self.clue_sentences)]
        if first.operator.part_of_speech in ("verb", "adjective") and not (first.operator.marker or others):
            others = self._with_marker(places)
        unclaimed = distinct(self.index.sentences_at(places))
        needed, parts = max(MIN_SENTENCES, MIN_SHARE * len(unclaimed)), []
        for framing in others:
            places = self._places(framing.terms)
            claimed = np.intersect1d(self.index.sentences_at(places), unclaimed)
            if len(claimed) >= needed and (part := self._renamed(candidate, framing)):
                parts.append(replace(part, contexts=min(len(claimed), part.contexts), frequency=len(places)))
                unclaimed = np.setdiff1d(unclaimed, claimed)
        if not parts or len(unclaimed) >= needed:
            parts.insert(0, _without(replace(candidate, operator=first.operator), parts))
        parts.sort(key=lambda part: -part.contexts)
        return parts[:1] + [_rescored(part, candidate) for part in parts[1:]]

    def _with_marker(self, places: Array) -> list[Framing]:
        """A frame that is rare in the corpus may be the usual one before a clue: "liber de orice"."""
        index, grammar = self.index, grammar_of(self.index.profile.code)
        words, following = (index.spell(index.tokens[places + step]) for step in (0, 1))
        markers = set(grammar.markers) - set(grammar.circumstantial)
        for marker, count in Counter(word for word in following if word in markers).most_common(1):
            if count > max(MIN_SENTENCES, MIN_SHARE * len(places)):
                heads = Counter(word for word, after in zip(words, following, strict=True) if after == marker)
                terms = [f"{head} {marker}" for head, _ in heads.most_common()]
                [[framing, *_]] = self.framer.frames(terms[:1])
                if "complement" in framing.operator.reaches:
                    return [replace(framing, terms=terms)]
        return []

    def _renamed(self, candidate: Candidate, framing: Framing) -> Candidate | None:
        """With a text that the framer takes to this operator, so that a card needs nothing but the text."""
        for term in framing.terms[:TEXTS_TRIED]:
            [[first, *_]] = self.framer.frames([term])
            if str(first.operator) == str(framing.operator):
                forms = tuple(dict.fromkeys([term, *framing.terms]))
                return replace(candidate, word=term, forms=forms, operator=first.operator)
        return None

    def _places(self, terms: Sequence[str]) -> Array:
        return distinct(np.concatenate([occurrences(self.index, term)[:, 0] for term in terms]))


def _without(whole: Candidate, parts: Sequence[Candidate]) -> Candidate:
    contexts = max(1, whole.contexts - sum(part.contexts for part in parts))
    frequency = max(contexts, whole.frequency - sum(part.frequency for part in parts))
    return replace(whole, contexts=contexts, frequency=frequency)


def _rescored(part: Candidate, whole: Candidate) -> Candidate:
    """A score is a rate of contexts, so an operator that has a lower rate than its word ranks lower."""
    rate = part.contexts / part.frequency / (whole.contexts / whole.frequency)
    return replace(part, score=min(whole.score, float(f"{whole.score * rate:.6g}")))
