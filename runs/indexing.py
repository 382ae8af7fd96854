"""The steps that index a corpus: split its files into parts, index each part, merge."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError

from delearn.corpus import Question, batches, index_part, merge_parts, split_batch
from delearn.errors import InputError
from delearn_base.errors import DISK_FULL, is_disk_full
from runs import jobs, steps
from runs.models import Corpus, Status, Step
from runs.sources import check_source
from runs.steps import Lease


def plan(corpus: Corpus) -> list[Step]:
    sizes = [source.path.stat().st_size if source.path.exists() else 0 for source in corpus.sources]
    checks = [jobs.step(check, corpus.pk)] if corpus.checksum else []  # a rebuild must read the same text
    splits = [jobs.step(split, corpus.pk, batch.start, batch.stop, phase=1) for batch in batches(sizes)]
    return [*checks, *splits, jobs.step(merge, corpus.pk, phase=2)]


@contextmanager
def working_on(lease: Lease, corpus_id: int) -> Iterator[Corpus]:
    """Whatever goes wrong inside, no half-made files stay behind."""
    corpus = Corpus.objects.get(pk=corpus_id)
    if not os.access(corpus.source(0), os.R_OK):
        raise InputError("A worker cannot read this corpus's files. All workers must share the data folder.")
    try:
        yield corpus
    except InputError as error:
        with lease.commit():
            # The source stays if another reading may succeed, or if it was ever indexed, by any version.
            if not isinstance(error, Question) and not corpus.choices:
                Corpus.objects.filter(pk=corpus_id, checksum="").update(is_refused=True)
            jobs.end(corpus.job_id, Status.FAILED, str(error))
        shutil.rmtree(corpus.parts_folder, ignore_errors=True)
        raise
    except Exception as error:
        if is_disk_full(error):
            with suppress(DatabaseError):  # the database may need the room that is freed next
                steps.fail(lease, DISK_FULL)
            shutil.rmtree(corpus.work_folder, ignore_errors=True)
        raise
    finally:
        if not Corpus.objects.filter(pk=corpus_id, is_refused=False).exists():
            shutil.rmtree(corpus.folder, ignore_errors=True)


@jobs.step_named("corpus.check")
def check(lease: Lease, corpus_id: int) -> None:
    with working_on(lease, corpus_id) as corpus:
        check_source(corpus)


@jobs.step_named("corpus.split")
def split(lease: Lease, corpus_id: int, first: int, end: int) -> None:
    def queue(first: int, part: int) -> None:
        """At once, so that a large file's first parts are indexed while the rest is unpacked."""
        with lease.commit():
            jobs.add_steps(corpus.job_id, [jobs.step(index, corpus_id, first, part, phase=lease.step.phase)])
        if part == 1:
            jobs.announce(corpus.job_id)

    with working_on(lease, corpus_id) as corpus:
        split_batch(corpus.sources, range(first, end), corpus.reading, corpus.parts_folder, on_part=queue)


@jobs.step_named("corpus.index")
def index(lease: Lease, corpus_id: int, first: int, part: int) -> None:
    with working_on(lease, corpus_id) as corpus:
        if corpus.parts_folder.exists():  # or else an earlier version planned this, and merging redoes it
            index_part(first, part, corpus.reading, corpus.parts_folder)


@jobs.step_named("corpus.merge")
def merge(lease: Lease, corpus_id: int) -> None:
    with working_on(lease, corpus_id) as corpus:
        corpus.checksum = check_source(corpus)
        merged = merge_parts(corpus.sources, corpus.reading, corpus.parts_folder, corpus.index_folder)
        corpus.sentences, corpus.words = merged.sentence_count, merged.word_count
        with lease.commit():
            corpus.save(update_fields=["checksum", "sentences", "words"])
        shutil.rmtree(corpus.work_folder, ignore_errors=True)
