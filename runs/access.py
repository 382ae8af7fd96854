"""Who may read a run. Runs know nothing of studies, so the app that pools them adds its rules here."""

from collections.abc import Callable, Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from delearn_base.accounts.models import User
from runs.models import Run

CLOSED = "You annotate in a study that pools this run, so its words stay hidden until you hand in."

# Each gives a condition on the runs that are closed to a person.
closing_rules: list[Callable[[User], Q]] = []
# Each says what uses a run, in sentences that the person may read.
use_finders: list[Callable[[User, Run], Iterable[str]]] = []


def runs_for(user: User) -> QuerySet[Run]:
    """The runs whose words this person may see."""
    runs = Run.objects.all()
    for closed_to in closing_rules:
        runs = runs.exclude(closed_to(user))
    return runs


def closed_runs(user: User) -> set[int]:
    """For lists, which name every run."""
    return set(Run.objects.exclude(pk__in=runs_for(user)).values_list("pk", flat=True))


def run_for(user: User, pk: int | str) -> Run:
    if run := runs_for(user).select_related("job", "corpus__job").filter(pk=pk).first():
        return run
    get_object_or_404(Run.objects.only("pk"), pk=pk)
    raise PermissionDenied(CLOSED)


def uses_of(user: User, run: Run) -> list[str]:
    return [use for find in use_finders for use in find(user, run)]
