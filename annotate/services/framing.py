"""Giving each word of a pool its frame, and sentences that show it.

The framer is told the word alone, so outputs and distractors are framed alike.
"""

from contextlib import suppress

from annotate.access import changing, locked
from annotate.models import SENTENCES, Study
from annotate.services import pool
from delearn.errors import InputError
from delearn.operators.frames import Framer
from delearn_base.accounts.models import User
from runs import jobs, steps
from runs.models import Job, Step
from runs.services.corpora import wait_for_index
from runs.steps import Lease

CHUNK = 50
# Whoever sends out up to this many words waits for their frames, so that the cards are there at once.
WAITED_FOR = 300
# A program has no page on which to follow the job, and takes its cards the next moment.
WAITED_FOR_BY_PROGRAMS = 1000


def start(study: Study, *first: Step) -> None:
    """Frame the study's new words, after any steps that make them. The caller holds the study's lock."""
    study.job = Job.objects.filter(pk__in=Study.objects.filter(pk=study.pk).values("job")).first()
    study.job = study.job or Job.objects.create()
    study.save(update_fields=["job"])
    jobs.start(study.job, study.log_scope, [*first, jobs.step(frame, study.pk, phase=1)])


def wait_for_up_to(words: int, study: Study) -> None:
    if study.job and study.items.unframed().count() <= words:
        with suppress(InputError):  # the overview says why, and the cards go out as bare words
            steps.see_through(study.job)


@jobs.step_named("study.frame")
def frame(lease: Lease, study_id: int) -> None:
    study = Study.objects.get(pk=study_id)
    framers = [
        Framer(wait_for_index(corpus)) for corpus in pool.corpora_of(study, list(study.rankings.all()))
    ]
    items = list(study.items.unframed().order_by("key"))
    for first in range(0, len(items), CHUNK):
        chunk = lacking = items[first : first + CHUNK]
        for framer in framers:
            found = dict(zip(lacking, framer.frames([each.word for each in lacking]), strict=True))
            for item, (commonest, *_) in found.items():
                examples = [each for each in commonest.examples if each["spans"]][:SENTENCES]
                item.frame, item.sentences = commonest.operator.as_dict(), pool.marked(examples)
                item.marks = [each["spans"] for each in examples]
            lacking = [each for each in lacking if not each.sentences]  # the next corpus may have them
        # The study before its job, as whoever changes it locks them.
        with locked(study), lease.commit(progress=(first + len(chunk)) / len(items)):
            for item in chunk:
                own = study.items.unframed().filter(pk=item.pk)
                own.update(frame=item.frame, sentences=item.sentences, marks=item.marks)


def cancel(member: User, study: Study) -> None:
    with changing(member, study):
        jobs.cancel(job_of(study))


def retry(member: User, study: Study) -> None:
    with changing(member, study):
        jobs.retry(job_of(study))


def job_of(study: Study) -> Job:
    if study.job is None:
        raise InputError("No words have gone out yet.")
    return study.job
