import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage
from django.db import transaction
from django.db.models import ProtectedError

from delearn.corpus import Index, IndexUnavailable, Reading, Source, find_sources
from delearn.corpus.sources import printable
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.models import User
from delearn_base.errors import upload_too_large
from runs import indexing, jobs, steps
from runs.locks import lock
from runs.models import Corpus, Job, Status
from runs.sources import check_source

REFUSED = "These files could not be read. Correct them and add them again."


def add(admin: User | None, name: str, reading: Reading, files: Iterable[File]) -> Corpus:
    """Keep a copy of the files, from which the index can always be built again, and start indexing."""
    require_admin(admin)
    corpus = Corpus(**reading.as_dict(), files=[], size=0, added_by=admin)
    try:
        for file in files:
            keep(corpus, file)
        corpus.name = (name or corpus.files[0])[:200]
        with transaction.atomic():
            corpus.job = Job.objects.create()
            corpus.save()
            start_indexing(corpus)
            audit.record(admin, "added corpus", corpus)
    except BaseException:
        shutil.rmtree(corpus.folder, ignore_errors=True)
        raise
    return corpus


def add_uploads(admin: User, name: str, reading: Reading, uploads: list[File]) -> Corpus:
    if sum(upload.size for upload in uploads) > settings.MAX_UPLOAD_BYTES:
        raise InputError(upload_too_large())
    return add(admin, name, reading, uploads)


def add_paths(name: str, reading: Reading, paths: list[Path]) -> Corpus:
    """For the command line only: nobody names a server path through the web."""
    return add(None, name or printable(paths[0].resolve().name), reading, opened(find_sources(paths)))


def opened(sources: Iterable[Source]) -> Iterator[File]:
    for source in sources:
        with source.path.open("rb") as file:
            yield File(file, source.name)


def index_again(admin: User, corpus: Corpus, reading: Reading) -> Corpus:
    """Read the kept files another way. If that would change what runs or studies rest on, as a new corpus."""
    require_admin(admin)
    if corpus.is_refused:
        raise InputError(REFUSED)
    with transaction.atomic():
        corpus.job = Job.objects.select_for_update().filter(pk=corpus.job_id).first() or corpus.job
        lock(corpus)
        if corpus.job.is_active:
            raise InputError("This corpus is being indexed. Wait for that to end, or cancel it.")
        if not stays_as_it_is(corpus):
            Corpus.objects.filter(pk=corpus.pk).update(**reading.as_dict())
            corpus.refresh_from_db()
            start_indexing(corpus)
            audit.record(admin, "indexed corpus again", corpus)
            return corpus
    if reading.is_same(corpus.reading):
        raise InputError("The corpus is read this way already. Change something to get a new one.")
    check_source(corpus)
    return add(admin, f"{corpus.name[:180]} (read again)", reading, opened(corpus.sources))


def stays_as_it_is(corpus: Corpus) -> bool:
    """One whose rebuild has stopped at a question is of no use until that is answered."""
    return corpus.job.is_done and corpus.is_in_use


def keep(corpus: Corpus, file: File) -> None:
    path = corpus.source(len(corpus.files))
    corpus.files.append(str(file.name))
    corpus.size += file.size
    FileSystemStorage(path.parent).save(path.name, file)
    with path.open("rb+") as kept:
        os.fsync(kept.fileno())


def start_indexing(corpus: Corpus) -> None:
    jobs.start(corpus.job, f"corpus {corpus.pk}", indexing.plan(corpus))


def open_index(corpus: Corpus) -> Index:
    """The corpus's index. One that is missing, or of another format version, is rebuilt from the source."""
    if not corpus.job.is_done:
        raise InputError(f"The corpus “{corpus}” is not indexed yet. {corpus.job.error}".strip())
    try:
        return Index.open(corpus.index_folder, corpus.reading)
    except IndexUnavailable as error:
        with transaction.atomic():
            if Job.objects.filter(pk=corpus.job_id, status=Status.DONE).update(status=Status.WAITING):
                start_indexing(corpus)
            lock(corpus)  # the index may have gone with its corpus
        raise InputError(f"The index of “{corpus}” is being rebuilt. Try again in a moment.") from error


def wait_for_index(corpus: Corpus) -> Index:
    """For workers, which can help with a rebuild and have time to see it end."""
    with suppress(InputError):
        return open_index(corpus)
    corpus.job.refresh_from_db()
    if corpus.job.status in (Status.FAILED, Status.CANCELLED):
        start_indexing(corpus)
    steps.see_through(corpus.job)
    corpus.refresh_from_db()  # it may have been given another reading
    return open_index(corpus)


def rebuild_outdated_indexes() -> None:
    for corpus in Corpus.objects.filter(job__status=Status.DONE).select_related("job"):
        with suppress(InputError):
            open_index(corpus)


def cancel(admin: User, corpus: Corpus) -> None:
    require_admin(admin)
    jobs.cancel(corpus.job)


@transaction.atomic
def retry(admin: User, corpus: Corpus) -> None:
    require_admin(admin)
    if corpus.is_refused:
        raise InputError(REFUSED)
    jobs.retry(corpus.job)
    start_indexing(corpus)  # from the beginning, since a failure may have removed the finished parts


def delete(admin: User | None, corpus: Corpus) -> None:
    require_admin(admin)
    try:
        with transaction.atomic():
            audit.record(admin, "deleted corpus", corpus)
            jobs.delete_with(corpus.job, corpus)
            if corpus.seeds_job_id:
                Job.objects.filter(pk=corpus.seeds_job_id).delete()
    except ProtectedError as error:
        raise InputError("Runs or studies use this corpus, so it cannot be deleted.") from error
    shutil.rmtree(corpus.folder, ignore_errors=True)
