"""What a method is: its traits, the two steps of the loop, and how it counts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from delearn.corpus import Index, Profile, terms
from delearn.corpus.arrays import Array
from delearn.discovery.contexts import Statements
from delearn.discovery.results import Candidate

if TYPE_CHECKING:
    from delearn.discovery.settings import Settings


class Method(ABC):
    """Making one must be cheap, since an explanation needs it too. Leave heavy work to `rank`."""

    name: ClassVar[str]
    summary: ClassVar[str]
    """What a list of choices says of it."""
    defaults: ClassVar[dict[str, int]]
    """Its own values for the settings in `settings.BY_METHOD`."""
    advice: ClassVar[str]
    """What to do when no word reaches the thresholds."""
    ranks_operators: ClassVar[bool]
    """Whether frames may merge and split its candidates. A published method ranks words as they stand."""
    counts_repeated_sentences: ClassVar[bool]
    stops_when_nothing_is_learned: ClassVar[bool]
    has_teacher: ClassVar[bool] = False
    """Whether it learns from a teacher's operators, and so needs the encoder."""

    def __init__(self, index: Index, settings: "Settings") -> None:
        """`settings` are resolved."""
        self.index = index
        self.settings = settings
        self.statements = Statements(index, settings.known or (), repeats=self.counts_repeated_sentences)

    @classmethod
    def default_seeds(cls, profile: Profile) -> tuple[str, ...]:
        return profile.seeds

    @abstractmethod
    def rank(self, clues: Sequence[str]) -> list[Candidate]:
        """The operator step: candidates, best first."""

    def by_corpus(self, ranking: list[Candidate], clues: Sequence[str]) -> list[Candidate]:
        """The ranking that the corpus alone gives, whose top operators the pseudo-NPI step learns from."""
        return ranking

    @abstractmethod
    def learn(self, operators: Sequence[str], clues: Sequence[str]) -> list[str]:
        """The pseudo-NPI step: up to n_r new clues."""

    @abstractmethod
    def reaches(self, places: Array, clue: str) -> Array:
        """For each of a candidate's `places` in usable sentences, whether it is counted with this clue."""

    @abstractmethod
    def entry(self, term: str) -> tuple[str, ...]:
        """The forms of the candidate that a term is counted under, or none if there is no such candidate."""

    def passes_over(self, forms: Sequence[str], clues: Sequence[str]) -> str | None:
        """The end of a sentence that says why an entry is not ranked, where its counts do not."""
        return None

    def places(self, form: str) -> Array:
        """A row for each occurrence that is counted as this form, with the positions of its words."""
        return terms.occurrences(self.index, form)
