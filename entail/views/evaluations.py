from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from delearn.entailment import missing
from delearn_base.accounts.access import SignedInRequest
from delearn_base.downloads import download
from delearn_base.paging import page_of
from entail import results, services
from entail.access import evaluation_for, evaluations_for
from entail.forms import EvaluationForm, SelectionForm

ACTIONS = {"cancel": services.cancel, "retry": services.retry, "delete": services.delete}


def evaluation_list(request: SignedInRequest) -> HttpResponse:
    ticked = ["default", *request.GET.getlist("lexicon")]
    form = EvaluationForm(request, initial={"lexicons": ticked})
    if made := form.handle(
        lambda file, choices, **_: services.preview(request.user, file, choices),
        lambda lexicons, **fields: services.launch(request.user, lexicon_keys=lexicons, **fields),
    ):
        return redirect("evaluation", made.pk)
    page = page_of(request, evaluations_for(request.user), 25)
    return render(request, "entail/evaluations.html", {"form": form, "page": page, "missing": missing()})


def dashboard(request: SignedInRequest, pk: int) -> HttpResponse:
    evaluation = evaluation_for(request.user, pk)
    context = {
        "evaluation": evaluation,
        "may_change": evaluation.may_be_changed_by(request.user),
        "tables": results.exhibits(evaluation) if evaluation.job.is_done else {},
    }
    return render(request, "entail/dashboard.html", context)


def pair_list(request: SignedInRequest, pk: int) -> HttpResponse:
    evaluation, form = evaluation_for(request.user, pk), SelectionForm(request.GET)
    if not form.is_valid():
        raise Http404
    entry = results.entry_of(evaluation, form.cleaned_data["entry"])
    show = form.cleaned_data["show"] or ("errors" if evaluation.labelled else "all")
    page = page_of(request, results.selected_pairs(entry, show), 20)
    rows = [(pair, list(zip(evaluation.entries.all(), pair.predictions.all(), strict=True))) for pair in page]
    context = {"evaluation": evaluation, "entry": entry, "show": show, "page": page, "rows": rows}
    return render(request, "entail/pairs.html", context | {"selections": results.SELECTIONS})


def export(request: SignedInRequest, pk: int, filename: str) -> HttpResponse:
    return download(results.export(evaluation_for(request.user, pk), filename), f"evaluation-{pk}-{filename}")


@require_POST
def act(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    ACTIONS[action](request.user, evaluation_for(request.user, pk))
    return redirect("evaluations") if action == "delete" else redirect("evaluation", pk)
