from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from delearn_base.accounts import audit, services
from delearn_base.accounts.access import SignedInRequest, require_admin
from delearn_base.accounts.forms import NewUserForm, PersonForm, SignInForm, TokenForm, WelcomeForm
from delearn_base.accounts.models import Event, User
from delearn_base.accounts.signing_in import sign_in_by
from delearn_base.errors import errors_on
from delearn_base.forms import submitted
from delearn_base.paging import page_of


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_invalid(self, form: BaseForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


class Welcome(auth_views.PasswordResetConfirmView):
    form_class = WelcomeForm
    template_name = "accounts/welcome.html"
    post_reset_login = True
    success_url = reverse_lazy("home")
    token_generator = services.PasswordTokens()


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed. Your other browsers are signed out."


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    link = services.find_link(secret)
    if link is None or link.has_expired:
        return render(request, "accounts/dead_link.html", {"expired": link}, status=410)
    # Someone who tries out another person's link must not start labelling in their name unawares.
    if request.method != "POST" and request.user.is_authenticated and request.user != link.user:
        return render(request, "accounts/switch.html")
    sign_in_by(link, request)
    return redirect("home")


def account(request: SignedInRequest) -> HttpResponse:
    form, secret = TokenForm(**submitted(request)), None
    if form.is_valid():
        _, secret = services.create_token(request.user, form.cleaned_data["name"])
        form = TokenForm()
    return render(request, "accounts/account.html", {"form": form, "secret": secret})


@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    services.revoke_token(request.user, pk)
    return redirect("account")


def people(request: SignedInRequest) -> HttpResponse:
    require_admin(request.user)
    form = NewUserForm(**submitted(request))
    if form.is_valid():
        with errors_on(form):
            return show_password_link(request, services.add_staff(request.user, **form.cleaned_data))
    rows = [PersonForm(person) for person in User.objects.staff()]
    return render(request, "accounts/people.html", {"form": form, "rows": rows})


@require_POST
def change_people(request: SignedInRequest) -> HttpResponse:
    require_admin(request.user)
    rows = [PersonForm(person, request.POST) for person in User.objects.staff()]
    changed = [row for row in rows if row.changes()]
    with transaction.atomic():
        for row in changed:
            services.change_staff(request.user, row.person, **row.changes())
    names = ", ".join(str(row.person) for row in changed)
    messages.success(request, f"Saved {names}." if changed else "Nothing was changed.")
    return redirect("people")


@require_POST
def new_password_link(request: SignedInRequest, pk: int) -> HttpResponse:
    return show_password_link(request, get_object_or_404(User.objects.staff(), pk=pk))


def show_password_link(request: SignedInRequest, person: User) -> HttpResponse:
    link = request.build_absolute_uri(services.password_link(request.user, person))
    return render(request, "accounts/password_link.html", {"person": person, "link": link})


def lab_log(request: SignedInRequest) -> HttpResponse:
    require_admin(request.user)
    events = Event.objects.filter(scope=audit.LAB).select_related("user")
    return render(request, "accounts/log.html", {"page": page_of(request, events, 100)})
