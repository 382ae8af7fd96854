from collections.abc import Sequence
from dataclasses import dataclass

from django.core.files import File
from django.db import transaction

from annotate.models import Lexicon
from delearn import __version__, entailment
from delearn.errors import InputError
from delearn.tables import Choices, Layout, showing
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_staff
from delearn_base.accounts.models import User
from delearn_base.forms import content_of
from entail import judging, lexicons
from entail.access import require_owner
from entail.models import Entry, Evaluation, Pair
from runs import jobs
from runs.locks import lock
from runs.models import Job

MAX_PAIRS = 20_000
MAX_ENTRIES = 8
SYSTEMS_WITH_LEXICON = ("monotone", "hybrid")


def judge(user: User, text: str, hypothesis: str, system: str, lexicon: str) -> entailment.Verdict:
    require_staff(user)
    chosen = lexicons.load(lexicon, lexicons.name_for(user, lexicon))
    return entailment.judge(text, hypothesis, system, chosen)


@dataclass(frozen=True)
class PairImport:
    pairs: list[entailment.Pair]
    layout: Layout
    stakes = None

    @property
    def size(self) -> int:
        return len(self.pairs)

    @property
    def labelled(self) -> int:
        return sum(pair.label is not None for pair in self.pairs)


def preview(user: User, file: File, choices: Choices | None = None) -> PairImport:
    require_staff(user)
    read = entailment.pairs_table(str(file.name), data=content_of(file), choices=choices)
    with showing(read.layout):
        if len(read.content) > MAX_PAIRS:
            raise InputError(
                f"{file.name} is over the limit of {MAX_PAIRS:,} pairs. `delearn entail --pairs` takes more."
            )
    return PairImport(read.content, read.layout)


def launch(
    user: User,
    file: File,
    systems: Sequence[str],
    lexicon_keys: Sequence[str],
    name: str = "",
    choices: Choices | None = None,
) -> Evaluation:
    """Try each system with each lexicon on the file's pairs."""
    require_staff(user)
    entries, read = planned_entries(user, systems, lexicon_keys), preview(user, file, choices)
    pairs = [
        Pair(position=position, name=pair.id, text=pair.text, hypothesis=pair.hypothesis, label=pair.label)
        for position, pair in enumerate(read.pairs)
    ]
    with transaction.atomic():
        lock(*(entry.stored_lexicon for entry in entries if entry.stored_lexicon))
        evaluation = Evaluation.objects.create(
            name=(name or str(file.name))[:200],
            size=read.size,
            labelled=read.labelled,
            version=__version__,
            job=Job.objects.create(),
            created_by=user,
        )
        rows: list[Entry | Pair] = [*entries, *pairs]
        for row in rows:
            row.evaluation_id = evaluation.pk
        Entry.objects.bulk_create(entries)
        Pair.objects.bulk_create(pairs, batch_size=1000)
        jobs.start(evaluation.job, f"evaluation {evaluation.pk}", judging.plan(evaluation))
        # By number, since the lab's log is read by people from whom the evaluation may be hidden.
        audit.record(user, "started", evaluation.job)
    return evaluation


def planned_entries(user: User, systems: Sequence[str], lexicon_keys: Sequence[str]) -> list[Entry]:
    names = {key: lexicons.name_for(user, key) for key in dict.fromkeys(lexicon_keys or ["default"])}
    entries = []
    for system in dict.fromkeys(systems or [entailment.DEFAULT_SYSTEM]):
        if problem := entailment.missing(system):
            raise InputError(problem)
        if system not in SYSTEMS_WITH_LEXICON:
            entries.append(Entry(system=system))
            continue
        for key, name in names.items():
            stored = None if key in lexicons.BUILT_IN else Lexicon(pk=int(key), name=name)
            entries.append(Entry(system=system, stored_lexicon=stored, lexicon_name=name))
    if len(entries) > MAX_ENTRIES:
        raise InputError(
            f"That makes {len(entries)} combinations of a system and a lexicon. The limit is {MAX_ENTRIES}."
        )
    return entries


def cancel(user: User, evaluation: Evaluation) -> None:
    require_owner(user, evaluation)
    jobs.cancel(evaluation.job)


def retry(user: User, evaluation: Evaluation) -> None:
    require_owner(user, evaluation)
    jobs.retry(evaluation.job)


@transaction.atomic
def delete(user: User, evaluation: Evaluation) -> None:
    require_owner(user, evaluation)
    audit.record(user, "deleted", evaluation.job)
    jobs.delete_with(evaluation.job, evaluation)
