"""Forms that bring in a table. Each sends its file for a preview and then for good, so nothing waits on
the server between the two."""

import hashlib
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from django import forms
from django.http import HttpRequest

from delearn.errors import InputError
from delearn.tables import MAX_BYTES, Choices, Layout, LayoutError
from delearn.tables.cells import folded
from delearn.tables.layout import OPTIONS
from delearn_base.forms import content_of, submitted

Stored = TypeVar("Stored")


class Preview(Protocol):
    @property
    def layout(self) -> Layout: ...

    @property
    def stakes(self) -> object:
        """What the preview shows that can change while the file stays the same."""


def table_field(help_text: str) -> forms.FileField:
    return forms.FileField(help_text=help_text, widget=forms.FileInput({"data-max-bytes": MAX_BYTES}))


class TableForm(forms.Form):
    """Has a `file`. A request from htmx only previews it, and an ordinary one stores it."""

    preview: Preview | None = None
    layout: Layout | None = None
    fingerprint = ""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**submitted(request), **kwargs)
        self.posted, self.is_preview = request.POST, "HX-Request" in request.headers
        if self.is_preview:
            for name in self.fields.keys() - {"file"}:
                self.fields[name].required = False

    def handle(
        self, preview: Callable[..., Preview], store: Callable[..., Stored], *first: Any
    ) -> Stored | None:
        """Both take `first`, the fields and `choices`. If nothing is stored, the form shows why."""
        if not self.is_valid():
            return None
        try:
            arguments = self.cleaned_data | {"choices": self.choices()}
            shown = preview(*first, **arguments)
            if self.is_preview:
                self.preview, self.layout, self.fingerprint = shown, shown.layout, self.fingerprint_of(shown)
                return None
            if self.posted.get("previewed") not in (None, self.fingerprint_of(shown)):
                raise InputError(
                    "The file or the study has changed since the preview. Choose the file again."
                )
            return store(*first, **arguments)
        except LayoutError as error:
            # After an ordinary request the browser no longer holds the file, so there is nothing to adjust.
            self.layout = error.layout if self.is_preview else None
            self.add_error(None, error.problem)
        except InputError as error:
            self.add_error(None, str(error))
        return None

    def choices(self) -> Choices:
        options: dict[str, Any] = {name: self.posted.get(name) for name in OPTIONS}
        lists = {name: self.posted.getlist(name) for name in ("column", "value")}
        return Choices.parse(options | lists | {"header": self.header_line()})

    @property
    def hidden_values(self) -> list[str]:
        """The meanings chosen for labels that this reading does not show, since a later one may."""
        shown = {folded(value.text) for value in self.layout.values} if self.layout else set()
        return [each for each in self.posted.getlist("value") if folded(each.partition("=")[2]) not in shown]

    def header_line(self) -> int | None:
        line = self.posted.get("header", "")
        return int(line) if line.isdecimal() and len(line) < 10 else None

    def fingerprint_of(self, preview: Preview) -> str:
        seen = ascii([preview.layout, preview.stakes]).encode()
        return hashlib.sha256(content_of(self.cleaned_data["file"]) + seen).hexdigest()
