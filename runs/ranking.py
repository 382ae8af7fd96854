"""A run's one step. Ranking is quick and frames are kept, so after a crash it starts over."""

from dataclasses import asdict
from typing import Any

from delearn import __version__
from delearn.corpus import Index, summarised
from delearn.discovery import discover
from delearn.discovery.entries import with_frames
from delearn.operators.frames import Framer
from delearn.resources import parser_for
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


def open_framer(lease: Lease, run: Run, index: Index) -> Framer:
    """One for all iterations. It keeps what it finds with the index, so no word is parsed twice."""
    resource = parser_for(index.profile.code)
    framer = Framer(index, lambda done, size: lease.report(done / size, f"Downloading the parser {resource}"))
    with lease.commit(progress=0):
        run.parser, run.parser_notice = framer.parser, framer.notice
        run.parser_licence = resource.licence if resource and framer.parser else ""
        run.save(update_fields=["parser", "parser_licence", "parser_notice"])
    return framer


@jobs.step_named("run.rank")
def rank(lease: Lease, run_id: int) -> None:
    run = Run.objects.select_related("corpus__job").get(pk=run_id)
    index, settings = wait_for_index(run.corpus), run.full_settings()
    made_from = provenance(index)
    with lease.commit(progress=0):
        run.iterations.all().delete()
        Run.objects.filter(pk=run_id).update(**made_from)
    framer = open_framer(lease, run, index) if settings.frames else None
    share = 1 / (settings.iterations + 1)
    for iteration in discover(index, settings):
        if settings.frames:
            lease.report(iteration.number * share, "Reading the candidates' frames")
        fields = asdict(with_frames(index, settings, iteration, settings.frames or 0, framer))
        with lease.commit(progress=(iteration.number + 1) * share):
            run.iterations.create(**fields)
