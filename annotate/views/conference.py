from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotate.access import conference_for
from annotate.forms import CommentForm, RulingForm
from annotate.models import Label
from annotate.services import conference
from delearn.errors import InputError
from delearn_site.accounts.access import SignedInRequest, open_to_annotators


@open_to_annotators
def disagreements(request: SignedInRequest, pk: int) -> HttpResponse:
    study = conference_for(request.user, pk)
    disputed = conference.disputed(study)
    page = Paginator(conference.with_debate(disputed), 20).get_page(request.GET.get("page"))
    context = {
        "study": study,
        "annotator": study.annotators.filter(user=request.user, is_retired=False).first(),
        "is_member": study.members.contains(request.user),
        "page": page,
        "items": [conference.shown(item, request.user) for item in page],
        "settled": study.items.filter(rulings__isnull=False).values("pk").distinct().count(),
        "labels": Label.choices,
    }
    return render(request, "labelling/conference.html", context)


def back_to_word(request: SignedInRequest, pk: int, key: UUID) -> HttpResponse:
    return redirect(reverse("conference", args=[pk], query=request.GET, fragment=f"word-{key}"))


@open_to_annotators
@require_POST
def comment(request: SignedInRequest, pk: int, key: UUID) -> HttpResponse:
    study, form = conference_for(request.user, pk), CommentForm(request.POST)
    if not form.is_valid():
        raise InputError(_("A comment needs between 1 and 2,000 characters."))
    conference.comment(request.user, study, key, form.cleaned_data["text"])
    return back_to_word(request, pk, key)


@open_to_annotators
@require_POST
def rule(request: SignedInRequest, pk: int, key: UUID) -> HttpResponse:
    study, form = conference_for(request.user, pk), RulingForm(request.POST)
    if not form.is_valid():
        raise InputError(_("Choose one of the three labels."))
    conference.rule(request.user, study, key, form.cleaned_data["label"])
    return back_to_word(request, pk, key)
