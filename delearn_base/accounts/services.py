from datetime import timedelta
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_base.accounts.access import require_admin, require_staff
from delearn_base.accounts.models import Role, SignInAttempt, SignInLink, Token, User
from delearn_base.accounts.secrets import digest, new_secret

STAFF_ROLES = [Role.RESEARCHER, Role.ADMIN]
SIGN_IN_WINDOW = timedelta(minutes=15)
SIGN_IN_ATTEMPTS = 10


class PasswordTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + user.password_link_salt

    def check_token(self, user: Any, token: str | None) -> bool:
        return user.is_active and super().check_token(user, token)


@transaction.atomic
def add_staff(admin: User | None, username: str, role: str) -> User:
    require_admin(admin)
    user = User(username=User.normalize_username(username), role=role)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    user.save()
    audit.record(admin, "added user", f"{user} as {role}")
    return user


@transaction.atomic
def change_staff(admin: User, user: User, **changes: Any) -> None:
    """Set `role`, `is_active` or both. What is not given stays as it is now, whoever changed it last."""
    require_admin(admin)
    if user == admin:
        raise InputError("Ask another admin to change your own account, so that the lab always keeps one.")
    user.refresh_from_db(from_queryset=User.objects.select_for_update())
    if changes.get("is_active", user.is_active) != user.is_active:
        revoke_links(user)
        user.tokens.all().delete()
    for field, value in changes.items():
        setattr(user, field, value)
    user.save(update_fields=changes)
    audit.record(
        admin, "changed user", f"{user}: {user.role}, {'active' if user.is_active else 'deactivated'}"
    )


@transaction.atomic
def password_link(admin: User | None, user: User) -> str:
    """A path at which to choose a password. It lasts three days, unless it is used or replaced."""
    require_admin(admin)
    if not user.is_active:
        raise InputError(f"{user} is deactivated. Make them active on the People page first.")
    user.password_link_salt = new_secret()
    user.save(update_fields=["password_link_salt"])
    audit.record(admin, "made a password link", user)
    key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("welcome", args=[key, PasswordTokens().make_token(user)])


def first_admin_link() -> str | None:
    """A path at which to create the admin, for as long as no admin has a password."""
    admins = User.objects.filter(role=Role.ADMIN, is_active=True)
    if any(admin.has_usable_password() for admin in admins):
        return None
    return password_link(None, admins.order_by("id").first() or add_staff(None, "admin", Role.ADMIN))


def add_annotator_account() -> User:
    user = User(username=f"annotator-{digest(new_secret())[:12]}", role=Role.ANNOTATOR)
    user.set_unusable_password()
    user.save()
    return user


def sign_in_link(user: User, days: int) -> str:
    secret = new_secret()
    SignInLink.objects.create(user=user, digest=digest(secret), expires_at=timezone.now() + timedelta(days))
    return reverse("join", args=[secret])


def find_link(secret: str) -> SignInLink | None:
    """A link that has not been revoked. It may have expired."""
    return SignInLink.objects.filter(digest=digest(secret), user__is_active=True).first()


@transaction.atomic
def revoke_links(user: User) -> None:
    """End their links of both kinds, and their sessions."""
    user.links.all().delete()
    user.session_salt, user.password_link_salt = new_secret(), new_secret()
    user.save(update_fields=["session_salt", "password_link_salt"])


def count_sign_in_attempt(username: str) -> None:
    """Counted before the password is checked, so that parallel guesses cannot slip past the limit."""
    SignInAttempt.objects.filter(at__lt=timezone.now() - SIGN_IN_WINDOW).delete()
    attempt = SignInAttempt.objects.create(username=User.normalize_username(username)[:150])
    if SignInAttempt.objects.filter(username=attempt.username).count() > SIGN_IN_ATTEMPTS:
        attempt.delete()
        raise InputError("Too many attempts to sign in with this name. Try again in 15 minutes.")


def forget_sign_in_attempts(user: User) -> None:
    SignInAttempt.objects.filter(username=user.username).delete()


@transaction.atomic
def create_token(user: User, name: str) -> tuple[Token, str]:
    require_staff(user)
    secret = new_secret()
    audit.record(user, "made an API token", name)
    return Token.objects.create(user=user, name=name, digest=digest(secret)), secret


@transaction.atomic
def revoke_token(user: User, token_id: int) -> None:
    for token in user.tokens.filter(pk=token_id):
        audit.record(user, "revoked an API token", token)
        token.delete()
