from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm

from delearn.errors import InputError
from delearn_base.accounts import services
from delearn_base.accounts.models import User

ROLE_CHOICES = [(role.value, role.label) for role in services.STAFF_ROLES]


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        try:
            services.count_sign_in_attempt(self.cleaned_data.get("username", ""))
        except InputError as error:
            raise forms.ValidationError(str(error), code="throttled") from error
        cleaned = super().clean()
        if self.user_cache:
            services.forget_sign_in_attempts(self.user_cache)
        return cleaned


class WelcomeForm(SetPasswordForm):
    username = forms.CharField(max_length=150, validators=User._meta.get_field("username").validators)
    field_order = ["username"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.initial["username"] = user and user.username  # a dead link has no user
        self.fields["new_password1"].help_text = "At least ten characters, and not a common password."
        self.fields["new_password2"].help_text = ""

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if User.objects.filter(username=username).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError("Someone else has this name.")
        self.user.username = username
        return username


class NewUserForm(forms.Form):
    username = forms.CharField(max_length=150, help_text="Letters, digits and @ . + - _ only.")
    role = forms.ChoiceField(
        choices=ROLE_CHOICES,
        help_text="Researchers run studies. Admins also add corpora, launch runs and add people.",
    )


class PersonForm(forms.Form):
    """A row of the People page. It sends back what it showed, so an old tab changes only what was touched."""

    role = forms.ChoiceField(choices=ROLE_CHOICES, show_hidden_initial=True)
    is_active = forms.BooleanField(required=False, show_hidden_initial=True)

    def __init__(self, person: User, data: Any = None) -> None:
        shown = {"role": person.role, "is_active": person.is_active}
        super().__init__(data, prefix=str(person.pk), initial=shown, auto_id=False)
        self.person = person
        self.fields["role"].widget.attrs["aria-label"] = f"Role of {person}"
        self.fields["is_active"].widget.attrs["aria-label"] = f"{person} is active"

    def changes(self) -> dict[str, Any]:
        """Empty too for someone whom the page did not list."""
        return {name: self.cleaned_data[name] for name in self.changed_data} if self.is_valid() else {}


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What the token is for")
