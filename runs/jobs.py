"""Starting, cancelling and retrying background jobs. `runs.steps` carries them out."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from delearn.errors import InputError
from delearn_base.celery import app
from delearn_base.errors import disk_is_full
from runs.locks import lock
from runs.models import ACTIVE, Job, Status, Step, Worker

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2
WORKER_SILENCE = timedelta(seconds=4 * HEARTBEAT_SECONDS)

StepFunction = TypeVar("StepFunction", bound=Callable[..., list[Step] | None])

functions: dict[str, Callable[..., list[Step] | None]] = {}


def step_named(name: str) -> Callable[[StepFunction], StepFunction]:
    """Let a function be a step. Jobs store the name, so the function may move, but the name must stay."""

    def register(function: StepFunction) -> StepFunction:
        functions[name] = function
        return function

    return register


def function_named(name: str) -> Callable[..., list[Step] | None]:
    if name not in functions:
        autodiscover_modules("tasks")  # each app's imports the modules that hold its steps
    if name not in functions:
        raise InputError(f"A worker does not know the step “{name}”. All workers must run the same version.")
    return functions[name]


def step(function: Callable[..., object], *arguments: int | str, phase: int = 0) -> Step:
    """A planned call of `function(lease, *arguments)`, which may return more steps to add to the job."""
    [name] = [name for name, each in list(functions.items()) if each is function]
    return Step(function=name, arguments=arguments, phase=phase)


def add_steps(job_id: int, steps: Iterable[Step]) -> None:
    planned = list(steps)
    for each in planned:
        each.job_id = job_id
    Step.objects.bulk_create(planned)


@transaction.atomic
def start(job: Job, name: str, steps: Iterable[Step]) -> None:
    job.name, job.status, job.error, job.progress, job.finished_at = name, Status.WAITING, "", 0, None
    job.save()
    job.steps.all().delete()
    add_steps(job.pk, steps)
    transaction.on_commit(partial(announce, job.pk))


def announce(job_id: int) -> None:
    """Wake a worker. If the broker is down, the workers' sweep announces the job again later."""
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.send_task("work_on", [job_id], connection=connection, retry=False)
    except Exception as error:
        log.warning("job %s waits for the broker: %s", job_id, error)


def end(job_id: int, status: Status, error: str = "") -> bool:
    """End a job that is still active. Its workers stop at their next commit."""
    with transaction.atomic():
        ended = Job.objects.filter(pk=job_id, status__in=ACTIVE).update(
            status=status, error=error, activity="", finished_at=timezone.now()
        )
        Step.objects.filter(job_id=job_id).update(lease=None)
    return bool(ended)


def cancel(job: Job) -> None:
    if not end(job.pk, Status.CANCELLED):
        raise InputError("This has already ended.")


@transaction.atomic
def retry(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, status__in=[Status.FAILED, Status.CANCELLED])
    if not stopped.update(status=Status.WAITING, error="", finished_at=None):
        raise InputError("Only failed or cancelled work can be retried.")
    job.steps.update(attempts=0, leased_until=timezone.now())
    transaction.on_commit(partial(announce, job.pk))


@transaction.atomic
def delete_with(job: Job, owner: Model) -> None:
    """Delete a job, and the corpus, run or other row that it works for."""
    end(job.pk, Status.CANCELLED)  # workers lock the job before its owner; the other order would deadlock
    lock(owner)
    owner.delete()
    job.delete()


def hindrance(job: Job) -> str:
    """What an active job lacks, if anything: "disk", "broker" or "worker"."""
    if not job.is_active:
        return ""
    if disk_is_full():
        return "disk"
    if job.status == Status.WAITING and not broker_is_up():
        return "broker"
    return "" if live_workers() else "worker"


def live_workers() -> int:
    return Worker.objects.filter(seen_at__gt=timezone.now() - WORKER_SILENCE).count()


def broker_is_up() -> bool:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            connection.default_channel.queue_declare(
                app.conf.task_default_queue, durable=True, auto_delete=False
            )
    except Exception:
        return False
    return True
