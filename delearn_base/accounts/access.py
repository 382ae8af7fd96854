"""Pages are for signed-in staff unless they say otherwise, so a new page starts closed to annotators."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from delearn_base.accounts.models import User

View = TypeVar("View", bound=Callable[..., Any])


class SignedInRequest(HttpRequest):
    user: User


def open_to_annotators(view: View) -> View:
    view.open_to_annotators = True  # type: ignore[attr-defined]
    return view


def require_staff(user: User) -> None:
    if not user.is_staff:
        raise PermissionDenied


def require_admin(user: User | None) -> None:
    """No user means the server's command line, whose owner holds the data folder anyway."""
    if user and not user.is_admin:
        raise PermissionDenied("Only an admin can do this.")


class AccessMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        # A page names its user, since another tab may have signed the browser in as someone else.
        if "as" in request.GET and request.user.pk and request.GET["as"] != str(request.user.pk):
            raise PermissionDenied(
                translation.gettext("This browser has since been signed in as someone else.")
            )
        # API views set this too: they check a token or session, and the role, themselves.
        if not getattr(view, "login_required", True):
            return None
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not getattr(view, "open_to_annotators", False):
            require_staff(request.user)
            # Only annotators' pages are translated, and Django's own messages must not differ from ours.
            translation.activate("en")
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_store=True)
        return response
