"""Reading settings from the environment. A malformed value stops start-up and names its variable."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.http.request import split_domain_port

from delearn.errors import InputError


def positive_number(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) == 0:
        raise InputError(f"{name} must be a whole number above zero, not {text!r}")
    return int(text)


def public_url() -> SplitResult | None:
    text = os.environ.get("DELEARN_PUBLIC_URL", "").rstrip("/")
    if not text:
        return None
    parts = re.fullmatch(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", text.lower())
    if not parts or int(parts[3] or 0) > 65535:
        raise InputError(f"DELEARN_PUBLIC_URL must look like https://delearn.example.org, not {text!r}")
    # Spelled as browsers spell it in the Origin header, which the CSRF check compares it with.
    scheme, host, port = parts.groups()
    suffix = "" if port in (None, {"http": "80", "https": "443"}[scheme]) else f":{port}"
    with suppress(UnicodeError):
        address = host.encode("idna").decode() + suffix
        if split_domain_port(address)[0]:  # Django's own test, which it puts every request to
            return urlsplit(f"{scheme}://{address}")
    raise InputError(
        f"DELEARN_PUBLIC_URL needs a host name of letters, digits, hyphens and single dots, not {host!r}"
    )


def broker_url() -> str:
    url = os.environ.get("DELEARN_BROKER_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "amqp://", "amqps://")):
        raise InputError("DELEARN_BROKER_URL must start with redis:// or amqp://; leave it unset for SQLite")
    return url


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://")):
        raise InputError("DATABASE_URL must start with postgres://; leave it unset for SQLite")
    if url:
        try:
            postgres: dict[str, Any] = dict(
                dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
            )
        except ValueError:
            raise InputError("DATABASE_URL is malformed; percent-encode signs in its password") from None
        postgres.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
        return postgres
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "delearn.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file lets exactly one of several starting processes choose the key.
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text()
