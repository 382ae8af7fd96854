"""Who may see and change what of a study. To anyone outside it, a study does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import CharField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Cast, Coalesce, Concat
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotate import queries
from annotate.models import Annotator, Lexicon, LexiconQuerySet, Ranking, Stage, Study
from delearn.errors import InputError
from delearn_base.accounts.models import Event, User

# The log's actions that cannot make a page misleading. Any other is a change.
ROUTINE = Q(
    action__in=[
        *("handed in", "adjudicated", "replaced link", "revoked link", "added member", "removed member"),
        *(
            "exported",
            "made lexicon",
            "edited lexicon",
            "exported lexicon",
            "deleted lexicon",
            "launched follow-up",
        ),
    ]
)
CHANGES_NAMED = 5
IN_FULL = {
    "pooled": "added a ranking",
    "opened": "sent words out for labelling",
    "changed": "changed the settings",
    "closed": "closed the study",
}


def study_for(user: User, pk: int | str) -> Study:
    """It has the id of its `last_change`, read with it, for a page's forms to send back as `seen`."""
    scope = Concat(Value("study "), Cast(OuterRef("pk"), CharField()))
    last = Event.objects.filter(scope=scope).exclude(ROUTINE).values("pk")[:1]
    return get_object_or_404(
        user.studies.select_related("corpus").annotate(last_change=Subquery(last)), pk=pk
    )


def require_member(user: User, study: Study) -> None:
    if not user.studies.filter(pk=study.pk).exists():
        raise Http404


def still_labelling(user: User) -> QuerySet[Annotator]:
    return user.annotating.filter(study__stage=Stage.LABELLING, has_handed_in=False, is_retired=False)


def hidden_studies(user: User) -> QuerySet[Study]:
    """Those in which they still label, and any other that pools one of the same runs."""
    own = still_labelling(user).values("study")
    sharing = Ranking.objects.filter(run__in=Ranking.objects.filter(study__in=own).values("run"))
    return Study.objects.filter(Q(pk__in=own) | Q(pk__in=sharing.values("study")))


def is_blind(user: User, study: Study) -> bool:
    return hidden_studies(user).filter(pk=study.pk).exists()


def results_for(user: User, pk: int | str) -> Study:
    """The study, for a member who may see its pool, labels and figures."""
    study = study_for(user, pk)
    if is_blind(user, study):
        raise PermissionDenied("You are labelling these words, so the results stay hidden until you hand in.")
    return study


def lexicons_for(user: User) -> LexiconQuerySet:
    """Imported lists are the whole lab's; a study's lexicon is as private as its results."""
    open_studies = user.studies.exclude(pk__in=hidden_studies(user))
    return Lexicon.objects.filter(Q(study=None) | Q(study__in=open_studies))


def lexicon_for(user: User, pk: int | str) -> Lexicon:
    return get_object_or_404(lexicons_for(user).select_related("study__corpus", "created_by"), pk=pk)


def annotator_for(user: User, study_pk: int | str) -> Annotator:
    """Retired ones too, since their browser may still hold labels."""
    return queries.own_part(user.pk, int(study_pk))


def conference_for(user: User, pk: int | str) -> Study:
    """The study, for a member or an annotator, once independent labelling is over."""
    study = user.studies.filter(pk=pk).first()
    study = study or get_object_or_404(user.annotating, study=pk, is_retired=False).study
    if study.stage not in (Stage.CONFERENCE, Stage.CLOSED):
        raise Http404
    return study


def require_up_to_date(study: Study) -> None:
    if study.seen is None:
        return
    missed = Event.objects.filter(scope=study.log_scope, pk__gt=study.seen).exclude(ROUTINE).order_by("id")
    # Without their details, which may be closed to a member who annotates.
    if changes := list(dict.fromkeys(with_names(missed, study).values_list("who", "action"))):
        named = "; ".join(f"{who} {IN_FULL.get(action, action)}" for who, action in changes[-CHANGES_NAMED:])
        raise InputError(f"Nothing was done, because the page was out of date. Since it was shown: {named}.")


def with_names(events: QuerySet[Event], study: Study) -> QuerySet[Any]:
    """Each has `who`: an annotator's name in the study, since their account's is random."""
    name = study.annotators.filter(user=OuterRef("user")).values("name")
    return events.annotate(who=Coalesce(Subquery(name), "user__username"))


@contextmanager
def locked(study: Study, *stages: Stage) -> Iterator[None]:
    """A transaction in which nobody else changes the study, which must be at one of `stages`, if given."""
    with transaction.atomic():
        study.stage = get_object_or_404(Study.objects.select_for_update().only("stage"), pk=study.pk).stage
        require_up_to_date(study)
        study.seen = None  # what follows is the same action
        if stages and study.stage not in stages:
            raise InputError(f"That cannot be done while the study's stage is “{study.stage}”.")
        yield


@contextmanager
def changing(member: User, study: Study, *stages: Stage) -> Iterator[None]:
    require_member(member, study)
    with locked(study, *stages):
        yield
