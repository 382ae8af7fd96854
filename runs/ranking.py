"""A run's one step. It is quick and always gives the same result, so after a crash it starts over."""

from dataclasses import asdict

from delearn import __version__
from delearn.discovery import Settings, discover
from runs import jobs
from runs.models import Run
from runs.services.corpora import wait_for_index
from runs.steps import Lease


@jobs.step_named("run.rank")
def rank(lease: Lease, run_id: int) -> None:
    run = Run.objects.select_related("corpus__job").get(pk=run_id)
    index, settings = wait_for_index(run.corpus), Settings.from_dict(run.settings)
    with lease.commit(progress=0):
        run.iterations.all().delete()
        run.profile, run.version = index.profile.as_dict(), __version__
        run.save(update_fields=["profile", "version"])
    for iteration in discover(index, settings):
        fields = asdict(iteration)
        with lease.commit(progress=(iteration.number + 1) / (settings.iterations + 1)):
            run.iterations.create(**fields)
