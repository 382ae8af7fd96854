"""A study that keeps looking: as annotators near the end of their words, a job chooses more."""

from itertools import chain

from annotate import queries
from annotate.access import locked
from annotate.models import MAX_POOL, Card, Ranking, Round, Stage, Study
from annotate.results.loading import findings_of
from annotate.services import framing, pool, queues
from delearn.discovery import Settings, next_round
from delearn.evaluation import DE, NOT_DE
from runs import jobs
from runs.models import Run
from runs.services.corpora import wait_for_index
from runs.steps import Lease

ROUND = 25
NEAR_THE_END = 15
"""So many words last longer than the next round takes to make."""
NEWS = 8
"""Unless someone has run out, a round waits until this many more words have a label to learn from."""


def words_left(study: Study) -> int:
    """How many more words its rounds may choose. None may once a round has found nothing to ask."""
    if not study.budget or study.stage != Stage.LABELLING:
        return 0
    sizes = [len(words) for words in study.rounds.values_list("words", flat=True)]
    room = int((MAX_POOL - study.items.count()) / (1 + study.distractor_share))
    return max(min(study.budget - sum(sizes), room), 0) if all(sizes) else 0


def is_looking(study: Study) -> bool:
    """A job that failed, or was cancelled, stops the search until it is retried."""
    return bool(words_left(study)) and (study.job is None or study.job.is_active or study.job.is_done)


def labelled_words(study: Study) -> int:
    return Card.objects.filter(annotator__study=study).votes().order_by().values("item").distinct().count()


def is_due(study: Study, remaining: int) -> bool:
    if study.job and study.job.is_active:
        return False
    last = study.rounds.last()
    return not remaining or labelled_words(study) >= NEWS + (last.taught_by if last else 0)


def look_further(study_id: int, remaining: int) -> bool:
    """Start the next round if one is due, given what an annotator has left. Says whether more will come."""
    if remaining > NEAR_THE_END or not queries.has_budget(study_id):
        return False
    studies = Study.objects.select_related("job").filter(pk=study_id)
    if is_looking(study := studies.get()) and is_due(study, remaining):
        with locked(study):
            if is_looking(study := studies.get()) and is_due(study, remaining):
                framing.start(study, jobs.step(choose, study_id, study.rounds.count() + 1))
    return is_looking(study)


@jobs.step_named("study.choose")
def choose(lease: Lease, study_id: int, number: int) -> None:
    study = Study.objects.select_related("corpus__job").get(pk=study_id)
    rankings, count = list(study.rankings.all()), min(ROUND, words_left(study))
    if not count or study.rounds.filter(number=number).exists():
        return
    run = Run.objects.filter(pooled__study=study, corpus=study.corpus).order_by("pooled").first()
    taught_by, findings = labelled_words(study), findings_of(study, timed=False)
    judged = {word: label == DE for word, label in findings.labels.items() if label in (DE, NOT_DE)}
    asked = set(chain((each.word for each in findings.words), pool.spoken_for(rankings)))
    settings = run.full_settings() if run else Settings()
    chosen = next_round(wait_for_index(study.corpus), settings, judged, asked - judged.keys(), count)
    words = pool.as_pool_words(study, (each.word for each in chosen if each.word not in asked))
    items = queries.ready_to_insert(pool.new_items(study, [*rankings, Ranking(words=words)]))
    with locked(study), lease.commit():
        if study.stage == Stage.LABELLING:
            Round.objects.create(study=study, number=number, words=words, taught_by=taught_by)
            queries.insert_items(items)
            queues.deal_cards(study)
