"""Secrets for links and API tokens. They are random and long, so a fast hash is enough to store."""

import hashlib
import logging
import re
import secrets

SECRET_IN_PATH = re.compile(r"(/(?:join|welcome)/)\S+")


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class HideSecrets(logging.Filter):
    """A failing request is logged with its path, which may be a sign-in link."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = SECRET_IN_PATH.sub(r"\1…", record.getMessage()), ()
        return True
