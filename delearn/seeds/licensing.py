"""Whether a word keeps the company of negation and questions, as a negative polarity item does."""

from collections.abc import Iterable

import numpy as np

from delearn.corpus import Index
from delearn.discovery import Settings
from delearn.discovery.contexts import Occurrences, locate

SAMPLE = 50_000
MIN_LIFT = 1.5
MIN_EXPECTED = 5
"""A word is not judged where chance alone would put it in fewer negated clauses, or questions, than this."""
SELDOM_LICENSED = "Seeds that negation seldom licenses, and that may bring up words that are no operators"


class Licensing:
    def __init__(self, index: Index, negations: Iterable[str]) -> None:
        self.index = index
        self.negations = locate(index, negations)
        anywhere = np.random.default_rng(0).integers(len(index.tokens), size=SAMPLE)
        words = np.sort(anywhere[index.tokens[anywhere] > 0])
        self.usual = self._licensed(Occurrences(words, words + 1)).mean(axis=1)

    def _licensed(self, found: Occurrences) -> np.ndarray:
        """Two rows: whether each occurrence is in a negated clause, and whether it is in a question.

        Those right after a negation are left out: German "nicht mehr" says nothing of the rest of "mehr".
        """
        found = found[~np.isin(found.starts, self.negations.ends)]
        starts, ends = self.index.clauses_at(found.starts)
        bounds = np.searchsorted(self.negations.starts, [starts, found.starts, found.ends, ends])
        before, _, after = np.diff(bounds, axis=0)
        return np.array([before + after > 0, self.index.questions[self.index.sentences_at(found.starts)]])

    def lift(self, term: str) -> float | None:
        """How many times likelier than other words it is to be negated or asked. None if that is unknown."""
        licensed = self._licensed(locate(self.index, [term]))
        expected = self.usual * licensed.shape[1]
        is_telling = expected >= MIN_EXPECTED
        return (
            float((licensed.sum(axis=1)[is_telling] / expected[is_telling]).max()) if is_telling[0] else None
        )


def seldom_licensed(index: Index, settings: Settings) -> list[str]:
    """Those of the given seeds that are hardly commoner under the known operators than any word is.

    The profile's own are passed over: some are free-choice items, which negation shuns and operators do not.
    """
    profile = index.profile
    given = [seed for seed in settings.seeds_for(profile) if seed not in profile.seeds]
    if not given:
        return []
    licensing = Licensing(index, profile.known if settings.known is None else settings.known)
    return [seed for seed in given if (lift := licensing.lift(seed)) is not None and lift < MIN_LIFT]
