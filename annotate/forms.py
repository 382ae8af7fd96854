from itertools import groupby
from typing import Any

from django import forms
from django.db.models import QuerySet

from annotate.models import Label, Study
from annotate.services.annotators import LINK_DAYS, MAX_LINK_DAYS
from annotate.services.studies import PROTOCOL
from delearn_site.accounts.models import User
from delearn_site.forms import WordListField
from runs.models import Iteration, Run, Status


def finished_iterations() -> QuerySet[Iteration]:
    return Iteration.objects.filter(run__job__status=Status.DONE).select_related("run__corpus")


class RankingsForm(forms.Form):
    iterations = forms.ModelMultipleChoiceField(
        finished_iterations(), error_messages={"required": "Choose at least one ranking."}
    )

    def __init__(self, *args: Any, study: Study | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.study = study

    def runs(self) -> list[tuple[Run, list[tuple[Iteration, bool]]]]:
        """The iterations on offer, by run, each with whether it is ticked."""
        offered = (
            finished_iterations()
            .defer("ranking", "run__profile", "run__settings")
            .order_by("-run_id", "number")
        )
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
    class Meta:
        model = Study
        fields = ["name", *PROTOCOL, "practice"]


class OpenStudyForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = ["name", "practice"]


class GuidelinesForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = ["guidelines"]
        widgets = {"guidelines": forms.Textarea({"rows": 18, "dir": "auto"})}


class DistractorsForm(forms.Form):
    words = WordListField(
        required=False, label="Your own distractors", help_text="A word a line, or a table."
    )


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="For you alone. Exports use a pseudonym.")
    days = forms.IntegerField(
        min_value=1, max_value=MAX_LINK_DAYS, initial=LINK_DAYS, label="Days that the link lasts"
    )


class ColleagueForm(forms.Form):
    colleague = forms.ModelChoiceField(User.objects.staff().filter(is_active=True), empty_label="Choose…")


class CommentForm(forms.Form):
    text = forms.CharField(max_length=2000)


class RulingForm(forms.Form):
    label = forms.ChoiceField(choices=Label.choices)
