import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

PRIVATE_ENTRIES = ("delearn.sqlite3*", "broker.sqlite3*", "secret-key", "corpora", "cache", "tmp")


def data_dir() -> Path:
    """The folder that holds all state: the database, corpora, indexes and language resources."""
    chosen = os.environ.get("DELEARN_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("delearn", appauthor=False)


def private_data_dir() -> Path:
    """The data folder, made if need be, and closed to other users however it was made.

    Its entries are closed too, since the folder itself may not be ours to change: a mounted volume has
    another owner, and one with the sticky bit, such as /tmp, is meant for everyone.
    """
    folder = data_dir()
    folder.mkdir(parents=True, exist_ok=True)
    for path in [folder, *(entry for pattern in PRIVATE_ENTRIES for entry in folder.glob(pattern))]:
        with suppress(PermissionError, FileNotFoundError):
            mode = path.stat().st_mode
            if mode & 0o077 and not mode & stat.S_ISVTX:
                path.chmod(mode & 0o700)
    return folder


@contextmanager
def written_atomically(path: Path) -> Iterator[IO[bytes]]:
    """A file that appears whole or not at all, however many processes write it."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
