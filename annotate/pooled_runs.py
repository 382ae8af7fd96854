"""What being in a study's pool means for a run. `annotate.apps` hands these to `runs.access`."""

from collections.abc import Iterator

from django.db.models import Q

from annotate.access import still_labelling
from annotate.models import Ranking, Study
from delearn_base.accounts.models import User
from runs.models import Run


def closed_to(user: User) -> Q:
    pooled = Ranking.objects.filter(study__in=still_labelling(user).values("study"))
    return Q(pk__in=pooled.exclude(run=None).values("run"))  # one null would make NOT IN close every run


def uses(user: User, run: Run) -> Iterator[str]:
    """A study's name is for its members. Others are told whom to ask."""
    for study in Study.objects.filter(pk__in=run.pooled.values("study")).prefetch_related("members"):
        members = study.members.all()
        if user in members:
            yield f"The study “{study}” uses it."
        else:
            names = " or ".join(member.username for member in members)
            yield f"A study that you are not part of uses it: ask {names}."
