from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.access import annotator_for, conference_for
from annotate.forms import DebateForm
from annotate.models import Label, Stage
from annotate.services import conference
from annotate.views.asking import ask
from delearn.errors import InputError
from delearn_base.accounts.access import SignedInRequest, open_to_annotators
from delearn_base.paging import page_of


def elsewhere(request: SignedInRequest, pk: int) -> HttpResponse:
    """Where someone of the study belongs while it has no conference for them."""
    is_member = request.user.studies.filter(pk=pk).exists()
    place = (
        redirect("study", pk) if is_member else redirect("label", annotator_for(request.user, pk).study_id)
    )
    messages.warning(request, _("The conference is not open now."))
    return place


@open_to_annotators
def disagreements(request: SignedInRequest, pk: int) -> HttpResponse:
    try:
        study = conference_for(request.user, pk)
    except Http404:
        return elsewhere(request, pk)
    disputed = conference.disputed(study)
    page = page_of(request, conference.with_debate(disputed), 20)
    context = {
        "study": study,
        "annotator": study.annotators.filter(user=request.user, is_retired=False).first(),
        "is_member": study.members.contains(request.user),
        "page": page,
        "items": [conference.shown(item, request.user) for item in page],
        "settled": page.paginator.count - conference.unsettled(study),
        "labels": Label.choices,
    }
    return render(request, "labelling/conference.html", context)


@open_to_annotators
@require_POST
def take_part(request: SignedInRequest, pk: int, key: UUID) -> HttpResponse:
    try:
        study, form = conference_for(request.user, pk), DebateForm(request.POST)
    except Http404:
        return elsewhere(request, pk)
    if study.stage == Stage.CLOSED:
        raise InputError(_("The study is over"))
    if not form.is_valid() or not (form.cleaned_data["text"] or form.cleaned_data["label"]):
        raise InputError(_("Write a comment of up to 2,000 characters, or choose a final label."))
    text, label, replaces = form.cleaned_data.values()
    word = reverse(
        "conference", args=[pk], query={"page": request.GET.get("page", 1)}, fragment=f"word-{key}"
    )
    if text:
        conference.comment(request.user, study, key, text)
    if label:
        try:
            conference.rule(request.user, study, key, Label(label), replaces)
        except conference.RuledMeanwhile as earlier:
            action = _("Replace it with “%(label)s”") % {"label": Label(label).label}
            return ask(request, [str(earlier)], action, word, {"label": [label], "replaces": [earlier.label]})
    return redirect(word)
