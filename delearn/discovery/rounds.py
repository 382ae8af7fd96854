"""Rankings that learn from the labels so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from delearn.corpus import Index, terms
from delearn.corpus.arrays import Array
from delearn.discovery.meaning import above_the_rest, directions, kernel, predicted, text_of
from delearn.discovery.method import Method
from delearn.discovery.methods import METHODS
from delearn.discovery.relatives import family_of, one_of_each_family
from delearn.discovery.results import Candidate, rounded
from delearn.discovery.settings import TAUGHT_DEPTH, Settings
from delearn.discovery.transfer import Transfer
from delearn.encoder import open_encoder, vectors_of

RIDGE = 0.7
RANKING_WEIGHT = 0.4
USAGE_WEIGHT = 0.7
DESCRIBED_AT_ONCE = 1000
FIELDS_KEPT = 2


class Field:
    """All the words that labels may lift: a method's ranking, and then the common words that it lacks."""

    def __init__(self, method: Method, ranking: Sequence[Candidate], clues: Sequence[str]) -> None:
        self.index = index = method.index
        self.encoder = open_encoder()
        transfer = _as_transfer(method)
        ranked = {*clues, *(form for candidate in ranking for form in candidate.forms)}
        others = [
            replace(each, score=0)
            for each in transfer.shortlist.sound.values()
            if ranked.isdisjoint(each.forms)
        ]
        self.candidates = one_of_each_family([*ranking, *others], transfer.shortlist.family_of)
        self.families = [transfer.shortlist.family_of(each.word) for each in self.candidates]
        self.places = {form: place for place, each in enumerate(self.candidates) for form in each.forms}
        scores = np.array([each.score for each in self.candidates])
        self.expected = RANKING_WEIGHT * above_the_rest(scores, len(ranking) // 2)
        """What the ranking alone says of each word's chance."""
        vectors = vectors_of(index, [text_of(each.forms) for each in self.candidates], self.encoder)
        self.centre = vectors.sum(axis=0) / max(len(vectors), 1)
        self.meanings = directions(vectors, self.centre)
        self.uses = _uses(transfer, self.candidates)

    def taught(
        self, judged: Mapping[str, bool | None], pending: Collection[str], count: int
    ) -> list[Candidate]:
        """The best words that are of no family that was judged or is pending."""
        asked = {word: terms.spelled(self.index, word) for word in chain(judged, pending)}
        labels = {asked[word]: label for word, label in judged.items() if label is not None and asked[word]}
        chances = self.expected + self._corrections(dict(sorted(labels.items())))
        scores = np.array(rounded(np.exp(chances)))
        taken = {
            self.families[self.places[word]] if word in self.places else family_of(word, self.index.profile)
            for word in filter(None, asked.values())
        }
        free = (at for at in np.argsort(-scores, kind="stable").tolist() if self.families[at] not in taken)
        return [replace(self.candidates[at], score=float(scores[at])) for at in islice(free, count)]

    def _corrections(self, labels: Mapping[str, bool]) -> Array:
        """Where the ranking was wrong about a word, it is taken to be wrong about those that are like it,
        in meaning or in use. Of a word outside the field, only the meaning counts."""
        places = np.array([self.places.get(word, -1) for word in labels], np.int64)
        inside = places >= 0
        texts = [
            text_of(self.candidates[at].forms if at >= 0 else [word])
            for word, at in zip(labels, places.tolist(), strict=True)
        ]
        examples = directions(vectors_of(self.index, texts, self.encoder), self.centre)
        to_examples, among = kernel(self.meanings, examples), kernel(examples, examples)
        in_use = USAGE_WEIGHT * (self.uses @ self.uses[places[inside]].T)
        to_examples[:, inside] += in_use
        among[np.ix_(inside, inside)] += in_use[places[inside]]
        errors = np.array(list(labels.values()), float)
        errors[inside] -= self.expected[places[inside]]
        return predicted(to_examples, among, errors, RIDGE)


def _as_transfer(method: Method) -> Transfer:
    if isinstance(method, Transfer):
        return method
    return Transfer(method.index, replace(method.settings, min_contexts=0))


def _uses(transfer: Transfer, candidates: Sequence[Candidate]) -> Array:
    known = {candidate.word: unit for unit, candidate in transfer.shortlist.considered.items()}
    units = np.array(
        [known.get(each.word) or transfer.units.named(each.word) for each in candidates], np.int64
    )
    batches = np.array_split(units, len(units) // DESCRIBED_AT_ONCE + 1)
    return np.vstack([transfer.likeness.describe(batch).astype(np.float32) for batch in batches])


_fields: dict[object, Field] = {}


def next_round(
    index: Index, settings: Settings, judged: Mapping[str, bool], pending: Collection[str], count: int
) -> list[Candidate]:
    """The best `count` words, given whether each judged word is DE. They are ranked from the seeds, unframed.

    Left out are the judged, those of `settings`, the `pending` (asked, but undecided) and their families.
    The first call ranks the corpus; later ones in the same process only fit the labels.
    """
    base = replace(settings.resolve(index), judged=(), confirmed=(), top=TAUGHT_DEPTH, frames=0)
    key = index.folder, repr(index.reading), index.word_count, base, open_encoder()
    if not (field := _fields.get(key)):
        method = METHODS[base.method](index, base)
        field = _fields[key] = Field(method, method.rank(base.seeds), base.seeds)
        for oldest in list(_fields)[:-FIELDS_KEPT]:
            _fields.pop(oldest, None)
    return field.taught({**dict(settings.judged), **judged}, pending, count)
