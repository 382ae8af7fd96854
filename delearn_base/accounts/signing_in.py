"""Signing in by personal link. People open theirs again and again, with earlier tabs still open."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.utils.crypto import constant_time_compare, salted_hmac

from delearn_base.accounts.models import SignInLink, User

HALF = CSRF_SECRET_LENGTH // 2


def made_out_to(user: User, csrf_secret: str) -> str:
    """The secret with its second half replaced by a signature, which shows whose it is without a session."""
    signature = salted_hmac("csrf owner", f"{user.pk} {csrf_secret[:HALF]}", algorithm="sha256")
    return csrf_secret[:HALF] + signature.hexdigest()[:HALF]


def sign_in_by(link: SignInLink, request: HttpRequest) -> None:
    """`login` draws a new CSRF secret, which voids every open form. That is right only for a new person."""
    if request.user != link.user:
        earlier = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        login(request, link.user)
        is_theirs = constant_time_compare(earlier, made_out_to(link.user, earlier))
        request.META["CSRF_COOKIE"] = made_out_to(
            link.user, earlier if is_theirs else request.META["CSRF_COOKIE"]
        )
    request.session.set_expiry(link.expires_at)
