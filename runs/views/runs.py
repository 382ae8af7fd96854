from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from delearn.errors import InputError
from delearn.tables import csv_bytes
from delearn_site.accounts.access import SignedInRequest
from delearn_site.downloads import download
from delearn_site.paging import page_of
from runs.access import closed_runs, run_for
from runs.marking import marked
from runs.models import Run
from runs.services import runs
from runs.words import word_report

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
        context |= {"shown": shown, "page": page_of(request, rows)}
    return render(request, "runs/run.html", context)


def rankings_file(request: SignedInRequest, pk: int) -> HttpResponse:
    rows = [
        [
            iteration.number,
            rank,
            *(each[name] for name in ("word", "score", "contexts", "frequency")),
            " ".join(each["forms"]),
        ]
        for iteration in run_for(request.user, pk).iterations.all()
        for rank, each in enumerate(iteration.ranking, 1)
    ]
    header = ["iteration", "rank", "word", "score", "contexts", "frequency", "forms"]
    return download(csv_bytes(header, rows), f"run-{pk}.csv")


def word_page(request: SignedInRequest, pk: int) -> HttpResponse:
    run, asked = run_for(request.user, pk), asked_iteration(request)
    try:
        report = word_report(run, request.GET.get("word", ""), asked)
        if asked not in (None, report["iteration"]):
            ranked = ", ".join(str(number) for number, rank in enumerate(report["ranks"]) if rank)
            raise InputError(f"“{report['word']}” is not ranked in iteration {asked}, only in {ranked}.")
    except InputError as error:
        messages.warning(request, str(error))
        return redirect(reverse("run", args=[pk], query={} if asked is None else {"iteration": asked}))
    context = {
        "run": run,
        "report": report,
        "forms": list(report["forms"].items()),
        "clues": list(report["clues"].items()),
        "sentences": [marked(**sentence) for sentence in report["sentences"]],
    }
    return render(request, "runs/word.html", context)


@require_POST
def act(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    ACTIONS[action](request.user, run_for(request.user, pk))
    return redirect("runs") if action == "delete" else redirect("run", pk)
