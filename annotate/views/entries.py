"""The pages on which a lexicon is edited."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotate.access import lexicon_for
from annotate.models import Lexicon
from annotate.services import editing
from delearn.discovery.settings import MAX_TERM_CHARACTERS
from delearn.errors import InputError
from delearn.lexicon import Entry
from delearn.operators import PARTS_OF_SPEECH, REACHES
from delearn_base.accounts.access import SignedInRequest
from delearn_base.errors import errors_on
from runs.forms import TermsField


def text_field(help_text: str = "", required: bool = False, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "autocapitalize": "off", "spellcheck": "false"})
    return forms.CharField(
        required=required, max_length=MAX_TERM_CHARACTERS, help_text=help_text, widget=widget, **options
    )


class NewEntryForm(forms.Form):
    word = text_field("Its frame and examples are looked up in the corpus.", True, label="Word or phrase")


class EntryForm(forms.Form):
    citation = text_field("As speakers would look it up.", label="Citation form")
    part_of_speech = forms.ChoiceField(
        required=False, choices=[("", "unknown"), *zip(*[PARTS_OF_SPEECH] * 2, strict=True)]
    )
    particle = text_field()
    reflexive = text_field()
    marker = text_field("The preposition or complementiser that brings in what it reaches.")
    reaches = forms.MultipleChoiceField(
        required=False, choices=list(REACHES.items()), widget=forms.CheckboxSelectMultiple, label="It reaches"
    )
    word = text_field("As it is written in the corpus.", True, label="Head")
    forms = TermsField(help_text="With commas between.")


class SplitForm(forms.Form):
    citation = text_field(required=True, label="Citation form of the new entry")
    forms = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="Forms that move to it",
        help_text="With none ticked, the two share their forms.",
    )

    def __init__(self, entry: Entry, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if others := entry.operator.spellings[1:]:
            self.fields["forms"].choices = [(form, form) for form in others]  # type: ignore[attr-defined]
        else:
            del self.fields["forms"]


def after_saving(request: SignedInRequest, saved: Lexicon, made: list[Entry]) -> HttpResponse:
    """One entry that was made is opened, to be checked."""
    messages.success(request, f"This is version {saved.version}, which {saved.change}.")
    return (
        redirect("lexicon-entry", saved.pk, made[-1].key) if len(made) == 1 else redirect("lexicon", saved.pk)
    )


def entry_page(request: SignedInRequest, pk: int, key: str) -> HttpResponse:
    lexicon = lexicon_for(request.user, pk)
    entry = next((each for each in lexicon.entries if each.key == key), None)
    if entry is None:
        raise InputError("This version of the lexicon has no such entry.")
    sent = {request.POST.get("action"): request.POST}
    initial = entry.operator.as_dict() | {"forms": ", ".join(entry.operator.forms)}
    correction = EntryForm(sent.get("correct"), initial=initial)
    split = SplitForm(entry, sent.get("split"), prefix="split")
    for form, change in ((correction, editing.correct), (split, editing.split)):
        if form.is_valid():
            with errors_on(form):
                return after_saving(request, *change(request.user, lexicon, key, **form.cleaned_data))
    newest = lexicon.versions.latest("version")
    context = {
        "newest": newest,
        "is_current": entry in newest.entries,
        "successor": next(
            (each for each in newest.entries if each.operator.word == entry.operator.word), None
        ),
        "lexicon": lexicon,
        "entry": entry,
        "attested": editing.with_sentences(lexicon, [entry])[0][1],
        "correction": correction,
        "split": split,
        "corpus": editing.corpus_of(lexicon),
        "may_change": editing.may_change(request.user, lexicon),
    }
    return render(request, "lexicons/entry.html", context)


@require_POST
def edit(request: SignedInRequest, pk: int, action: str) -> HttpResponse:
    user, lexicon, ticked = request.user, lexicon_for(request.user, pk), request.POST.getlist("ticked")
    if action == "add":
        if not (form := NewEntryForm(request.POST)).is_valid():
            raise InputError(f"Type a word or phrase of up to {MAX_TERM_CHARACTERS} characters.")
        return after_saving(request, *editing.add(user, lexicon, **form.cleaned_data))
    if action == "restore":
        return after_saving(request, *editing.restore(user, lexicon))
    return after_saving(request, *ON_TICKED[action](user, lexicon, ticked))


ON_TICKED = {"merge": editing.merge, "remove": editing.remove, "known": editing.add_known}
ACTIONS = ["add", "restore", *ON_TICKED]
