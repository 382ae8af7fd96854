from typing import Any

from django import template

from runs import jobs
from runs.models import Job

register = template.Library()


@register.inclusion_tag("runs/job.html", takes_context=True)
def job_status(context: template.Context, job: Job, may_steer: bool, base: str = "") -> dict[str, Any]:
    """Progress or failure, with buttons that post to `cancel/` and `retry/` below `base`, or the page."""
    return {
        "job": job,
        "may_steer": may_steer,
        "base": base,
        "lacks": jobs.hindrance(job),
        "csrf_token": context["csrf_token"],
    }
