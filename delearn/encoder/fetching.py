"""A model's files, from a folder or from the Hugging Face hub."""

from pathlib import Path
from typing import Any

from delearn.resources import Progress


def fetch(model: str, file: str, on_download: Progress | None = None) -> Path:
    """The hub is asked only for a file that is not here yet. Failure is an OSError or a ValueError."""
    if (folder := Path(model).expanduser()).is_dir() or folder.is_absolute():
        if not (folder / file).is_file():
            raise FileNotFoundError(f"there is no file {folder / file}")
        return folder / file
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": False, "desc": f"{model}: {file}"})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if on_download:
                on_download(int(self.n), int(max(self.total or 0, self.n)))

    cached = try_to_load_from_cache(model, file)
    return Path(cached if isinstance(cached, str) else hf_hub_download(model, file, tqdm_class=Bar))
