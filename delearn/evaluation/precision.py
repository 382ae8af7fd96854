"""How good a ranking is. Unjudged and unresolved words are open: they are never counted as not DE."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from delearn.errors import InputError
from delearn.evaluation.intervals import Interval, wilson_interval
from delearn.evaluation.labels import DE, HARD, LABELS, NOT_DE, UNRESOLVED, WordLabels


@dataclass(frozen=True)
class Precision:
    """The labels of the words in `k` places. Places that a short ranking leaves empty still count in `k`."""

    k: int
    de: int
    not_de: int
    hard: int
    unresolved: int
    unjudged: int

    @property
    def open(self) -> int:
        return self.unresolved + self.unjudged

    @property
    def listed(self) -> int:
        return self.de + self.not_de + self.hard + self.open

    @property
    def is_short(self) -> bool:
        return self.listed < self.k

    @property
    def of_listed(self) -> "Precision":
        """At the ranking's own length, if it ends before k."""
        return replace(self, k=self.listed or self.k)

    @property
    def lower(self) -> float:
        """DE / k, which is the precision itself once no word is open."""
        return self.de / self.k

    @property
    def upper(self) -> float:
        """The precision if every open word turns out to be DE."""
        return (self.de + self.open) / self.k

    @property
    def interval(self) -> Interval:
        """A 95% interval that holds however the open words are settled."""
        return Interval(
            wilson_interval(self.de, self.k).low, wilson_interval(self.de + self.open, self.k).high
        )


def top(ranking: Iterable[str], k: int, lemmas: Mapping[str, str] | None = None) -> list[str]:
    """The first k different words; with `lemmas`, only each lemma's best-ranked form takes a place."""
    return _best_forms(ranking, k, lambda word: lemmas.get(word, word) if lemmas else word)


def substitutes(ranking: Sequence[str], k: int, lemma: Callable[[str], str]) -> list[str]:
    """The words from below the top k that move up into it when a lemma takes only one place."""
    listed = set(ranking[:k])
    return [word for word in _best_forms(ranking, k, lemma) if word not in listed]


def _best_forms(ranking: Iterable[str], k: int, lemma: Callable[[str], str]) -> list[str]:
    if k < 1:
        raise InputError(f"k must be at least 1, not {k}.")
    forms: dict[str, str] = {}
    for word in ranking:
        forms.setdefault(lemma(word), word)
        if len(forms) == k:
            break
    return list(forms.values())


def count_labels(words: Iterable[str], labels: WordLabels, k: int) -> Precision:
    counts = Counter(map(labels.get, words))
    for unknown in counts.keys() - {*LABELS, UNRESOLVED, None}:
        raise InputError(f"“{unknown}” is not a label. Use {', '.join(LABELS)}.")
    return Precision(k, counts[DE], counts[NOT_DE], counts[HARD], counts[UNRESOLVED], counts[None])


def precision_at(
    ranking: Iterable[str], labels: WordLabels, k: int, *, lemmas: Mapping[str, str] | None = None
) -> Precision:
    """Precision at k (Danescu-Niculescu-Mizil and Lee 2010): as listed, or one form a lemma."""
    return count_labels(top(ranking, k, lemmas), labels, k)


def base_rate(distractors: Iterable[str], labels: WordLabels) -> Precision | None:
    """The precision of the distractors, which is what a ranking has to beat. None if there are none."""
    words = set(distractors)
    return count_labels(words, labels, len(words)) if words else None


def recall_at(ranking: Iterable[str], labels: WordLabels, k: int) -> float | None:
    """The share of all the DE words in `labels` that the top k holds. None if there are none."""
    confirmed = _count_de(labels)
    return precision_at(ranking, labels, k).de / confirmed if confirmed else None


def average_precision(ranking: Iterable[str], labels: WordLabels) -> float | None:
    """The mean, over all the DE words in `labels`, of the precision at that word's rank (0 if it has none).

    Open words are taken out of the ranking first, as in Sakai (2007). None if no word is DE.
    """
    settled = [word for word in dict.fromkeys(ranking) if labels.get(word) in LABELS]
    ranks = [rank for rank, word in enumerate(settled, 1) if labels[word] == DE]
    confirmed = _count_de(labels)
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / confirmed if confirmed else None


def _count_de(labels: WordLabels) -> int:
    return list(labels.values()).count(DE)
