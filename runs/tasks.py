"""What a Celery worker does: steps on request and, on its own, a heartbeat and a sweep."""

import logging
import threading
from datetime import timedelta
from typing import Any

from celery import Task, signals
from django.db import close_old_connections
from django.utils import timezone

from delearn_site.celery import app
from runs import jobs, steps
from runs.models import Worker

log = logging.getLogger(__name__)
stopping = threading.Event()


@app.task(name="work_on", bind=True)
def work_on(task: Task, job_id: int) -> None:
    close_old_connections()
    steps.work_on(job_id, task.request.id)


def sweep(worker: str) -> None:
    """Show that this worker lives, and announce jobs whose message or worker was lost."""
    now = timezone.now()
    Worker.objects.update_or_create(name=worker, defaults={"seen_at": now})
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    for job_id in set(steps.claimable().values_list("job_id", flat=True)):
        jobs.announce(job_id)


def keep_sweeping(worker: str) -> None:
    while not stopping.is_set():
        try:
            close_old_connections()
            sweep(worker)
        except Exception:
            log.exception("the sweep failed, and will be tried again")
        stopping.wait(jobs.HEARTBEAT_SECONDS)


@signals.worker_ready.connect
def start_sweeping(sender: Any, **_: Any) -> None:
    threading.Thread(target=keep_sweeping, args=[sender.hostname], daemon=True).start()


@signals.worker_shutdown.connect
def sign_off(sender: Any, **_: Any) -> None:
    stopping.set()
    Worker.objects.filter(name=sender.hostname).delete()
