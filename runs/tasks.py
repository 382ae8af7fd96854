"""What a Celery worker does: steps on request and, on its own, a heartbeat and a sweep."""

import logging
import os
import threading
from datetime import timedelta
from typing import Any, NoReturn

from celery import Task, signals
from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections
from django.utils import timezone

from delearn_base.celery import app
from runs import indexing, jobs, ranking, steps, suggesting
from runs.models import Worker

__all__ = ["indexing", "ranking", "suggesting"]  # workers find an app's steps through this module

log = logging.getLogger(__name__)


@app.task(name="work_on", bind=True)
def work_on(task: Task, job_id: int) -> None:
    close_old_connections()
    try:
        steps.work_on(job_id, task.request.id)
    except (DatabaseError, InterfaceError) as error:
        log.warning("job %s [task %s] waits for the database: %s", job_id, task.request.id, error)


def sweep(worker: str) -> None:
    """Show that this worker lives, and announce jobs whose message or worker was lost."""
    now = timezone.now()
    Worker.objects.update_or_create(name=worker, defaults={"seen_at": now})
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    if len(steps.held) >= settings.WORKER_THREADS:
        return  # messages would only pile up; a worker with a thread free sweeps too
    for job_id in set(steps.claimable().values_list("job_id", flat=True)):
        jobs.announce(job_id)


def keep_sweeping(worker: str) -> None:
    while not steps.stopping.is_set():
        try:
            close_old_connections()
            sweep(worker)
        except (DatabaseError, InterfaceError) as error:
            log.warning("worker %s waits for the database: %s", worker, str(error).partition("\n")[0])
        steps.stopping.wait(jobs.HEARTBEAT_SECONDS)


@signals.worker_ready.connect
def start_sweeping(sender: Any, **_: Any) -> None:
    log.info("worker %s is ready", sender.hostname)
    threading.Thread(target=keep_sweeping, args=[sender.hostname], daemon=True).start()


@signals.worker_shutting_down.connect
def stop(sender: str, **_: Any) -> NoReturn:
    """Leave at once, where Celery would finish its tasks first: any step can be done again."""
    try:
        steps.hand_back()
        Worker.objects.filter(name=sender).delete()
    finally:
        os._exit(0)
