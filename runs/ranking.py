"""A run's one step. It is quick and always gives the same result, so after a crash it starts over."""

from dataclasses import asdict
from typing import Any

from delearn import __version__
from delearn.corpus import Index, summarised
from delearn.discovery import discover
from runs import jobs
from runs.models import Run
from runs.services.corpora import wait_for_index
from runs.steps import Lease


def provenance(index: Index) -> dict[str, Any]:
    """What a run records of the text that it reads, since its corpus may be indexed again."""
    return {
        "reading": index.reading.as_dict(),
        "files": [{"name": record.name, "how": record.how} for record in summarised(index.files())],
        "sentences": index.sentence_count,
        "words": index.word_count,
        "profile": index.profile.as_dict(),
        "version": __version__,
    }


@jobs.step_named("run.rank")
def rank(lease: Lease, run_id: int) -> None:
    run = Run.objects.select_related("corpus__job").get(pk=run_id)
    index, settings = wait_for_index(run.corpus), run.full_settings()
    made_from = provenance(index)
    with lease.commit(progress=0):
        run.iterations.all().delete()
        Run.objects.filter(pk=run_id).update(**made_from)
    for iteration in discover(index, settings):
        fields = asdict(iteration)
        with lease.commit(progress=(iteration.number + 1) / (settings.iterations + 1)):
            run.iterations.create(**fields)
