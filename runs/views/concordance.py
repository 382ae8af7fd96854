from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from delearn.corpus import Concordance
from delearn_base.accounts.access import SignedInRequest
from delearn_base.errors import errors_on
from delearn_base.paging import page_of
from runs.access import run_for
from runs.forms import TermsField
from runs.marking import in_context
from runs.models import Corpus
from runs.services.corpora import open_index
from runs.views.corpora import find

LINES_A_PAGE = 50
OFFERED_CLUES = 30


class ConcordanceForm(forms.Form):
    term = forms.CharField(
        required=False,
        label="Word or phrase",
        widget=forms.TextInput({"dir": "auto", "autocapitalize": "off", "spellcheck": "false"}),
        help_text="Type ... for a gap, and | between alternatives.",
    )
    all_forms = forms.BooleanField(required=False, label="In all its forms")
    clues = TermsField(help_text="Any words or phrases, with commas between. Empty for every sentence.")
    without = forms.BooleanField(required=False, label="Only sentences without them")
    run = forms.IntegerField(required=False, min_value=1, max_value=2**31, widget=forms.HiddenInput)


def offered_clues(request: SignedInRequest, corpus: Corpus, run_id: int | None) -> list[str]:
    """The clues of the run that the visitor comes from, and then the language's seeds."""
    last = run_id and run_for(request.user, run_id).iterations.values_list("clues", flat=True).last()
    return list(dict.fromkeys([*(last or ()), *corpus.profile.seeds]))


def concordance_page(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus, form = find(pk), ConcordanceForm(request.GET)
    context: dict[str, Any] = {"corpus": corpus, "form": form}
    if form.is_valid():
        query = form.cleaned_data.copy()
        offered = offered_clues(request, corpus, query.pop("run"))
        with errors_on(form):
            index = open_index(corpus)
            context["offered"] = [clue for clue in offered if index.numbers(clue)][:OFFERED_CLUES]
            if query["term"]:
                lines = Concordance(index, **query)
                page = page_of(request, lines, LINES_A_PAGE)
                context |= {
                    "total": lines.total,
                    "page": page,
                    "lines": list(map(in_context, page)),
                    "absent_clues": lines.absent_clues,
                }
    return render(request, "runs/concordance.html", context)
