"""The annotator's pages."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotate import queries, teaching
from annotate.access import annotator_for
from annotate.models import Annotator, Label, Stage, now_ms
from annotate.services import labelling
from delearn_base.accounts.access import SignedInRequest, open_to_annotators
from delearn_base.paging import page_of


def show(request: SignedInRequest, template: str, annotator: Annotator, **context: Any) -> HttpResponse:
    context |= {"annotator": annotator, "study": annotator.study}
    return render(request, f"labelling/{template}.html", context)


@open_to_annotators
def screen(request: SignedInRequest, pk: int) -> HttpResponse:
    annotator = annotator_for(request.user, pk)
    if annotator.study.stage == Stage.CONFERENCE and not annotator.is_retired:
        return redirect("conference", pk)
    if not annotator.may_label:
        return show(request, "resting", annotator)
    if annotator.needs_practice:
        return redirect("guidelines", pk)
    revisited = None
    with suppress(KeyError, ValueError):
        revisited = UUID(request.GET["card"])
    return show(request, "screen", annotator, deck=labelling.take_deck(annotator, revisited))


@open_to_annotators
def guidelines(request: SignedInRequest, pk: int) -> HttpResponse:
    annotator = annotator_for(request.user, pk)
    return show(request, "guidelines", annotator, guidelines=teaching.guidelines_html(annotator.study))


@open_to_annotators
def practice(request: SignedInRequest, pk: int) -> HttpResponse:
    annotator = annotator_for(request.user, pk)
    if request.method == "POST":
        labelling.finish_practice(annotator)
        return redirect("label", pk)
    page = page_of(request, teaching.exercises(), 1)
    return show(request, "practice", annotator, page=page, exercise=page[0], answer=request.GET.get("answer"))


@open_to_annotators
def review(request: SignedInRequest, pk: int) -> HttpResponse:
    annotator = annotator_for(request.user, pk)
    now, labelled = (
        now_ms(),
        annotator.cards.votes()
        .annotate(word=F("item__word"), citation=F("item__frame__citation"))
        .order_by("-position"),
    )
    page = page_of(request, labelled, 200)
    tally = queries.tally(annotator)
    return show(request, "review", annotator, page=page, now=now, tally=tally, labels=Label.choices)


@open_to_annotators
@require_POST
def hand_in(request: SignedInRequest, pk: int) -> HttpResponse:
    labelling.hand_in(annotator_for(request.user, pk))
    return redirect("label", pk)


@open_to_annotators
def offline(request: SignedInRequest, pk: int) -> HttpResponse:
    """What the service worker shows when a page or a form cannot reach the server."""
    return show(request, "offline", annotator_for(request.user, pk))


@open_to_annotators
def offline_worker(request: SignedInRequest) -> HttpResponse:
    # Not a static file, because it needs this header to reach the personal link as well.
    response = render(request, "labelling/offline.js", content_type="text/javascript")
    response["Service-Worker-Allowed"] = "/"
    return response
