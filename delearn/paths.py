import os
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    """The folder that holds all state: the database, corpora, indexes and language resources."""
    chosen = os.environ.get("DELEARN_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("delearn", appauthor=False)
