import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_data_path


def data_dir() -> Path:
    """The folder that holds all state: the database, corpora, indexes and language resources."""
    chosen = os.environ.get("DELEARN_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("delearn", appauthor=False)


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
