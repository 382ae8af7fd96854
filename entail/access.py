"""Evaluations are the whole lab's, except that each is as private as the lexicons that it uses."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotate.access import lexicons_for
from delearn_base.accounts.access import require_staff
from delearn_base.accounts.models import User
from entail.models import Entry, Evaluation


def evaluations_for(user: User) -> QuerySet[Evaluation]:
    require_staff(user)
    secret = Entry.objects.exclude(stored_lexicon=None).exclude(stored_lexicon__in=lexicons_for(user))
    visible = Evaluation.objects.exclude(pk__in=secret.values("evaluation"))
    return visible.select_related("job", "created_by").prefetch_related("entries")


def evaluation_for(user: User, pk: int | str) -> Evaluation:
    return get_object_or_404(evaluations_for(user), pk=pk)


def require_owner(user: User, evaluation: Evaluation) -> None:
    if not evaluation_for(user, evaluation.pk).may_be_changed_by(user):
        raise PermissionDenied("Only an admin, or whoever started this evaluation, can do this.")
