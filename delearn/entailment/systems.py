"""The four systems, by name, behind one interface."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, islice

from delearn.entailment.lexicon import Lexicon
from delearn.entailment.pairs import Pair
from delearn.entailment.verdict import Verdict
from delearn.errors import InputError
from delearn.resources import FOR_ENTAILMENT, install_command

SYSTEMS = {
    "ment-hard": "MENT, Run 2: any mismatch says no; otherwise a threshold on the alignment score",
    "ment": "MENT, Run 1: maximum entropy over the checks and the alignment",
    "monotone": "A monotonicity proof or refutation; otherwise MENT",
    "hybrid": "A monotonicity proof or refutation; otherwise a pretrained model",
}
DEFAULT_SYSTEM = "monotone"
BATCH = 64


def missing(system: str = DEFAULT_SYSTEM) -> str | None:
    """One line that says what to run before the system can work, or None if it is ready."""
    if system not in SYSTEMS:
        raise InputError(f"There is no system “{system}”. Choose from: {', '.join(SYSTEMS)}.")
    steps = []
    if command := install_command("entailment", *["neural"] * (system == "hybrid")):
        steps.append(f"`{command}` in the checkout")
    if not all(resource.is_installed for resource in FOR_ENTAILMENT):
        steps.append("`delearn resources`")
    return f"The {system} system is not installed: run {', then '.join(steps)}." if steps else None


def judge(
    text: str, hypothesis: str, system: str = DEFAULT_SYSTEM, lexicon: Lexicon | None = None
) -> Verdict:
    """Decide whether the text entails the hypothesis. With no lexicon, the default one is used."""
    return next(judge_all([Pair(text, hypothesis)], system, lexicon))


def judge_all(
    pairs: Iterable[Pair], system: str = DEFAULT_SYSTEM, lexicon: Lexicon | None = None, *, processes: int = 1
) -> Iterator[Verdict]:
    """A verdict for each pair, in order.

    In one process, pairs are taken a batch at a time as verdicts are asked for. More processes take them all
    at once, and each needs a second or two to start.
    """
    if problem := missing(system):
        raise InputError(problem)
    from delearn.entailment.analysis import judge_batch

    remaining = iter(pairs)
    batches = iter(lambda: list(islice(remaining, BATCH)), [])
    work = partial(judge_batch, system=system, lexicon=lexicon or Lexicon.default())
    return chain.from_iterable(
        map(work, batches) if processes == 1 else in_processes(work, batches, processes)
    )


def in_processes(
    work: Callable[[list[Pair]], list[Verdict]], batches: Iterable[list[Pair]], processes: int
) -> Iterator[list[Verdict]]:
    with ProcessPoolExecutor(processes) as pool:
        try:
            yield from pool.map(work, batches)
        finally:
            pool.shutdown(cancel_futures=True)
