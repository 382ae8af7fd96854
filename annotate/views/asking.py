"""Acting from a page: it must be up to date, and its user must know what follows."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from annotate.access import study_for
from annotate.models import Study
from delearn_base.accounts.access import SignedInRequest


def as_seen(request: SignedInRequest, pk: int) -> Study:
    """The study, which refuses to change if it has done so since the form was shown."""
    study, seen = study_for(request.user, pk), request.POST.get("seen", "")
    study.seen = int(seen) if seen.isdecimal() and len(seen) < 18 else None
    return study


def ask(
    request: SignedInRequest, sentences: list[str], action: str, back: str, fields: Mapping[str, list[str]]
) -> HttpResponse:
    """A page that says what follows, with a button that sends `fields` to this address again."""
    context = {"sentences": sentences, "action": action, "back": back, "fields": fields}
    return render(request, "studies/ask.html", context)


def unanswered(request: SignedInRequest, sentences: list[str], action: str, back: str) -> HttpResponse | None:
    """The question to put first, unless nothing follows or the user has agreed to it."""
    if not sentences or "agreed" in request.POST:
        return None
    fields = {name: values for name, values in request.POST.lists() if name != "csrfmiddlewaretoken"}
    return ask(request, sentences, action, back, fields | {"agreed": ["yes"]})
