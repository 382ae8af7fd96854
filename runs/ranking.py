"""A run's one step. Ranking is quick and frames are kept, so after a crash it starts over."""

from dataclasses import asdict
from typing import Any

from delearn import __version__
from delearn.corpus import Index, summarised
from delearn.discovery import Settings, discover, encoder_for, framer_for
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


def recorded_framer(lease: Lease, run: Run, index: Index, settings: Settings) -> Framer | None:
    """One for all iterations. It keeps what it finds with the index, so no word is parsed twice."""
    parser = parser_for(index.profile.code)
    if framer := framer_for(index, settings, lease.downloading(f"the parser {parser}")):
        run.parser, run.parser_notice = framer.parser, framer.notice
        run.parser_licence = parser.licence if parser and framer.parser else ""
        with lease.commit(progress=0, activity="Ranking words, and reading their frames"):
            run.save(update_fields=["parser", "parser_licence", "parser_notice"])
    return framer


def record_encoder(lease: Lease, run: Run, settings: Settings) -> None:
    if encoder := encoder_for(settings, lease.downloading("the encoder")):
        with lease.commit(progress=0, activity="Ranking words"):
            Run.objects.filter(pk=run.pk).update(encoder=encoder.name)


@jobs.step_named("run.rank")
def rank(lease: Lease, run_id: int) -> None:
    run = Run.objects.select_related("corpus__job").get(pk=run_id)
    index, settings = wait_for_index(run.corpus), run.full_settings()
    made_from = provenance(index)
    with lease.commit(progress=0):
        run.iterations.all().delete()
        Run.objects.filter(pk=run_id).update(**made_from)
    record_encoder(lease, run, settings)
    for iteration in discover(index, settings, recorded_framer(lease, run, index, settings)):
        fields = asdict(iteration)
        if run.guidance.is_teacher_private:  # the whole lab may read a ranking
            fields["ranking"] = [candidate | {"like": ()} for candidate in fields["ranking"]]
        with lease.commit(progress=(iteration.number + 1) / (settings.iterations + 1)):
            run.iterations.create(**fields)
