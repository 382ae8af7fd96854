from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from delearn.entailment import DEFAULT_SYSTEM, missing
from delearn_base.accounts.access import SignedInRequest
from delearn_base.errors import errors_on
from entail import services
from entail.explanation import Explanation
from entail.forms import PairForm

EXAMPLES = {
    "A ban reaches down": ("The law bans narcotic use.", "The law bans opium use."),
    "A sighting does not": ("The police observed narcotic use.", "The police observed opium use."),
    "Doubt": ("We doubt that she owns a dog.", "We doubt that she owns a poodle."),
    "Two negatives": ("Nobody left without a warm coat.", "Nobody left without a coat."),
    "Who did it?": ("The Senate praised the governor.", "The governor praised the Senate."),
    "A news story": (
        "After three years of talks in Geneva, the World Health Organization announced on Monday that a "
        "dozen Brazilian laboratories, most of them run by universities, will manufacture the new vaccine, "
        "although officials warned that few doses can reach the remote villages of the north before the "
        "rains begin in November.",
        "The WHO said that 12 laboratories in Brazil will manufacture a vaccine.",
    ),
}


def pair_page(request: SignedInRequest) -> HttpResponse:
    """The pair is in the address, so an explanation can be shared, and Back returns to the one before."""
    asked = {"system": DEFAULT_SYSTEM, "lexicon": "default"} | request.GET.dict()
    if "swap" in asked:
        del asked["swap"]
        asked |= {"text": asked.get("hypothesis", ""), "hypothesis": asked.get("text", "")}
        return redirect(reverse("entail", query=asked))
    has_pair = "text" in asked or "hypothesis" in asked
    form = PairForm(request.user, data=asked if has_pair else None, initial=asked)
    context = {"form": form, "examples": EXAMPLES, "missing": missing()}
    if form.is_valid() and not context["missing"]:
        with errors_on(form):
            context["why"] = Explanation(services.judge(request.user, **form.cleaned_data))
    return render(request, "entail/pair.html", context)
