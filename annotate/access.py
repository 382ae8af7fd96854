"""Who may see what of a study. To anyone outside it, a study does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from annotate import queries
from annotate.models import Annotator, Lexicon, Stage, Study
from delearn.errors import InputError
from delearn_site.accounts.models import User


def study_for(user: User, pk: int | str) -> Study:
    return get_object_or_404(user.studies.select_related("corpus"), pk=pk)


def require_member(user: User, study: Study) -> None:
    if not user.studies.filter(pk=study.pk).exists():
        raise Http404


def still_labelling(user: User) -> QuerySet[Annotator]:
    return user.annotating.filter(study__stage=Stage.LABELLING, has_handed_in=False, is_retired=False)


def is_blind(user: User, study: Study) -> bool:
    return still_labelling(user).filter(study=study).exists()


def results_for(user: User, pk: int | str) -> Study:
    """The study, for a member who may see its pool, labels and figures."""
    study = study_for(user, pk)
    if is_blind(user, study):
        raise PermissionDenied("You annotate in this study, so its results stay hidden until you hand in.")
    return study


def lexicons_for(user: User) -> QuerySet[Lexicon]:
    """Imported lists are the whole lab's; a study's lexicon is as private as its results."""
    open_studies = user.studies.exclude(pk__in=still_labelling(user).values("study"))
    return Lexicon.objects.filter(Q(study=None) | Q(study__in=open_studies))


def annotator_for(user: User, study_pk: int | str) -> Annotator:
    return queries.active_annotator(user.pk, int(study_pk))


def conference_for(user: User, pk: int | str) -> Study:
    """The study, for a member or an annotator, once independent labelling is over."""
    study = user.studies.filter(pk=pk).first() or annotator_for(user, pk).study
    if study.stage not in (Stage.CONFERENCE, Stage.CLOSED):
        raise Http404
    return study


@contextmanager
def locked(study: Study, *stages: Stage) -> Iterator[None]:
    """A transaction in which nobody else changes the study, which must be at one of `stages`, if given."""
    with transaction.atomic():
        study.stage = get_object_or_404(Study.objects.select_for_update().only("stage"), pk=study.pk).stage
        if stages and study.stage not in stages:
            raise InputError(f"That cannot be done while the study's stage is “{study.stage}”.")
        yield


@contextmanager
def changing(member: User, study: Study, *stages: Stage) -> Iterator[None]:
    require_member(member, study)
    with locked(study, *stages):
        yield
