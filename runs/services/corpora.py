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

from delearn.corpus import Index, IndexUnavailable, Reading, source_files
from delearn.errors import InputError
from delearn_site.accounts import audit
from delearn_site.accounts.access import require_admin
from delearn_site.accounts.models import User
from delearn_site.errors import upload_too_large
from runs import indexing, jobs, steps
from runs.locks import lock
from runs.models import Corpus, Job, Status


def add(admin: User | None, name: str, reading: Reading, files: Iterable[File]) -> Corpus:
    """Keep a copy of the files, from which the index can always be built again, and start indexing."""
    require_admin(admin)
    corpus = Corpus(
        language=reading.language,
        tokenized=reading.tokenized,
        encoding=reading.encoding,
        files=[],
        size=0,
        added_by=admin,
    )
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

    def opened() -> Iterator[File]:
        for path in source_files(paths):
            with path.open("rb") as file:
                yield File(file, path.name)

    return add(None, name or paths[0].resolve().name, reading, opened())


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
        return Index.open(corpus.index_folder)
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
        raise InputError("These files could not be read. Correct them and add them again.")
    jobs.retry(corpus.job)
    start_indexing(corpus)  # from the beginning, since a failure may have removed the finished parts


def delete(admin: User | None, corpus: Corpus) -> None:
    require_admin(admin)
    try:
        with transaction.atomic():
            audit.record(admin, "deleted corpus", corpus)
            jobs.delete_with(corpus.job, corpus)
    except ProtectedError as error:
        raise InputError("Runs or studies use this corpus, so it cannot be deleted.") from error
    shutil.rmtree(corpus.folder, ignore_errors=True)
