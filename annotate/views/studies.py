"""The pages on which researchers set up and steer a study."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotate import forms, teaching
from annotate.access import is_blind, require_up_to_date, results_for, study_for, with_names
from annotate.models import Item, Stage, Study
from annotate.progress import progress_of
from annotate.results.loading import findings_of
from annotate.services import consequences, judgments, pool, rounds, studies
from annotate.views.asking import as_seen, unanswered
from delearn_base.accounts.access import SignedInRequest
from delearn_base.accounts.models import Event, User
from delearn_base.errors import errors_on
from delearn_base.forms import submitted
from delearn_base.paging import page_of

BUTTONS = {"confer": "Start the conference", "close": "Close the study", "resume": "Back to labelling"}


def show(request: SignedInRequest, template: str, study: Study, **context: Any) -> HttpResponse:
    """Render one of a study's tabs."""
    late = judgments.late_labels(study).filter(counts=None).count()
    return render(
        request, template, context | {"study": study, "is_blind": is_blind(request.user, study), "late": late}
    )


def study_list(request: SignedInRequest) -> HttpResponse:
    words = Item.objects.filter(study=OuterRef("pk")).values("study").annotate(n=Count("pk")).values("n")
    mine = request.user.studies.select_related("corpus").annotate(
        word_count=Subquery(words),
        annotator_count=Count("annotators", filter=Q(annotators__is_retired=False)),
    )
    context = {
        "page": page_of(request, mine.order_by("-id")),
        "annotating": request.user.annotating.filter(is_retired=False).select_related("study__corpus"),
    }
    return render(request, "studies/list.html", context)


def new_study(request: SignedInRequest) -> HttpResponse:
    ticked = forms.finished_iterations(request.user).filter(
        run__in=[int(pk) for pk in request.GET.getlist("run") if pk.isdecimal() and len(pk) < 10]
    )
    rankings = forms.RankingsForm(
        request.user, **submitted(request), initial={"iterations": ticked.values_list("pk", flat=True)}
    )
    form = forms.StudyForm(**submitted(request))
    if rankings.is_valid() and form.is_valid():
        with errors_on(form):
            study = studies.create(
                request.user, list(rankings.cleaned_data["iterations"]), **form.cleaned_data
            )
            return redirect("study", study.pk)
    return render(request, "studies/new.html", {"form": form, "rankings": rankings})


def overview(request: SignedInRequest, pk: int, **context: Any) -> HttpResponse:
    study = study_for(request.user, pk)
    progress = progress_of(study)
    may_see = not is_blind(request.user, study)
    if may_see and study.rounds.exists():
        findings = findings_of(study, timed=False)
        context |= {"findings": findings, "so_far": findings.exhibit("rounds").rows[-1][-2:]}
    is_frozen = list(consequences.short_of_labels(study).values_list("is_frozen", flat=True))
    context.setdefault("invitation", forms.InvitationForm())
    return show(
        request,
        "studies/overview.html",
        study,
        size=pool.size_of(study),
        progress=progress,
        is_annotator=any(row.annotator.user_id == request.user.pk for row in progress),
        people=sum(row.state not in ("imported", "retired") for row in progress),
        unfinished=sum(row.is_awaited for row in progress),
        short=is_frozen.count(False),
        frozen_short=is_frozen.count(True),
        has_late=judgments.late_labels(study).exists() and may_see,
        words_left=rounds.words_left(study),
        resumable=consequences.resumable(study).count(),
        colleagues=forms.ColleagueForm(auto_id=False),
        **context,
    )


@require_POST
def advance(request: SignedInRequest, pk: int, move: str) -> HttpResponse:
    study = as_seen(request, pk)
    require_up_to_date(study)
    if move in BUTTONS:
        sentences = consequences.OF_MOVE[move](study)
        if question := unanswered(request, sentences, BUTTONS[move], reverse("study", args=[pk])):
            return question
    studies.MOVES[move](request.user, study)
    return redirect("study", pk)


@require_POST
def steer_job(request: SignedInRequest, pk: int, action: Callable[[User, Study], None]) -> HttpResponse:
    action(request.user, study_for(request.user, pk))
    return redirect("study", pk)


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    studies.delete_draft(request.user, as_seen(request, pk))
    return redirect("studies")


def pool_page(request: SignedInRequest, pk: int) -> HttpResponse:
    results_for(request.user, pk)
    study = as_seen(request, pk)
    form = forms.RankingsForm(request.user, **submitted(request), study=study)
    if form.is_valid():
        with errors_on(form):
            require_up_to_date(study)
            rankings = studies.not_pooled_yet(study, form.cleaned_data["iterations"])
            sentences = consequences.of_adding(study, len(pool.new_words(study, rankings)))
            if question := unanswered(request, sentences, "Add to the pool", request.path):
                return question
            studies.add_rankings(request.user, study, rankings)
            messages.success(request, "The rankings are in the pool.")
            return redirect("study-pool", pk)
    context = {
        "rankings": form,
        "pooled": study.rankings.defer("forms"),
    }
    return show(request, "studies/pool.html", study, **context)


@require_POST
def remove_ranking(request: SignedInRequest, pk: int, ranking: int) -> HttpResponse:
    studies.remove_ranking(request.user, get_object_or_404(as_seen(request, pk).rankings, pk=ranking))
    return redirect("study-pool", pk)


def settings_page(request: SignedInRequest, pk: int) -> HttpResponse:
    study = as_seen(request, pk)
    form_class = forms.StudyForm if study.stage == Stage.DRAFT else forms.OpenStudyForm
    # A form writes what was typed into its instance, even when it is refused.
    form = form_class(**submitted(request), instance=study_for(request.user, pk))
    guidelines = forms.GuidelinesForm(
        **submitted(request), initial={"guidelines": teaching.guidelines_text(study)}
    )
    if form.is_valid() and guidelines.is_valid():
        with errors_on(form):
            studies.change(request.user, study, **form.cleaned_data, **guidelines.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("study-settings", pk)
    return show(request, "studies/settings.html", study, form=form, guidelines=guidelines)


def log(request: SignedInRequest, pk: int) -> HttpResponse:
    study = results_for(request.user, pk)
    events = with_names(Event.objects.filter(scope=study.log_scope), study)
    return show(request, "studies/log.html", study, page=page_of(request, events, 100))
