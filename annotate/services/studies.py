"""A study's life: draft, labelling, conference, closed."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404

from annotate import queries
from annotate.access import changing, require_member
from annotate.models import MAX_RANKINGS, Card, Ranking, Stage, Study
from annotate.services import consequences, framing, pool, queues
from annotate.teaching import built_in_guidelines
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_staff
from delearn_base.accounts.models import User
from runs.locks import lock
from runs.models import Iteration

# These shape the pool and the queues, so they are fixed once the study opens.
PROTOCOL = ["top_k", "distractor_share", "overlap", "repeat_share", "examples_required"]
EDITABLE = ["name", "budget", "practice", "guidelines"]


def create(researcher: User, iterations: list[Iteration], **settings: Any) -> Study:
    require_staff(researcher)
    if not iterations:
        raise InputError("Choose at least one ranking.")
    study = Study(corpus=iterations[0].run.corpus, **settings)
    rankings = [pool.ranking_of(study, iteration) for iteration in dict.fromkeys(iterations)]
    with transaction.atomic():
        study.save()
        study.members.add(researcher)
        audit.record(researcher, "created", study, study.log_scope)
        add_rankings(researcher, study, rankings)
    return study


def change(member: User, study: Study, **settings: Any) -> None:
    # Left as they are, the built-in guidelines go on following each annotator's language.
    if settings.get("guidelines", "").split() == built_in_guidelines().split():
        settings["guidelines"] = ""
    stored, rankings = get_object_or_404(Study, pk=study.pk), list(study.rankings.all())
    changed = [name for name, value in settings.items() if getattr(stored, name) != value]
    if stored.stage != Stage.DRAFT and not set(changed) <= set(EDITABLE):
        raise InputError("Once a study is open, only its name, budget, practice and guidelines can change.")
    for name in changed:
        setattr(study, name, settings[name])
    recut = [cut_again(study, ranking, stored.top_k) for ranking in rankings] if "top_k" in changed else []
    pool.check_size(study, recut or rankings)
    with changing(member, study, Stage(stored.stage)):
        require_unchanged(study, rankings)
        study.save(update_fields=changed)
        Ranking.objects.bulk_update(recut, ["words", "forms", "substitutes"])
        if changed:
            audit.record(member, "changed", ", ".join(changed), study.log_scope)


def cut_again(study: Study, ranking: Ranking, old_k: int) -> Ranking:
    if ranking.run and ranking.iteration is not None:
        fresh = pool.ranking_of(study, ranking.run.iterations.get(number=ranking.iteration))
    elif study.top_k > old_k == len(ranking.words):
        raise InputError(f"“{ranking}” was cut to {old_k} words. Remove it, raise k, and import it again.")
    else:
        fresh = Ranking(words=ranking.words[: study.top_k])
        if ranking.substitutes is not None:
            fresh.substitutes = pool.substitutes_in(study, ranking.words + ranking.substitutes)
    fresh.pk = ranking.pk
    return fresh


def not_pooled_yet(study: Study, iterations: Iterable[Iteration]) -> list[Ranking]:
    pooled = set(study.rankings.values_list("run", "iteration"))
    fresh = [each for each in dict.fromkeys(iterations) if (each.run_id, each.number) not in pooled]
    return [pool.ranking_of(study, iteration) for iteration in fresh]


def add_iterations(member: User, study: Study, iterations: Iterable[Iteration]) -> None:
    add_rankings(member, study, not_pooled_yet(study, iterations))


def add_rankings(member: User, study: Study, rankings: list[Ranking]) -> None:
    """Pool more rankings. In a study that has been opened, labels are reused and only new words go out."""
    require_member(member, study)
    stage, before = Stage(study.stage), list(study.rankings.all())
    if len(before) + len(rankings) > MAX_RANKINGS:
        raise InputError(f"A study takes at most {MAX_RANKINGS} rankings.")
    for ranking in rankings:
        ranking.study, ranking.words = study, ranking.words[: study.top_k]
    pool.check_size(study, before + rankings)
    items = [] if stage == Stage.DRAFT else queries.ready_to_insert(pool.new_items(study, before + rankings))
    with changing(member, study, stage):
        require_unchanged(study, before)
        lock(*(ranking.run for ranking in rankings if ranking.run))
        for ranking in Ranking.objects.bulk_create(rankings):
            audit.record(member, "pooled" if ranking.run else "imported ranking", ranking, study.log_scope)
        follow_rankings(study)
        study.items.filter(word__in=pool.outputs(rankings)).update(is_distractor=False)
        if items:
            send_out(member, study, items)
    framing.wait_for_up_to(framing.WAITED_FOR, study)


def remove_ranking(member: User, ranking: Ranking) -> None:
    with changing(member, ranking.study, Stage.DRAFT):
        audit.record(member, "removed ranking", ranking, ranking.study.log_scope)
        ranking.delete()
        follow_rankings(ranking.study)


def follow_rankings(study: Study) -> None:
    """A draft's corpus, which gives its sentences and distractors, is that of its first run."""
    first = study.rankings.exclude(run=None).values_list("run__corpus", flat=True).first()
    if first and study.stage == Stage.DRAFT:
        study.corpus_id = first
        study.save(update_fields=["corpus"])


def set_distractors(member: User, study: Study, words: list[str]) -> None:
    """Use these words, or words from the corpus if there are none, for whatever is sent out next."""
    with changing(member, study):
        study.distractor_list = pool.as_pool_words(study, words)
        pool.check_size(study, list(study.rankings.all()))
        study.save(update_fields=["distractor_list"])
        audit.record(member, "imported distractors", f"{len(study.distractor_list)} words", study.log_scope)


def open_for_labelling(member: User, study: Study) -> None:
    require_member(member, study)
    rankings = list(study.rankings.all())
    if not pool.outputs(rankings):
        raise InputError("The pool is empty. Add a ranking first.")
    items = queries.ready_to_insert(pool.new_items(study, rankings))
    with changing(member, study, Stage.DRAFT):
        require_unchanged(study, rankings)
        send_out(member, study, items)
    framing.wait_for_up_to(framing.WAITED_FOR, study)


def require_unchanged(study: Study, rankings: list[Ranking]) -> None:
    """The pool is worked out before the lock is taken, since on SQLite it would stop all labelling."""
    if list(study.rankings.values_list("pk", "words")) != [(each.pk, each.words) for each in rankings]:
        raise InputError("Someone changed the pool a moment ago. Look at it and try again.")


def send_out(member: User, study: Study, items: list[tuple[Any, ...]]) -> None:
    queries.insert_items(items)
    framing.start(study)
    move(member, study, Stage.LABELLING, "opened", f"{len(items)} words")
    queues.deal_cards(study)


def resume(member: User, study: Study) -> None:
    """Send the frozen words that are short of labels back to labelling."""
    with changing(member, study, Stage.LABELLING, Stage.CONFERENCE, Stage.CLOSED):
        if not (count := consequences.resumable(study).update(is_frozen=False)):
            raise InputError("No word is short of labels, but for those that are in dispute.")
        Card.objects.filter(annotator__in=study.annotators.active().filter(has_handed_in=False)).unlock()
        move(member, study, Stage.LABELLING, "resumed labelling", f"{count} words")
        queues.deal_cards(study)


def start_conference(member: User, study: Study) -> None:
    with changing(member, study, Stage.LABELLING, Stage.CLOSED):
        freeze(study)
        move(member, study, Stage.CONFERENCE, "started the conference")


def close(member: User, study: Study) -> None:
    with changing(member, study, Stage.LABELLING, Stage.CONFERENCE):
        freeze(study)
        move(member, study, Stage.CLOSED, "closed")


def freeze(study: Study) -> None:
    study.items.update(is_frozen=True)
    Card.objects.filter(annotator__study=study).lock()


def move(member: User, study: Study, stage: Stage, action: str, detail: str = "") -> None:
    study.stage = stage
    study.save(update_fields=["stage"])
    audit.record(member, action, detail, study.log_scope)


def delete_draft(member: User, study: Study) -> None:
    with changing(member, study, Stage.DRAFT):
        audit.record(member, "deleted draft", study, study.log_scope)
        study.delete()


MOVES = {"open": open_for_labelling, "confer": start_conference, "close": close, "resume": resume}
