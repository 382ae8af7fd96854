"""The forms on a study's overview that concern people."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotate.access import results_for, study_for
from annotate.forms import ColleagueForm, InvitationForm, LateLabelsForm
from annotate.models import Annotator
from annotate.services import annotators, judgments
from annotate.views.asking import as_seen
from annotate.views.studies import overview, show
from delearn.errors import InputError
from delearn_base.accounts.access import SignedInRequest
from delearn_base.accounts.models import User
from delearn_base.errors import errors_on
from delearn_base.forms import submitted
from delearn_base.paging import page_of


def find_annotator(request: SignedInRequest, pk: int, annotator: int) -> Annotator:
    return get_object_or_404(study_for(request.user, pk).annotators, pk=annotator)


def chosen_colleague(request: SignedInRequest) -> User:
    form = ColleagueForm(request.POST)
    if not form.is_valid():
        raise InputError("Choose a colleague from the list.")
    return form.cleaned_data["colleague"]


def show_link(request: SignedInRequest, annotator: Annotator, path: str) -> HttpResponse:
    # Rendered, not redirected to, so that the link is never written to the session.
    is_local = request.get_host().startswith(("localhost", "127.", "[::1]"))
    return overview(
        request,
        annotator.study_id,
        invited=annotator,
        link=request.build_absolute_uri(path),
        is_local=is_local,
    )


def invite(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form = study_for(request.user, pk), InvitationForm(**submitted(request))
    if form.is_valid():
        with errors_on(form):
            return show_link(request, *annotators.invite(request.user, study, **form.cleaned_data))
    return overview(request, pk, invitation=form)


def renew_link(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    found = find_annotator(request, pk, annotator)
    if request.method != "POST":
        return redirect("study", pk)
    return show_link(request, found, annotators.renew_link(request.user, found))


@require_POST
def revoke_link(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    annotators.revoke_link(request.user, find_annotator(request, pk, annotator))
    return redirect("study", pk)


@require_POST
def retire(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    leaver = get_object_or_404(as_seen(request, pk).annotators, pk=annotator)
    if recalled := ", ".join(map(str, annotators.retire(request.user, leaver))):
        messages.warning(
            request, f"Some of the words went to people who had handed in. Tell them: {recalled}."
        )
    return redirect("study", pk)


@require_POST
def hand_back(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    annotators.hand_back(request.user, get_object_or_404(as_seen(request, pk).annotators, pk=annotator))
    return redirect("study", pk)


def late_labels(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form = results_for(request.user, pk), LateLabelsForm(**submitted(request))
    if form.is_valid():
        judgments.decide(request.user, study, **form.cleaned_data)
        return redirect("study-late", pk)
    undecided_first = judgments.late_labels(study).order_by(F("counts").asc(nulls_first=True), "id")
    page = page_of(request, undecided_first, 200)
    return show(request, "studies/late.html", study, form=form, page=page)


@require_POST
def add_staff_annotator(request: SignedInRequest, pk: int) -> HttpResponse:
    annotators.add_staff_annotator(request.user, study_for(request.user, pk), chosen_colleague(request))
    return redirect("study", pk)


@require_POST
def add_member(request: SignedInRequest, pk: int) -> HttpResponse:
    annotators.add_member(request.user, study_for(request.user, pk), chosen_colleague(request))
    return redirect("study", pk)


@require_POST
def remove_member(request: SignedInRequest, pk: int, member: int) -> HttpResponse:
    study = study_for(request.user, pk)
    annotators.remove_member(request.user, study, get_object_or_404(study.members, pk=member))
    return redirect("study", pk)
