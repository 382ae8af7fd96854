"""The co-learning loop of Danescu-Niculescu-Mizil and Lee (2010), which every method runs in."""

from collections.abc import Iterator

from delearn.corpus import Index
from delearn.discovery.method import Method
from delearn.discovery.methods import METHODS
from delearn.discovery.results import Iteration
from delearn.discovery.settings import Settings
from delearn.errors import InputError


def _why_nothing(method: Method, settings: Settings) -> str:
    if not method.statements.locate(settings.seeds):
        return "Nothing was found: the seeds occur only in questions or with a known operator."
    contexts = method.statements.left_of(settings.seeds).count
    return (
        f"Nothing was found: the seeds have {contexts:,} usable contexts, and no word reaches the thresholds "
        f"of {settings.min_contexts} contexts and {settings.min_frequency} occurrences. {method.advice}."
    )


def _iterate(index: Index, settings: Settings) -> Iterator[Iteration]:
    method = METHODS[settings.method](index, settings)
    clues = settings.seeds
    for number in range(settings.iterations + 1):
        ranking = method.rank(clues)
        if number == 0 and not ranking:
            raise InputError(_why_nothing(method, settings))
        operators = [candidate.word for candidate in ranking[: settings.n + number]]
        is_last = number == settings.iterations
        learned = () if is_last else tuple(method.learn([*operators, *settings.confirmed], clues))
        yield Iteration(number, clues, learned, tuple(ranking[: settings.top]))
        if not learned and method.stops_when_nothing_is_learned:
            return
        clues += learned


def discover(index: Index, settings: Settings | None = None) -> Iterator[Iteration]:
    """Iteration 0 on the seeds, then each round of co-learning as it is asked for.

    The seeds are checked at once. `robust` ends early when no further clue qualifies.
    """
    return _iterate(index, (settings or Settings()).resolve(index))
