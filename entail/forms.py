from typing import Any

from django import forms

from delearn.entailment import DEFAULT_SYSTEM, MAX_CHARACTERS, SYSTEMS
from delearn_base.accounts.access import SignedInRequest
from delearn_base.accounts.models import User
from delearn_base.previews import TableForm, table_field
from entail.lexicons import names_for
from entail.results import SELECTIONS
from entail.services import MAX_PAIRS

SYSTEM_LABELS = {
    "monotone": "monotone: a proof, or else MENT",
    "hybrid": "hybrid: a proof, or else a neural model",
    "ment": "ment: MENT, weighing its checks",
    "ment-hard": "ment-hard: MENT, where any check says no",
}
SYSTEM_CHOICES = [(name, SYSTEM_LABELS[name]) for name in SYSTEMS]
LEXICON_LABELS = {"default": "default: common operators", "none": "none: grammar only"}
NO_SUCH_LEXICON = {"invalid_choice": "There is no such English lexicon. Choose one from the list."}


def lexicon_choices(user: User) -> list[tuple[str, str]]:
    return list((names_for(user) | LEXICON_LABELS).items())


def sentence_field(help_text: str) -> forms.CharField:
    return forms.CharField(max_length=MAX_CHARACTERS, widget=forms.Textarea({"rows": 2}), help_text=help_text)


class PairForm(forms.Form):
    text = sentence_field("Suppose that this is true.")
    hypothesis = sentence_field("Must this be true too?")
    system = forms.ChoiceField(choices=SYSTEM_CHOICES)
    lexicon = forms.ChoiceField(error_messages=NO_SUCH_LEXICON)

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["lexicon"].choices = lexicon_choices(user)  # type: ignore[attr-defined]


class EvaluationForm(TableForm):
    file = table_field(
        "RTE or FraCaS XML; or TSV, CSV, xlsx or JSON with text, hypothesis and, if you have it, label. "
        f"At most {MAX_PAIRS:,} pairs."
    )
    systems = forms.MultipleChoiceField(
        choices=SYSTEM_CHOICES, initial=[DEFAULT_SYSTEM], widget=forms.CheckboxSelectMultiple
    )
    lexicons = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        error_messages=NO_SUCH_LEXICON,
        help_text="The systems that prove are tried with each.",
    )
    name = forms.CharField(required=False, max_length=200, help_text="The file's name, if left empty.")

    def __init__(self, request: SignedInRequest, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.fields["lexicons"].choices = lexicon_choices(request.user)  # type: ignore[attr-defined]


class SelectionForm(forms.Form):
    entry = forms.IntegerField(required=False)
    show = forms.ChoiceField(choices=SELECTIONS, required=False)
