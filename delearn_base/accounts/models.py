from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    ADMIN = "admin"
    RESEARCHER = "researcher"
    ANNOTATOR = "annotator"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def staff(self) -> models.QuerySet["User"]:
        return self.exclude(role=Role.ANNOTATOR).order_by("username")


class User(AbstractBaseUser):
    """Users are deactivated, never deleted: labels and the log refer to them."""

    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    role = models.CharField(max_length=20, choices=Role)
    is_active = models.BooleanField(default=True)
    # A new salt voids whatever was signed with the old one.
    session_salt = models.CharField(max_length=64, default="", editable=False)
    password_link_salt = models.CharField(max_length=64, default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter of whatever is typed.
        return super().normalize_username(username).lower()

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.session_salt

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_staff(self) -> bool:
        return self.role != Role.ANNOTATOR


class SignInLink(models.Model):
    """A personal link that signs its holder in, as often as they like, until it expires or is revoked."""

    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link for {self.user}"

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class SignInAttempt(models.Model):
    username = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.username


class Event(models.Model):
    """One line of the log of who did what. `scope` is "lab", or names the study whose members may read it."""

    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    scope = models.CharField(max_length=40, db_index=True)
    action = models.CharField(max_length=40)
    detail = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action} {self.detail}"
