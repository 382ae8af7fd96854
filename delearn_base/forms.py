from typing import Any

from django import forms
from django.core.files import File
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from delearn.errors import InputError
from delearn.tables import MAX_BYTES, read_words


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


def submitted(request: HttpRequest) -> dict[str, Any]:
    """Arguments that bind a form on POST and leave it blank otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file, initial) for file in data or [None]]


def content_of(upload: File) -> bytes:
    """One byte past the limit is enough for a reader to refuse it."""
    upload.seek(0)
    return upload.read(MAX_BYTES + 1)


class WordListField(forms.FileField):
    """For a form without a preview. A refusal says how to put the file right."""

    def clean(self, data: Any, initial: Any = None) -> list[str]:
        upload = super().clean(data)
        try:
            return read_words(upload.name, data=content_of(upload)) if upload else []
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
