import re
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst

from delearn.corpus import FORMATS, Choice, Reading, shipped_profiles
from delearn.corpus.reading import ALL_FILES, NO_MATCH, OPTIONS, SKIP
from delearn.discovery import METHODS, Settings
from delearn.discovery.settings import NUMBER_LIMITS
from delearn.errors import InputError
from delearn_base.accounts.models import User
from delearn_base.forms import ManyFilesField, WordListField
from runs import teachers
from runs.models import Corpus, Run
from runs.services.corpora import open_index

LISTS = {"seed_list": "seeds", "npi_list": "npi_list"}  # each file field, and the setting that it fills
METHOD_CHOICES = [(name, f"{name}: {method.summary}") for name, method in METHODS.items()]
OPTION = re.compile(r"\(--(read-as|column|lines|encoding) ?(\w*)\)|: --read-as (.+)\.$")


def language_choices() -> list[tuple[str, str]]:
    return [
        ("", "Choose…"),
        *((each.code, each.name) for each in shipped_profiles()),
        ("other", "Another language"),
    ]


def answered(reading: Reading, data: dict[str, Any]) -> Reading:
    """`reading`, with what a form or the API says. A choice takes the place of that for the same files."""
    given = {name: data[name] for name in OPTIONS if name in data}
    chosen = reading.choosing(Choice(data.get("only") or ALL_FILES, **given)) if given else reading
    encoding = data.get("encoding", reading.encoding) or "utf-8"
    tokenized = reading.tokenized if data["tokenized"] is None else data["tokenized"]
    return replace(chosen, encoding=encoding, tokenized=tokenized)


class ReadingForm(forms.Form):
    read_as = forms.ChoiceField(
        required=False,
        choices=[
            ("", "What it looks like"),
            *((key, each.title) for key, each in FORMATS.items()),
            (SKIP, "Leave out"),
        ],
    )
    column = forms.CharField(
        required=False,
        max_length=200,
        help_text="The heading, number, JSON field or XML element of the text.",
    )
    lines = forms.ChoiceField(
        required=False,
        choices=[
            ("", "What they look like"),
            ("join", "Join: they are wrapped paragraphs"),
            ("keep", "Keep: each stands alone"),
        ],
    )
    only = forms.CharField(
        required=False,
        max_length=500,
        label="For which files",
        help_text="A name, or a pattern such as *.csv. All, if left empty.",
    )
    encoding = forms.CharField(required=False, max_length=40, initial="utf-8")
    tokenized = forms.BooleanField(
        required=False, label="Already tokenised: a sentence a line, spaces between tokens"
    )

    @classmethod
    def of(cls, reading: Reading, **bound: Any) -> "ReadingForm":
        for_all = {
            key: value
            for each in reading.choices
            if each.files == ALL_FILES
            for key, value in each.given.items()
        }
        initial = {"encoding": reading.encoding, "tokenized": reading.tokenized, **for_all}
        return cls(**bound, initial=initial, auto_id="reading_%s")

    def clean(self) -> None:
        """The fields start with what holds for all files, and that is no choice for some of them."""
        if self.cleaned_data.get("only", "") not in ("", ALL_FILES):
            self.cleaned_data |= dict.fromkeys(OPTIONS.keys() - self.changed_data, "")

    def question_in(self, error: str) -> str:
        """An error that this form answers, with its fields in place of the command's options."""

        def field(name: str, value: str = "") -> str:
            captions = dict(getattr(self.fields[name], "choices", ()))
            caption = f": {captions[value].partition(':')[0]}" if value and value in captions else ""
            return f"{self[name].label}{caption}"

        def reworded(found: re.Match[str]) -> str:
            if not found[3]:
                return f"(“{field(found[1].replace('-', '_'), found[2])}”)"
            name = found[3].strip("'").removesuffix(f"={SKIP}")
            return f", choose “{field('read_as', SKIP)}”, and put {name} in “{field('only')}”."

        return OPTION.sub(reworded, error) if OPTION.search(error) or NO_MATCH in error else ""

    @property
    def reading_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ReadingForm.base_fields]


class CorpusForm(ReadingForm):
    uploads = ManyFilesField(
        label="Files",
        allow_empty_file=True,
        help_text="Text, CSV, JSON, Parquet, XML, HTML, CoNLL-U, vertical or subtitles; also in archives.",
    )
    language = forms.ChoiceField(choices=language_choices)
    code = forms.CharField(required=False, max_length=35, label="Its code", help_text="Such as sv, he or sw.")
    name = forms.CharField(required=False, max_length=200, help_text="The first file's name, if left empty.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["uploads"].widget.attrs |= {"multiple": True, "data-max-bytes": settings.MAX_UPLOAD_BYTES}

    def reading(self) -> Reading:
        data = self.cleaned_data
        language = data["code"] if data["language"] == "other" else data["language"]
        if not language:
            raise InputError("Give the language's code, such as sv for Swedish.")
        return answered(Reading(language), data)


class TermsField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"dir": "auto", "autocapitalize": "off", "spellcheck": "false"})
        super().__init__(required=False, widget=widget, **kwargs)

    def clean(self, value: Any) -> list[str]:
        return [term.strip() for term in re.split(r"[,;，；、،]", super().clean(value)) if term.strip()]


def number_field(name: str, label: str, help_text: str = "") -> forms.IntegerField:
    low, high = NUMBER_LIMITS[name]
    return forms.IntegerField(
        required=False,
        min_value=low,
        max_value=high,
        initial=getattr(Settings, name),
        label=label,
        help_text=help_text,
    )


class SeedsForm(forms.Form):
    method = forms.ChoiceField(choices=METHOD_CHOICES, required=False)
    seeds = TermsField(
        help_text="The language's words or phrases for “any” or “ever”, with commas between. "
        "Empty for the method's own."
    )
    known = TermsField(
        label="Known operators", help_text="Plain negation and the like. Their sentences are set aside."
    )

    def clean_method(self) -> str:
        return self.cleaned_data["method"] or Settings.method


class RunForm(SeedsForm):
    name = forms.CharField(required=False, max_length=200)
    teacher = forms.IntegerField(
        required=False,
        widget=forms.Select,
        help_text="The operators that transfer learns from. They may be of any language.",
    )
    iterations = number_field("iterations", "Iterations after the first ranking")
    min_frequency = number_field(
        "min_frequency", "Fewest occurrences of a candidate", "Empty for the method's own."
    )
    min_contexts = number_field(
        "min_contexts", "Fewest contexts of a candidate", "Empty for the method's own."
    )
    n = number_field("n", "Top operators in the first pseudo-NPI step (n)")
    n_r = number_field("n_r", "Pseudo-NPIs learned an iteration (n_r)")
    frames = number_field(
        "frames",
        "Top candidates that get a citation form and a frame",
        "Empty for the method's own. The language's parser is downloaded when it is first needed.",
    )
    seed_list = WordListField(
        required=False,
        label="Seeds from a file",
        help_text="They join any that you typed. Those of the file that never occur are skipped.",
    )
    npi_list = WordListField(required=False, label="Learn pseudo-NPIs only from this list")

    def __init__(self, user: User, corpus: Corpus, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.corpus = corpus
        self.fields["known"].initial = ", ".join(corpus.profile.known)
        chosen = str(self["teacher"].value())
        offered = teachers.offered_to(user, int(chosen) if re.fullmatch("[0-9]{1,18}", chosen) else None)
        self.fields["teacher"].widget.choices = [("", capfirst(teachers.SHIPPED)), *offered]

    @property
    def advanced(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in SeedsForm.base_fields]

    @property
    def shows_advanced(self) -> bool:
        return bool(self.initial) or any(field.errors for field in self.advanced)

    @property
    def attached(self) -> list[tuple[forms.BoundField, list[str]]]:
        """A page cannot fill a file field in, so it sends these lists back as `kept_<field>`."""
        values = self.cleaned_data if self.is_bound else self.initial
        return [(self[name], values[name]) for name in LISTS if values.get(name)]

    def clean(self) -> None:
        for name, setting in LISTS.items():
            try:
                kept = forms.CharField(required=False).clean(self.data.get(f"kept_{name}")).splitlines()
                checked = Settings.from_dict({setting: self.cleaned_data.get(name) or kept})
                self.cleaned_data[name] = list(getattr(checked, setting))
            except InputError as error:
                self.add_error(name, str(error))

    def settings(self) -> Settings:
        """Whatever was typed must occur in the corpus. Only a file's seeds may be absent."""
        given = self.cleaned_data.items()
        data = {name: value for name, value in given if value is not None and name not in ("name", "teacher")}
        listed, index = data.pop("seed_list"), open_index(self.corpus)
        typed = Settings.from_dict(data)
        if typed.seeds:
            typed.resolve(index)
        if absent := typed.absent_known(index):
            raise InputError(f"Correct or remove the known operators that never occur: {', '.join(absent)}.")
        return replace(typed, seeds=(*typed.seeds, *listed), skip_absent_seeds=bool(listed))

    def launch_arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "corpus": self.corpus,
            "settings": self.settings(),
            "name": data["name"],
            "teacher": data["teacher"],
        }


def fields_of(run: Run) -> dict[str, Any]:
    """A `RunForm`'s values that repeat a run. Its method's defaults stay empty, so they follow the method."""
    used, index = run.settings, open_index(run.corpus)
    own = Settings(used["method"])
    seeds = [seed for seed in own.seeds_for(index.profile) if index.frequency(seed)]
    defaults = {**METHODS[own.method].defaults, "seeds": seeds}
    chosen = {name: value for name, value in used.items() if value != defaults.get(name)}
    chosen["teacher"] = run.guidance.lexicon
    if used["skip_absent_seeds"]:
        return chosen | {"seeds": "", "seed_list": used["seeds"], "known": ", ".join(used["known"])}
    return chosen | {name: ", ".join(chosen.get(name, [])) for name in ("seeds", "known")}
