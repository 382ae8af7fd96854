"""All that a study's figures are computed from. The dashboard and the archive hold the same thing."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, NamedTuple

from delearn.errors import InputError
from delearn.evaluation import agreement_exhibits, ranking_exhibits
from delearn.evaluation.agreement import Agreement, measure_agreement
from delearn.evaluation.comparison import Comparison, compare_rankings
from delearn.evaluation.exhibit import Exhibit
from delearn.evaluation.precision import Precision, base_rate, precision_at
from delearn.evaluation.ratings import Ratings, annotator_labels, majority_labels, resolved_labels
from delearn.evaluation.rounds import has_run_dry, rounds_exhibit

ARCHIVED = "study.json"
RESOLVED, MAJORITY = "resolved", "majority"
LISTED, LEMMA = "listed", "lemma"


class Ranking(NamedTuple):
    """A system's top k. An imported ranking has no iteration.

    `substitutes` are the deeper words that move up when a lemma takes one place, or None if none were kept.
    """

    id: int
    system: str
    iteration: int | None
    words: list[str]
    substitutes: list[str] | None = None

    @property
    def name(self) -> str:
        return self.system if self.iteration is None else f"{self.system}, iteration {self.iteration}"


class Word(NamedTuple):
    word: str
    lemma: str
    is_distractor: bool
    conference_label: str | None


# An annotator's independent label for a word, their label for its hidden repeat, and the word's label as it
# stood when they answered the repeat. There are tens of thousands, and plain tuples spare the garbage
# collector.
VOTE_FIELDS = ("word", "annotator", "label", "repeat_label", "seconds", "label_before_repeat")
Vote = tuple[str, str, str | None, str | None, float | None, str | None]


@dataclass(frozen=True)
class View:
    """What to show. Rankings go by id and annotators by pseudonym; None picks the usual one."""

    labels: str = RESOLVED
    """RESOLVED, MAJORITY or an annotator."""
    words: str = LISTED
    ranking: int | str | None = None
    against: int | str | None = None
    first: str | None = None
    second: str | None = None


@dataclass(frozen=True)
class Findings:
    top_k: int
    annotators: list[str]
    rankings: list[Ranking]
    words: list[Word]
    votes: list[Vote]
    view: View = View()
    rounds: Sequence[Sequence[str]] = ()
    """The words that each round added to the pool."""

    @classmethod
    def read(cls, archive: str | Path | IO[bytes]) -> "Findings":
        """From the archive that a study's Report tab gives."""
        with zipfile.ZipFile(archive) as files:
            saved = json.loads(files.read(ARCHIVED))
        for vote in saved["votes"]:  # Archives of 0.1.0 have only the label as it last stood.
            vote.setdefault("label_before_repeat", vote["repeat_label"] and vote["label"])
        return cls(
            saved["top_k"],
            saved["annotators"],
            [Ranking(**each) for each in saved["rankings"]],
            [Word(**each) for each in saved["words"]],
            list(map(itemgetter(*VOTE_FIELDS), saved["votes"])),
            rounds=saved.get("rounds", ()),
        )

    def as_dict(self) -> dict[str, Any]:
        return {
            "top_k": self.top_k,
            "annotators": self.annotators,
            "rankings": [each._asdict() for each in self.rankings],
            "words": [each._asdict() for each in self.words],
            "votes": [dict(zip(VOTE_FIELDS, vote, strict=True)) for vote in self.votes],
            "rounds": self.rounds,
        }

    def seen(self, **choices: Any) -> "Findings":
        """The same study with some of `View`'s fields changed."""
        other = replace(self, view=replace(self.view, **choices))
        vars(other)["ratings"] = self.ratings  # Slow to build, and the same in every view.
        return other

    def exhibit(self, name: str) -> Exhibit:
        if name not in EXHIBITS:
            raise InputError(f"There is no table called “{name[:40]}”. Choose from: {', '.join(EXHIBITS)}.")
        exhibit = EXHIBITS[name](self)
        if name in OF_AGREEMENT or self.view.labels == RESOLVED:
            return exhibit
        return replace(exhibit, title=f"{exhibit.title} ({self.view.labels} labels)")

    @cached_property
    def ratings(self) -> Ratings:
        return Ratings.from_rows((word, who, label) for word, who, label, _, _, _ in self.votes if label)

    @cached_property
    def agreement(self) -> Agreement:
        return measure_agreement(self.ratings)

    @cached_property
    def labels(self) -> dict[str, str]:
        if self.view.labels == RESOLVED:
            return resolved_labels(self.ratings, {word: label for word, _, _, label in self.words if label})
        if self.view.labels == MAJORITY:
            return majority_labels(self.ratings)
        return annotator_labels(self.ratings, self._annotator(self.view.labels))

    @cached_property
    def lemmas(self) -> dict[str, str] | None:
        if self.view.words not in (LISTED, LEMMA):
            raise InputError(f"“words” must be {LISTED} or {LEMMA}.")
        return {each.word: each.lemma for each in self.words} if self.view.words == LEMMA else None

    @cached_property
    def distractors(self) -> list[str]:
        return [each.word for each in self.words if each.is_distractor]

    @cached_property
    def unranked(self) -> set[str]:
        """The words that only a round brought in."""
        return set(chain(*self.rounds)).difference(*(each.words for each in self.rankings))

    @property
    def has_run_dry(self) -> bool:
        return has_run_dry(self.rounds, self.distractors, self.labels)

    @property
    def base_rate(self) -> Precision | None:
        return base_rate(self.distractors, self.labels)

    @cached_property
    def systems(self) -> list[Ranking]:
        """Each run's last pooled iteration, and each imported ranking."""
        return list({ranking.system: ranking for ranking in self.rankings}.values())

    @property
    def ranking(self) -> Ranking:
        return self._ranking(self.view.ranking, self.systems)

    @property
    def best(self) -> Ranking:
        """The ranking with the most confirmed operators. A run's last iteration wins a tie."""
        return max([*self.systems, *self.rankings], key=lambda each: self.precision(each).de)

    @property
    def against(self) -> Ranking:
        """By default another system, or else the same run's first iteration."""
        chosen = self.ranking
        others = [each for each in self.systems if each.system != chosen.system]
        return self._ranking(self.view.against, [*others, *(r for r in self.rankings if r != chosen), chosen])

    @property
    def pair(self) -> tuple[str, str]:
        """By default the first two annotators with a word in common."""
        if self.view.first and self.view.second:
            return self._annotator(self.view.first), self._annotator(self.view.second)
        if not self.agreement.pairs:
            raise InputError("Name two annotators, as “first” and “second”.")
        return self.agreement.pairs[0].first, self.agreement.pairs[0].second

    def listed(self, ranking: Ranking) -> list[str]:
        """Its words, then those that take the places which one form a lemma frees."""
        if not self.lemmas or len(ranking.words) < self.top_k:
            return ranking.words
        if ranking.substitutes is None:  # Unknown words are unjudged, rather than not DE.
            return [*ranking.words, *(f"{ranking.id}\n{place}" for place in range(self.top_k))]
        return [*ranking.words, *ranking.substitutes]

    def precision(self, ranking: Ranking) -> Precision:
        return precision_at(self.listed(ranking), self.labels, self.top_k, lemmas=self.lemmas)

    def comparison(self) -> Comparison:
        """As deep as both rankings go: an empty place is no mistake."""
        k = min(self.precision(each).of_listed.k for each in (self.ranking, self.against))
        first, second = self.listed(self.ranking), self.listed(self.against)
        return compare_rankings(first, second, self.labels, k, lemmas=self.lemmas)

    def _ranking(self, asked: int | str | None, usual: list[Ranking]) -> Ranking:
        found = usual if asked is None else [each for each in self.rankings if str(each.id) == str(asked)]
        if not found:
            raise InputError("The study has no such ranking.")
        return found[0]

    def _annotator(self, asked: str) -> str:
        if asked not in self.annotators:
            raise InputError(f"The study has no annotator “{asked[:40]}”.")
        return asked


def _precision(study: Findings) -> Exhibit:
    return ranking_exhibits.precision_exhibit(
        {each.name: study.listed(each) for each in study.systems},
        study.labels,
        ranking_exhibits.cutoffs(study.top_k),
        distractors=study.distractors,
        lemmas=study.lemmas,
    )


def _iterations(study: Findings) -> Exhibit:
    system, ks = study.ranking.system, ranking_exhibits.cutoffs(study.top_k)
    iterations = {each.iteration or 0: study.listed(each) for each in study.rankings if each.system == system}
    return _of(system, ranking_exhibits.iterations_exhibit(iterations, study.labels, ks, lemmas=study.lemmas))


def _top_k(study: Findings) -> Exhibit:
    words, ks = study.listed(study.ranking), ranking_exhibits.cutoffs(study.top_k)
    exhibit = ranking_exhibits.labels_exhibit(words, study.labels, ks, lemmas=study.lemmas)
    return _of(study.ranking.name, exhibit)


def _recall(study: Findings) -> Exhibit:
    rankings = {each.name: each.words for each in study.rankings}
    left_out = [*study.distractors, *study.unranked]
    return ranking_exhibits.recall_exhibit(rankings, study.labels, study.top_k, distractors=left_out)


def _rounds(study: Findings) -> Exhibit:
    later = set(chain(*study.rounds, study.distractors))
    first = [each.word for each in study.words if each.word not in later]
    return rounds_exhibit(first, study.rounds, study.distractors, study.labels)


def _comparison(study: Findings) -> Exhibit:
    first, second = study.ranking, study.against
    return ranking_exhibits.comparison_exhibit(
        {each.name: study.listed(each) for each in (first, second)},
        first.name,
        second.name,
        study.labels,
        ranking_exhibits.cutoffs(study.top_k),
        lemmas=study.lemmas,
    )


def _annotators(study: Findings) -> Exhibit:
    repeats = [(who, before, again) for _, who, _, again, _, before in study.votes if before and again]
    seconds = defaultdict(list)
    for _, who, _, _, taken, _ in study.votes:
        if taken is not None:
            seconds[who].append(taken)
    return agreement_exhibits.annotators_exhibit(study.ratings, repeats=repeats, seconds=seconds)


def _of(name: str, exhibit: Exhibit) -> Exhibit:
    return replace(exhibit, title=f"{exhibit.title}: {name}")


OF_AGREEMENT: dict[str, Callable[[Findings], Exhibit]] = {
    "agreement": lambda study: agreement_exhibits.agreement_exhibit(study.agreement),
    "by_label": lambda study: agreement_exhibits.by_label_exhibit(study.agreement),
    "pairs": lambda study: agreement_exhibits.pairs_exhibit(study.agreement),
    "confusion": lambda study: agreement_exhibits.confusion_exhibit(study.ratings, *study.pair),
    "annotators": _annotators,
}
EXHIBITS: dict[str, Callable[[Findings], Exhibit]] = {
    "precision": _precision,
    "iterations": _iterations,
    "top_k": _top_k,
    "recall": _recall,
    "comparison": _comparison,
    "rounds": _rounds,
    **OF_AGREEMENT,
}
