from dataclasses import replace
from itertools import chain, count

from django.db import transaction
from django.db.models import ProtectedError

from delearn.discovery import METHODS, Settings
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.models import User
from runs import jobs, ranking, teachers
from runs.access import uses_of
from runs.locks import lock
from runs.models import Corpus, Guidance, Job, Run
from runs.services.corpora import open_index


def launch(
    admin: User, corpus: Corpus, settings: Settings, name: str = "", teacher: int | None = None
) -> Run:
    return start(planned(admin, corpus, settings, name, teacher), settings.method)


def planned(
    admin: User, corpus: Corpus, settings: Settings, name: str = "", teacher: int | None = None
) -> Run:
    """A run to `start`. Call it outside any transaction: its refusal may come with a rebuild of the index.

    `teacher` is a lexicon's id. Its words are copied, so no later edit or deletion changes the run.
    """
    require_admin(admin)
    index = open_index(corpus)
    lexicon = None if teacher is None else teachers.teacher_for(admin, teacher)
    public, private = replace(settings, teacher=lexicon.words if lexicon else ()).resolve(index).parted()
    run = Run(
        name=name,
        corpus=corpus,
        settings=public,
        absent_known=settings.absent_known(index),
        launched_by=admin,
        **ranking.provenance(index),
    )
    run.guidance = Guidance(**private)
    if lexicon:
        run.teacher = lexicon.description
        run.guidance.lexicon, run.guidance.is_teacher_private = lexicon.id, lexicon.is_private
    elif METHODS[settings.method].has_teacher:
        run.teacher = teachers.SHIPPED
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
