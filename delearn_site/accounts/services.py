from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from delearn.errors import InputError
from delearn_site.accounts import audit
from delearn_site.accounts.access import require_admin, require_staff
from delearn_site.accounts.models import Role, SignInAttempt, SignInLink, Token, User
from delearn_site.accounts.secrets import digest, new_secret

STAFF_ROLES = [Role.RESEARCHER, Role.ADMIN]
SIGN_IN_WINDOW = timedelta(minutes=15)
SIGN_IN_ATTEMPTS = 10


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
def change_staff(admin: User, user: User, *, role: str, is_active: bool) -> None:
    require_admin(admin)
    if user == admin:
        raise InputError("Ask another admin to change your own account, so that the lab always keeps one.")
    user.role, user.is_active = role, is_active
    user.save(update_fields=["role", "is_active"])
    audit.record(admin, "changed user", f"{user}: {role}, {'active' if is_active else 'deactivated'}")


def password_link(admin: User | None, user: User) -> str:
    """A path at which to choose a password. It lasts three days, and choosing one uses it up."""
    require_admin(admin)
    audit.record(admin, "made a password link", user)
    key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("welcome", args=[key, default_token_generator.make_token(user)])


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
    live = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    return live.filter(digest=digest(secret)).first()


@transaction.atomic
def revoke_links(user: User) -> None:
    user.links.all().delete()
    # Sessions are signed with the password field, so a new value there ends those that the links began.
    user.set_unusable_password()
    user.save(update_fields=["password"])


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
