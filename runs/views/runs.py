from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from delearn.discovery import rankings_csv
from delearn.errors import InputError
from delearn_base.accounts.access import SignedInRequest
from delearn_base.downloads import download
from delearn_base.paging import page_of
from runs.access import closed_runs, run_for
from runs.marking import marked
from runs.models import Run
from runs.services import runs
from runs.words import WordLookup

ACTIONS = {"cancel": runs.cancel, "retry": runs.retry, "delete": runs.delete}


def asked_iteration(request: SignedInRequest) -> int | None:
    number = request.GET.get("iteration", "")
    return int(number) if number.isdecimal() and len(number) < 5 else None


def run_list(request: SignedInRequest) -> HttpResponse:
    listed = Run.objects.select_related("job", "corpus").defer("profile", "files", "corpus__files")
    page = page_of(request, listed)
    return render(request, "runs/runs.html", {"page": page, "closed": closed_runs(request.user)})


def run_page(request: SignedInRequest, pk: int) -> HttpResponse:
    run = run_for(request.user, pk)
    iterations = list(run.iterations.all())
    context = {"run": run, "iterations": iterations}
    if iterations:
        asked = asked_iteration(request)
        shown = iterations[asked if asked is not None and asked < len(iterations) else -1]
        first_ranks = {word: rank for rank, word in enumerate(iterations[0].words, 1)}
        rows = [
            {**candidate, "rank": rank, "first_rank": first_ranks.get(candidate["word"])}
            for rank, candidate in enumerate(shown.ranking, 1)
        ]
        is_framed = any(row.get("operator") for row in rows)
        context |= {"shown": shown, "page": page_of(request, rows), "is_framed": is_framed}
        context["is_corpus_only"] = all(row.get("corpus_only") for row in rows)
    return render(request, "runs/run.html", context)


def rankings_file(request: SignedInRequest, pk: int) -> HttpResponse:
    iterations = run_for(request.user, pk).iterations.all()
    return download(rankings_csv(each.result for each in iterations).encode("utf-8-sig"), f"run-{pk}.csv")


def word_page(request: SignedInRequest, pk: int) -> HttpResponse:
    run, asked = run_for(request.user, pk), asked_iteration(request)
    try:
        lookup = WordLookup(run, request.GET.get("word", ""))
    except InputError as error:
        messages.warning(request, str(error))
        return redirect("run", pk)
    number = max(lookup.places) if lookup.places and asked is None else lookup.iteration(asked).number
    context: dict[str, Any] = {"run": run, "lookup": lookup}
    if number not in lookup.places:
        context |= {"iteration": lookup.iteration(number), "reason": lookup.why_unranked(number)}
        return render(request, "runs/unranked.html", context)
    report = lookup.report(number)
    context |= {
        "report": report,
        "forms": list(report["forms"].items()),
        "clues": list(report["clues"].items()),
        "sentences": [marked(**sentence) for sentence in report["sentences"]],
    }
    if not report["sentences"]:
        examples = lookup.index.examples(list(report["forms"]))
        context["sentences"] = [marked(each["text"], each["spans"], []) for each in examples]
    return render(request, "runs/word.html", context)


@require_POST
def act(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    ACTIONS[action](request.user, run_for(request.user, pk))
    return redirect("runs") if action == "delete" else redirect("run", pk)
