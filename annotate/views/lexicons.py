from collections import defaultdict

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotate.access import lexicon_for, lexicons_for, study_for
from annotate.models import Stage
from annotate.results.lexicons import comparison
from annotate.services import editing, lexicons
from annotate.views.entries import NewEntryForm
from annotate.views.imports import WORD_LIST_HELP, name_field
from delearn_base.accounts.access import SignedInRequest, require_admin
from delearn_base.downloads import download
from delearn_base.errors import errors_on
from delearn_base.paging import page_of
from delearn_base.previews import TableForm, table_field
from runs.models import Corpus, Run, Status
from runs.views.corpora import launch_form


class ListForm(TableForm):
    file = table_field(WORD_LIST_HELP)
    language = forms.CharField(max_length=35, initial="en", help_text="Its code, such as en or ro.")
    name = name_field("The file's name, if left empty.")


def lexicon_list(request: SignedInRequest) -> HttpResponse:
    listed = lexicons_for(request.user).newest().select_related("study").defer("operators", "judged")
    context = {
        "page": page_of(request, listed),
        "ready": request.user.studies.filter(stage=Stage.CLOSED, lexicons=None)[:10],
    }
    return render(request, "lexicons/list.html", context)


def import_list(request: SignedInRequest) -> HttpResponse:
    form = ListForm(request, initial=request.GET.dict())
    if lexicon := form.handle(lexicons.preview_list, lexicons.import_list, request.user):
        return redirect("lexicon", lexicon.pk)
    return render(request, "imports/list.html", {"form": form})


@require_POST
def from_study(request: SignedInRequest, pk: int) -> HttpResponse:
    return redirect("lexicon", lexicons.from_study(request.user, study_for(request.user, pk)).pk)


def lexicon_page(request: SignedInRequest, pk: int) -> HttpResponse:
    lexicon = lexicon_for(request.user, pk)
    others = (
        lexicons_for(request.user).newest().filter(language=lexicon.language).exclude(series=lexicon.series)
    )
    versions = list(lexicon.versions.select_related("created_by").defer("operators", "judged"))
    page = page_of(request, lexicon.entries, 100)
    may_change, is_newest = editing.may_change(request.user, lexicon), lexicon == versions[0]
    corpora = Corpus.objects.filter(language=lexicon.language, job__status=Status.DONE)
    context = {
        "lexicon": lexicon,
        "page": page,
        "entries": editing.with_sentences(lexicon, list(page)),
        "versions": versions,
        "is_newest": is_newest,
        "may_change": may_change,
        "is_editable": may_change and is_newest,
        "known": editing.known_operators(lexicon),
        "new_entry": NewEntryForm(),
        "others": others.only("name", "version")[:50],
        "corpora": corpora.only("name")[:50],
        "follow_ups": Run.objects.filter(lexicons__series=lexicon.series).only("name").distinct()[:20],
        "is_english": lexicon.versions.english().exists(),
    }
    return render(request, "lexicons/lexicon.html", context)


def file(request: SignedInRequest, pk: int, extension: str) -> HttpResponse:
    content = lexicons.export(request.user, lexicon_for(request.user, pk), extension)
    return download(content, f"lexicon-{pk}.{extension}")


def compare(request: SignedInRequest, pk: int, other: int) -> HttpResponse:
    lexicon, listed = (lexicon_for(request.user, each) for each in (pk, other))
    exhibit, groups = comparison(lexicon, listed), defaultdict(list)
    for word, place, _ in exhibit.rows:
        groups[place].append(word)
    context = {"lexicon": lexicon, "other": listed, "exhibit": exhibit, "groups": dict(groups)}
    return render(request, "lexicons/compare.html", context)


def comparison_file(request: SignedInRequest, pk: int, other: int) -> HttpResponse:
    lexicon, listed = (lexicon_for(request.user, each) for each in (pk, other))
    return download(
        lexicons.export_comparison(request.user, lexicon, listed), f"lexicon-{pk}-against-{other}.csv"
    )


def follow_up(request: SignedInRequest, pk: int, corpus: int) -> HttpResponse:
    lexicon = lexicon_for(request.user, pk)
    require_admin(request.user)
    chosen = get_object_or_404(Corpus.objects.select_related("job"), pk=corpus, language=lexicon.language)
    form = launch_form(request, chosen)
    if form.is_valid():
        with errors_on(form):
            run = lexicons.follow_up(request.user, lexicon, **form.launch_arguments())
            return redirect("run", run.pk)
    return render(request, "lexicons/follow_up.html", {"lexicon": lexicon, "corpus": chosen, "form": form})


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    lexicons.delete(request.user, lexicon_for(request.user, pk))
    return redirect("lexicons")
