"""The real settings on a throw-away data folder, whatever lab the environment points to.

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL move the suite to PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

folder = tempfile.mkdtemp(prefix="delearn-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
os.environ.setdefault("DELEARN_RESOURCES_DIR", str(Path(sys.prefix, "resources")))
os.environ.update(
    DELEARN_DATA_DIR=folder,
    DELEARN_PUBLIC_URL="",
    DELEARN_PARSER="none",
    DATABASE_URL=os.environ.get("DELEARN_TEST_DATABASE_URL", ""),
    DELEARN_BROKER_URL=os.environ.get("DELEARN_TEST_BROKER_URL", ""),
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright keeps an event loop running
)

from delearn_site.settings import *  # noqa: E402, F403
from delearn_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # The data folder's own file, so that a worker process finds it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
