from itertools import chain, count

from django.db import transaction
from django.db.models import ProtectedError

from delearn.discovery import Settings
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.models import User
from runs import jobs, ranking
from runs.access import uses_of
from runs.locks import lock
from runs.models import Corpus, Guidance, Job, Run
from runs.services.corpora import open_index


def launch(admin: User, corpus: Corpus, settings: Settings, name: str = "") -> Run:
    return start(planned(admin, corpus, settings, name), settings.method)


def planned(admin: User, corpus: Corpus, settings: Settings, name: str = "") -> Run:
    """A run to `start`. Call it outside any transaction: its refusal may come with a rebuild of the index."""
    require_admin(admin)
    index = open_index(corpus)
    run = Run(
        name=name,
        corpus=corpus,
        settings=settings.resolve(index).as_dict() | {"confirmed": len(settings.confirmed)},
        absent_known=settings.absent_known(index),
        launched_by=admin,
        **ranking.provenance(index),
    )
    run.guidance = Guidance(words=list(settings.confirmed))
    return run


@transaction.atomic
def start(run: Run, kind: str) -> Run:
    """Store a planned run and queue it. One without a name is called after its kind and its corpus."""
    # Launches take turns, so that no two choose one name. That takes every corpus, as they may share a name.
    list(Corpus.objects.select_for_update(no_key=True).values("pk"))
    lock(run.corpus)
    run.corpus.refresh_from_db(fields=["checksum"])  # indexing may have ended since the caller loaded it
    run.name = run.name or unused_name(f"{kind} on {run.corpus}"[:190])
    run.checksum, run.job = run.corpus.checksum, Job.objects.create()
    run.save()
    run.guidance.save()
    jobs.start(run.job, f"run {run.pk}", [jobs.step(ranking.rank, run.pk)])
    audit.record(run.launched_by, "launched run", run)
    return run


def unused_name(name: str) -> str:
    taken = set(Run.objects.filter(name__startswith=name).values_list("name", flat=True))
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def cancel(admin: User, run: Run) -> None:
    require_admin(admin)
    jobs.cancel(run.job)


def retry(admin: User, run: Run) -> None:
    require_admin(admin)
    jobs.retry(run.job)


def delete(admin: User, run: Run) -> None:
    require_admin(admin)
    try:
        with transaction.atomic():
            audit.record(admin, "deleted run", run)
            jobs.delete_with(run.job, run)
    except ProtectedError as error:
        raise InputError(" ".join(["This run cannot be deleted.", *uses_of(admin, run)])) from error
