"""The parts of the launch form that follow what is typed, or a worker."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from delearn.discovery import Settings, preview_seeds
from delearn.errors import InputError
from delearn.seeds import SELDOM_LICENSED, seldom_licensed
from delearn_base.accounts.access import SignedInRequest
from runs import jobs, suggesting
from runs.forms import SeedsForm
from runs.marking import marked
from runs.services import corpora
from runs.views.corpora import find

KINDS = {"any": ("Words for “any”", "id_seeds"), "negation": ("Plain negation", "id_known")}
"""Each kind's heading, and the field that its words are added to."""


def seed_preview(request: SignedInRequest, pk: int) -> HttpResponse:
    form = SeedsForm(request.GET)
    try:
        if not form.is_valid():
            raise InputError("This method, seed or known operator cannot be read.")
        index, typed = corpora.open_index(find(pk)), Settings.from_dict(form.cleaned_data)
        context = {
            "method": typed.method,
            "own_seeds": []
            if typed.seeds
            else list(filter(index.frequency, typed.wanted_seeds(index.profile))),
            "previews": preview_seeds(index, **form.cleaned_data),
            "absent_known": typed.absent_known(index),
            "seldom_licensed": seldom_licensed(index, typed),
            "warning": SELDOM_LICENSED,
        }
    except InputError as error:
        return render(request, "runs/seeds.html", {"problem": error})
    return render(request, "runs/seeds.html", context)


def rows_of(suggestions: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [
        each
        | {"sentences": [marked(sentence["text"], sentence["spans"], []) for sentence in each["sentences"]]}
        for each in suggestions
        if each["kind"] == kind
    ]


@require_http_methods(["GET", "POST"])
def suggestions(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus = find(pk)
    try:
        if request.method == "POST":
            suggesting.ask(request.user, corpus)
        search = suggesting.search_of(corpus)
    except InputError:  # the preview beside it says why there is no index
        return render(request, "runs/suggestions.html")
    job = search.job
    context: dict[str, Any] = {"corpus": corpus, "job": job, "lacks": job and jobs.hindrance(job)}
    if search.suggestions is not None:
        context["kinds"] = [(*shown, rows_of(search.suggestions, kind)) for kind, shown in KINDS.items()]
    return render(request, "runs/suggestions.html", context)
