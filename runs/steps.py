"""Carrying out steps under leases, so that a crashed, slow or doubled worker does no harm.

A conditional update claims a step. The worker renews its lease while it works, and may store results
only while it still holds it. When a lease runs out, the step is free to be claimed again.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from delearn.errors import InputError
from delearn.resources import Progress
from delearn_base.errors import DISK_FULL, is_disk_full
from runs import jobs
from runs.models import ACTIVE, Job, Status, Step

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5

stopping = threading.Event()
held: set[uuid.UUID | None] = set()  # this process's leases


class LeaseLost(Exception):
    """The job was cancelled, or another worker has taken the step over."""


@dataclass(frozen=True)
class Lease:
    step: Step

    def renew(self) -> bool:
        return bool(
            Step.objects.filter(pk=self.step.pk, lease=self.step.lease).update(leased_until=lease_end())
        )

    @contextmanager
    def commit(self, progress: float | None = None, activity: str = "") -> Iterator[None]:
        """A transaction that runs only while the lease is held."""
        with transaction.atomic():
            job = Job.objects.filter(pk=self.step.job_id, status__in=ACTIVE)
            progress_now = F("progress") if progress is None else progress
            # Writing the job first locks it, which puts its steps' commits in a line.
            if not job.update(progress=progress_now, activity=activity) or not self.renew():
                raise LeaseLost
            yield

    def report(self, progress: float, activity: str = "") -> None:
        with self.commit(progress, activity):
            pass

    def downloading(self, what: str) -> Progress:
        return lambda done, size: self.report(done / max(size, 1), f"Downloading {what}")

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        finished = threading.Event()

        def keep_renewing() -> None:
            while not finished.wait(settings.LEASE_SECONDS / 4):
                with suppress(DatabaseError, InterfaceError):
                    self.renew()
                connection.close()

        threading.Thread(target=keep_renewing, daemon=True).start()
        held.add(self.step.lease)
        try:
            yield
        finally:
            held.discard(self.step.lease)
            finished.set()


def hand_back() -> None:
    """Take no more steps, and free those in hand, so that nobody waits for their leases to run out."""
    stopping.set()
    Step.objects.filter(lease__in=held.copy()).update(
        lease=None, leased_until=timezone.now(), attempts=Greatest(F("attempts") - 1, 0)
    )


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)


def claimable() -> QuerySet[Step]:
    earlier = Step.objects.filter(job=OuterRef("job"), phase__lt=OuterRef("phase"), is_done=False)
    free = Step.objects.filter(is_done=False, leased_until__lte=timezone.now(), job__status__in=ACTIVE)
    return free.filter(~Exists(earlier)).order_by("id")


def claim(job_id: int) -> Lease | None:
    while step := claimable().filter(job_id=job_id).select_related("job").first():
        unchanged = Step.objects.filter(pk=step.pk, leased_until=step.leased_until, is_done=False)
        step.lease, step.attempts = uuid.uuid4(), step.attempts + 1
        if unchanged.update(lease=step.lease, attempts=step.attempts, leased_until=lease_end()):
            Job.objects.filter(pk=job_id, status=Status.WAITING).update(status=Status.RUNNING)
            return Lease(step)
    return None


def finish(lease: Lease, more: list[Step]) -> None:
    job_id = lease.step.job_id
    with lease.commit():
        jobs.add_steps(job_id, more)
        Step.objects.filter(pk=lease.step.pk).update(is_done=True, lease=None)
        done = list(Step.objects.filter(job_id=job_id).values_list("is_done", flat=True))
        Job.objects.filter(pk=job_id).update(progress=sum(done) / len(done))
        if all(done):
            jobs.end(job_id, Status.DONE)


def fail(lease: Lease, reason: str) -> None:
    with suppress(LeaseLost), lease.commit():
        jobs.end(lease.step.job_id, Status.FAILED, reason)


def carry_out(lease: Lease, task_id: str) -> None:
    step = lease.step
    context = f"{step.job} [task {task_id}] {step}, attempt {step.attempts}"
    if step.attempts > MAX_ATTEMPTS:
        log.error("%s: given up", context)
        fail(lease, f"The worker stopped {MAX_ATTEMPTS} times on the same step. It may be short of memory.")
        return
    log.info("%s: started", context)
    try:
        with lease.kept_alive():
            finish(lease, jobs.function_named(step.function)(lease, *step.arguments) or [])
        log.info("%s: done", context)
    except InputError as error:
        log.info("%s: refused: %s", context, error)
        fail(lease, str(error))
    except Exception as error:
        if is_disk_full(error):
            log.error("%s: the disk is full", context)
            fail(lease, DISK_FULL)
        elif isinstance(error, OperationalError | InterfaceError):
            log.warning("%s: resumes when the database answers: %s", context, error)
        elif isinstance(error, LeaseLost) or not lease.renew():  # its rows or files may be gone with the job
            log.info("%s: cancelled or taken over", context)
        else:
            log.exception("%s: failed", context)
            fail(
                lease, f"An unexpected {type(error).__name__} stopped this. The worker's log has the details."
            )


def work_on(job_id: int, task_id: str = "-") -> None:
    """Carry out the job's steps until none is free, and call for help whenever some become spare."""
    had_spare = False
    while not stopping.is_set() and (lease := claim(job_id)):
        has_spare = claimable().filter(job_id=job_id).exists()
        # Once is enough, since whoever comes calls the next. Unanswered calls would hold up later jobs.
        if has_spare and not had_spare:
            jobs.announce(job_id)
        had_spare = has_spare
        carry_out(lease, task_id)


def see_through(job: Job) -> None:
    """Work on a job, beside any workers, until it ends. Raises its error if it fails."""
    while job.is_active:
        work_on(job.pk)
        job.refresh_from_db()
        if job.is_active:
            time.sleep(0.1)
    if not job.is_done:
        raise InputError(job.error or f"{job} was cancelled.")
