"""A study's Import tab: rankings, labels and distractors from elsewhere."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotate.access import results_for
from annotate.services import imported, imports, studies
from annotate.views.studies import show
from delearn_base.accounts.access import SignedInRequest
from delearn_base.previews import TableForm, table_field

WORD_LIST_HELP = "A word or phrase a line, or CSV, TSV or xlsx with a word column."


def name_field(help_text: str) -> forms.CharField:
    return forms.CharField(required=False, max_length=imports.MAX_NAME_CHARACTERS, help_text=help_text)


class RankingForm(TableForm):
    file = table_field("CSV, TSV or xlsx: a word a line, best first, or a word column with rank or score.")
    name = name_field("The file's name, if left empty.")


class LabelsForm(TableForm):
    file = table_field(
        "The columns word, annotator and label; or word, then a column for each annotator. Or an export from "
        "Label Studio, doccano, Prodigy, MTurk, Qualtrics or Google Forms."
    )
    annotator = name_field("For a file with one person's labels. The file's name, if it names nobody.")


class DistractorsForm(TableForm):
    file = table_field(WORD_LIST_HELP)


def ranking(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form = results_for(request.user, pk), RankingForm(request)
    if read := form.handle(imports.preview_ranking, imports.import_ranking, request.user, study):
        messages.success(request, f"“{read.name}” is in the pool.")
        return redirect("study-pool", pk)
    return show(request, "imports/ranking.html", study, form=form)


def labels(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form = results_for(request.user, pk), LabelsForm(request)
    if read := form.handle(imports.preview_labels, imports.import_labels, request.user, study):
        messages.success(request, f"Imported {read.total:,} label{pluralize(read.total)}.")
        return redirect("study-results", pk)
    return show(request, "imports/labels.html", study, form=form, imported=study.annotators.filter(user=None))


def distractors(request: SignedInRequest, pk: int) -> HttpResponse:
    study, form = results_for(request.user, pk), DistractorsForm(request)
    if "clear" in request.POST:
        studies.set_distractors(request.user, study, [])
        return redirect("import-distractors", pk)
    if form.handle(imports.preview_distractors, imports.import_distractors, request.user, study):
        messages.success(request, "Distractors now come from your list.")
        return redirect("import-distractors", pk)
    return show(request, "imports/distractors.html", study, form=form)


@require_POST
def remove_labels(request: SignedInRequest, pk: int, annotator: int) -> HttpResponse:
    imported.remove_labels(
        request.user, get_object_or_404(results_for(request.user, pk).annotators, pk=annotator)
    )
    return redirect("import-labels", pk)
