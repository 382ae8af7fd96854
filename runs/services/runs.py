from dataclasses import asdict

from django.db import transaction
from django.db.models import ProtectedError

from delearn import __version__
from delearn.discovery import Settings, discover
from delearn.errors import InputError
from delearn_site.accounts import audit
from delearn_site.accounts.access import require_admin
from delearn_site.accounts.models import User
from runs import jobs
from runs.access import uses_of
from runs.models import Corpus, Job, Run
from runs.services.corpora import open_index, wait_for_index
from runs.steps import Lease


def launch(admin: User, corpus: Corpus, settings: Settings, name: str = "") -> Run:
    require_admin(admin)
    index = open_index(corpus)
    corpus.refresh_from_db(fields=["checksum"])  # indexing may have ended since the caller loaded it
    settings = settings.resolve(index)
    with transaction.atomic():
        run = Run.objects.create(
            name=name or unused_name(f"{settings.method} on {corpus}"[:190]),
            corpus=corpus,
            settings=settings.as_dict(),
            checksum=corpus.checksum,
            profile=index.profile.as_dict(),
            version=__version__,
            job=Job.objects.create(),
            launched_by=admin,
        )
        jobs.start(run.job, f"run {run.pk}", [jobs.step(rank, run.pk)])
        audit.record(admin, "launched run", run)
    return run


def unused_name(name: str) -> str:
    taken = Run.objects.filter(name__startswith=name).count()
    return f"{name} ({taken + 1})" if taken else name


def rank(lease: Lease, run_id: int) -> None:
    """A run's one step. It is quick and always gives the same result, so after a crash it starts over."""
    run = Run.objects.select_related("corpus__job").get(pk=run_id)
    index, settings = wait_for_index(run.corpus), Settings.from_dict(run.settings)
    with lease.commit(progress=0):
        run.iterations.all().delete()
        run.profile, run.version = index.profile.as_dict(), __version__
        run.save(update_fields=["profile", "version"])
    for iteration in discover(index, settings):
        fields = asdict(iteration)
        with lease.commit(progress=(iteration.number + 1) / (settings.iterations + 1)):
            run.iterations.create(**fields)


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
