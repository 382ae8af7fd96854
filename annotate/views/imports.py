"""Import forms. Each sends its file twice, first for the preview, so nothing waits on the server between."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotate.access import results_for
from annotate.services import imported, imports
from annotate.views.studies import show
from delearn.tables import MAX_BYTES
from delearn_site.accounts.access import SignedInRequest
from delearn_site.errors import errors_on
from delearn_site.forms import submitted


def table_field(help_text: str) -> forms.FileField:
    return forms.FileField(help_text=help_text, widget=forms.FileInput({"data-max-bytes": MAX_BYTES}))


def name_field(help_text: str) -> forms.CharField:
    return forms.CharField(required=False, max_length=imports.MAX_NAME_CHARACTERS, help_text=help_text)


class RankingForm(forms.Form):
    file = table_field("CSV, TSV or xlsx: a word a line, best first, or a word column with rank or score.")
    name = name_field("The file's name, if left empty.")


class LabelsForm(forms.Form):
    file = table_field("The columns word, annotator and label; or word, then a column for each annotator.")
    annotator = name_field("Only for a file that names nobody. The file's name, if left empty.")


def ranking(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form, preview = results_for(request.user, pk), RankingForm(**submitted(request)), None
    if form.is_valid():
        with errors_on(form):
            if "confirm" in request.POST:
                read = imports.import_ranking(request.user, study, **form.cleaned_data)
                messages.success(request, f"“{read.name}” is in the pool.")
                return redirect("study-pool", pk)
            preview = imports.preview_ranking(request.user, study, **form.cleaned_data)
    return show(request, "imports/ranking.html", study, form=form, preview=preview)


def labels(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form, preview = results_for(request.user, pk), LabelsForm(**submitted(request)), None
    if form.is_valid():
        with errors_on(form):
            if "confirm" in request.POST:
                read = imports.import_labels(request.user, study, **form.cleaned_data)
                messages.success(request, f"Imported {read.total:,} label{pluralize(read.total)}.")
                return redirect("study-results", pk)
            preview = imports.preview_labels(request.user, study, **form.cleaned_data)
    earlier = study.annotators.filter(user=None)
    return show(request, "imports/labels.html", study, form=form, preview=preview, imported=earlier)


@require_POST
def remove_labels(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    imported.remove_labels(
        request.user, get_object_or_404(results_for(request.user, pk).annotators, pk=annotator)
    )
    return redirect("import-labels", pk)
