from itertools import groupby
from typing import Any

from django import forms
from django.db.models import QuerySet

from annotate.models import Label, LateLabel, Study
from annotate.services.annotators import LINK_DAYS, MAX_LINK_DAYS
from annotate.services.studies import PROTOCOL
from delearn_base.accounts.models import User
from runs.access import runs_for
from runs.models import Iteration, Run, Status


def finished_iterations(user: User) -> QuerySet[Iteration]:
    finished = runs_for(user).filter(job__status=Status.DONE)
    return Iteration.objects.filter(run__in=finished).select_related("run__corpus")


class RankingsForm(forms.Form):
    iterations = forms.ModelMultipleChoiceField(
        Iteration.objects.none(),
        error_messages={
            "required": "Choose at least one ranking.",
            "invalid_choice": "A run that you chose has been deleted, or is closed to you. Choose again.",
        },
    )

    def __init__(self, user: User, *args: Any, study: Study | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.study, self.offered = study, finished_iterations(user)
        self.fields["iterations"].queryset = self.offered  # type: ignore[attr-defined]

    def runs(self) -> list[tuple[Run, list[tuple[Iteration, bool]]]]:
        """The iterations on offer, by run, each with whether it is ticked."""
        offered = self.offered.defer("ranking", "run__profile", "run__settings").order_by("-run_id", "number")
        pooled = set(self.study.rankings.values_list("run", "iteration")) if self.study else set()
        if self.study:
            offered = offered.filter(run__corpus__language=self.study.language)
        ticked = {str(pk) for pk in self["iterations"].value() or []}
        fresh = (each for each in offered if (each.run_id, each.number) not in pooled)
        return [
            (run, [(each, str(each.pk) in ticked) for each in iterations])
            for run, iterations in groupby(fresh, lambda each: each.run)
        ]


class StudyForm(forms.ModelForm):
    def clean_budget(self) -> int:
        return self.cleaned_data["budget"] or 0

    class Meta:
        model = Study
        fields = ["name", *PROTOCOL, "budget", "practice"]


class OpenStudyForm(StudyForm):
    class Meta:
        model = Study
        fields = ["name", "budget", "practice"]


class GuidelinesForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = ["guidelines"]
        widgets = {"guidelines": forms.Textarea({"rows": 18, "dir": "auto"})}


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="For you alone. Exports use a pseudonym.")
    days = forms.IntegerField(
        min_value=1, max_value=MAX_LINK_DAYS, initial=LINK_DAYS, label="Days that the link lasts"
    )


class ColleagueForm(forms.Form):
    colleague = forms.ModelChoiceField(User.objects.staff().filter(is_active=True), empty_label="Choose…")


class DebateForm(forms.Form):
    """A comment, a final label, or both."""

    text = forms.CharField(required=False, max_length=2000)
    label = forms.ChoiceField(required=False, choices=Label.choices)
    replaces = forms.CharField(required=False)


class LateLabelsForm(forms.Form):
    chosen = forms.ModelMultipleChoiceField(
        LateLabel.objects.all(), error_messages={"required": "Tick at least one label."}
    )
    counts = forms.BooleanField(required=False)
