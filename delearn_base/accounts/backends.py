"""Finding a request's session and user. Every label pays for both, and the ORM takes longer to write each
query than the database takes to answer it."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from delearn_base.accounts.models import User


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can hold anything, and PostgreSQL refuses even to look for a NUL.
        return bool(key and key.isascii() and key.isalnum())

    def load(self) -> dict[str, Any]:
        for found in Session.objects.raw(
            "SELECT * FROM django_session WHERE session_key = %s", [self.session_key]
        ):
            if found.expire_date > timezone.now():
                return self.decode(found.session_data)
        self._session_key = None
        return {}


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(
            iter(User.objects.raw("SELECT * FROM accounts_user WHERE id = %s AND is_active", [user_id])), None
        )
