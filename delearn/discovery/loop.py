"""The co-learning loop of Danescu-Niculescu-Mizil and Lee (2010), which every method runs in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from delearn.corpus import Index
from delearn.discovery.entries import with_frames
from delearn.discovery.method import Method
from delearn.discovery.methods import METHODS
from delearn.discovery.results import Candidate, Iteration
from delearn.discovery.rounds import Field
from delearn.discovery.settings import Settings
from delearn.discovery.tally import Tally
from delearn.encoder import Encoder, open_encoder
from delearn.errors import InputError
from delearn.operators.frames import Framer
from delearn.resources import Progress


def _why_nothing(method: Method, settings: Settings) -> str:
    if not method.statements.locate(settings.seeds):
        return "Nothing was found: the seeds occur only in questions or with a known operator."
    contexts = method.statements.left_of(settings.seeds).count
    return (
        f"Nothing was found: the seeds have {contexts:,} usable contexts, and no word reaches the thresholds "
        f"of {settings.min_contexts} contexts and {settings.min_frequency} occurrences. {method.advice}."
    )


def framer_for(index: Index, settings: Settings, on_download: Progress | None = None) -> Framer | None:
    """What frames a run's candidates, if any are framed. Its parser is fetched now, if need be."""
    return Framer(index, on_download) if settings.resolve(index).frames else None


def encoder_for(settings: Settings, on_download: Progress | None = None) -> Encoder | None:
    """The encoder that a run uses, if it uses one. It is fetched now, if need be."""
    return open_encoder(on_download) if settings.needs_encoder else None


def _recounted(method: Method, entry: Candidate, clues: Sequence[str]) -> Candidate:
    tally = Tally(method, entry.forms, clues)
    return replace(entry, contexts=tally.contexts, frequency=tally.frequency)


def _framed(method: Method, iteration: Iteration, framer: Framer | None) -> Iteration:
    """An entry that framing merged or split is counted afresh, as its explanation will be."""
    settings, unchanged = method.settings, set(iteration.ranking)
    framed = with_frames(method.index, settings, iteration, min(settings.frames or 0, settings.top), framer)
    ranking = (
        entry if replace(entry, operator=None) in unchanged else _recounted(method, entry, iteration.clues)
        for entry in framed.ranking[: settings.top]
    )
    return replace(iteration, ranking=tuple(ranking))


def _iterate(index: Index, settings: Settings, framer: Framer | None) -> Iterator[Iteration]:
    method, framer = METHODS[settings.method](index, settings), framer or framer_for(index, settings)
    clues, judged = settings.seeds, dict(settings.judged)
    confirmed = [*settings.confirmed, *filter(judged.get, judged)]
    for number in range(settings.iterations + 1):
        ranking = method.rank(clues)
        if number == 0 and not ranking:
            raise InputError(_why_nothing(method, settings))
        operators = [candidate.word for candidate in method.by_corpus(ranking, clues)[: settings.n + number]]
        is_last = number == settings.iterations
        learned = () if is_last else tuple(method.learn([*operators, *confirmed], clues))
        if judged:
            ranking = Field(method, ranking, clues).taught(judged, (), settings.depth)
        yield _framed(method, Iteration(number, clues, learned, tuple(ranking)), framer)
        if not learned and method.stops_when_nothing_is_learned:
            return
        clues += learned


def discover(
    index: Index, settings: Settings | None = None, framer: Framer | None = None
) -> Iterator[Iteration]:
    """Iteration 0 on the seeds, then each round of co-learning as it is asked for.

    The seeds are checked at once. `robust` ends early when no further clue qualifies. To learn which parser
    is used, or to follow its download, pass what `framer_for` gives.
    For the same of the encoder, call `encoder_for` first.
    """
    return _iterate(index, (settings or Settings()).resolve(index), framer)
