import re
from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from delearn.corpus import summarised
from delearn.errors import InputError
from delearn_base.accounts.access import SignedInRequest, require_admin
from delearn_base.errors import errors_on
from delearn_base.forms import submitted
from delearn_base.paging import page_of
from runs.access import run_for
from runs.forms import CorpusForm, ReadingForm, RunForm, answered, fields_of
from runs.models import Corpus
from runs.services import corpora, runs

FILES_A_PAGE = 20
ACTIONS = {"cancel": corpora.cancel, "retry": corpora.retry, "delete": corpora.delete}


def find(pk: int) -> Corpus:
    return get_object_or_404(Corpus.objects.select_related("job"), pk=pk)


def corpus_list(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        require_admin(request.user)
    form = CorpusForm(**submitted(request))
    if form.is_valid():
        with errors_on(form):
            name, uploads = form.cleaned_data["name"], form.cleaned_data["uploads"]
            return redirect("corpus", corpora.add_uploads(request.user, name, form.reading(), uploads).pk)
    listed = Corpus.objects.select_related("job").defer("files")
    context = {
        "form": form,
        "page": page_of(request, listed.filter(is_refused=False)),
        "refused": listed.filter(is_refused=True, added_by=request.user),
    }
    return render(request, "runs/corpora.html", context)


def launch_form(request: SignedInRequest, corpus: Corpus) -> RunForm:
    """With `?like=`, it starts from that run's settings."""
    like = request.GET.get("like", "") if request.method == "GET" else ""
    initial = fields_of(run_for(request.user, like)) if re.fullmatch("[0-9]{1,18}", like) else {}
    return RunForm(request.user, corpus, **submitted(request), initial=initial)


def show(request: SignedInRequest, corpus: Corpus, **forms: Any) -> HttpResponse:
    files = []
    with suppress(InputError):  # the job's status says why there is no index
        files = corpora.open_index(corpus).files()
    context = {
        "corpus": corpus,
        "runs": corpus.runs.select_related("job").defer("settings", "files")[:20],
        "page": page_of(request, files, FILES_A_PAGE),
        "summary": summarised(files),
        "makes_new": corpora.stays_as_it_is(corpus),
        "reading_form": (reading_form := ReadingForm.of(corpus.reading)),
        "question": "" if corpus.job.is_active else reading_form.question_in(corpus.job.error),
    }
    return render(request, "runs/corpus.html", context | forms)


def corpus_page(request: SignedInRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        require_admin(request.user)
    corpus = find(pk)
    if "index_again" in request.POST:
        return read_again(request, corpus)
    form = launch_form(request, corpus)
    if form.is_valid():
        with errors_on(form):
            return redirect("run", runs.launch(request.user, **form.launch_arguments()).pk)
    return show(request, corpus, form=form)


def read_again(request: SignedInRequest, corpus: Corpus) -> HttpResponse:
    form = ReadingForm.of(corpus.reading, **submitted(request))
    if form.is_valid():
        with errors_on(form):
            reading = answered(corpus.reading, form.cleaned_data)
            return redirect("corpus", corpora.index_again(request.user, corpus, reading).pk)
    return show(request, corpus, form=RunForm(request.user, corpus), reading_form=form)


@require_POST
def act(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    ACTIONS[action](request.user, find(pk))
    return redirect("corpora") if action == "delete" else redirect("corpus", pk)
