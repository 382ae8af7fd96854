"""Suggested seeds. Encoding takes seconds, so a worker finds them, and they are kept with the index."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction

from delearn.encoder import open_encoder
from delearn.paths import written_atomically
from delearn.seeds import suggest_seeds
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.models import User
from runs import jobs
from runs.locks import lock
from runs.models import Corpus, Job
from runs.services.corpora import open_index, wait_for_index
from runs.steps import Lease

FILE = "suggested-seeds.json"


@dataclass(frozen=True)
class Search:
    job: Job | None
    """None until they are asked for, and again once the corpus has been indexed anew."""
    suggestions: list[dict[str, Any]] | None = None


def search_of(corpus: Corpus) -> Search:
    path, job = open_index(corpus).folder / FILE, corpus.seeds_job
    if not job or not job.is_done:
        return Search(job)
    try:
        return Search(job, json.loads(path.read_bytes()))
    except FileNotFoundError:
        return Search(None)


def ask(admin: User, corpus: Corpus) -> None:
    """Asking while a search is under way changes nothing."""
    require_admin(admin)
    open_index(corpus)
    with transaction.atomic():
        lock(corpus)
        corpus.refresh_from_db(fields=["seeds_job"])
        if (earlier := corpus.seeds_job) and earlier.is_active:
            return
        corpus.seeds_job = job = earlier or Job.objects.create()
        corpus.save(update_fields=["seeds_job"])
        jobs.start(job, f"seeds of corpus {corpus.pk}", [jobs.step(suggest, corpus.pk)])


@jobs.step_named("corpus.suggest_seeds")
def suggest(lease: Lease, corpus_id: int) -> None:
    index = wait_for_index(Corpus.objects.select_related("job").get(pk=corpus_id))
    encoder = open_encoder(lease.downloading("the encoder"))
    lease.report(0, "Reading what the words mean")
    suggestions = [asdict(each) for each in suggest_seeds(index, encoder=encoder)]
    with written_atomically(index.folder / FILE) as file:
        file.write(json.dumps(suggestions).encode())
