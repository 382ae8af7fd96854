"""The steps that index a corpus: split its files into parts, index each part, merge."""

import math
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError

from delearn.corpus import index_part, merge_parts, split_source
from delearn.errors import InputError
from delearn_site.errors import DISK_FULL, is_disk_full
from runs import jobs, steps
from runs.models import Corpus, Status, Step
from runs.sources import check_source
from runs.steps import Lease

# Thousands of small files share steps, since each step costs a few commits.
MAX_SPLIT_STEPS = 32


def plan(corpus: Corpus) -> list[Step]:
    count = len(corpus.files)
    size = math.ceil(count / MAX_SPLIT_STEPS)
    checks = [jobs.step(check, corpus.pk)] if corpus.checksum else []  # a rebuild must read the same text
    splits = [
        jobs.step(split, corpus.pk, first, min(first + size, count), phase=1)
        for first in range(0, count, size)
    ]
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
            # A corpus that was indexed before keeps its source, whatever a later version makes of it.
            Corpus.objects.filter(pk=corpus_id, checksum="").update(is_refused=True)
            jobs.end(corpus.job_id, Status.FAILED, str(error))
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
def split(lease: Lease, corpus_id: int, first: int, end: int) -> list[Step]:
    counts, later = {}, []
    with working_on(lease, corpus_id) as corpus:
        reading, work = corpus.reading, corpus.work_folder
        for source in range(first, end):
            count = split_source(corpus.source(source), source, reading, work, name=corpus.files[source])
            counts[str(source)] = count
            if count == 1:
                index_part(source, 0, reading, work)
            else:
                later += [
                    jobs.step(index, corpus_id, source, part, phase=lease.step.phase) for part in range(count)
                ]
        with lease.commit():
            corpus.refresh_from_db(fields=["part_counts"])
            corpus.part_counts |= counts
            corpus.save(update_fields=["part_counts"])
    return later


@jobs.step_named("corpus.index")
def index(lease: Lease, corpus_id: int, source: int, part: int) -> None:
    with working_on(lease, corpus_id) as corpus:
        index_part(source, part, corpus.reading, corpus.work_folder)


@jobs.step_named("corpus.merge")
def merge(lease: Lease, corpus_id: int) -> None:
    with working_on(lease, corpus_id) as corpus:
        corpus.checksum = check_source(corpus)
        counts = [corpus.part_counts[str(source)] for source in range(len(corpus.files))]
        merged = merge_parts(counts, corpus.reading, corpus.work_folder, corpus.index_folder)
        corpus.sentences, corpus.words = merged.sentence_count, merged.word_count
        with lease.commit():
            corpus.save(update_fields=["checksum", "sentences", "words"])
        shutil.rmtree(corpus.work_folder, ignore_errors=True)
