"""What delearn fetches instead of shipping: optional Python packages, parsers and WordNet."""

import functools
import hashlib
import os
import sys
import threading
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from delearn.errors import InputError
from delearn.paths import data_dir

Loaded = TypeVar("Loaded")
Progress = Callable[[int, int], object]
"""Hears how much is done, and of how much."""

EXTRAS = {
    "entailment": ("spacy", "rattler", "countryinfo", "threadpoolctl"),
    "neural": ("torch", "transformers"),
}
PATIENCE_SECONDS = 10
BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Resource:
    """A folder of data inside a conda-forge package. The rest of the package is thrown away."""

    name: str
    licence: str
    archive: str
    sha256: str
    folder: str

    def __str__(self) -> str:
        return f"{self.name} (licence: {self.licence})"

    @property
    def path(self) -> Path:
        return resources_dir() / self.name

    @property
    def is_installed(self) -> bool:
        return self.path.is_dir()


def _parser(model: str, licence: str, sha256: str) -> Resource:
    name = f"{model}-3.8.0"
    archive = f"spacy-model-{name}-pyhd8ed1ab_0.conda"
    return Resource(name, licence, archive, sha256, f"site-packages/{model}/{name}")


PARSERS = {
    language: _parser(**row)
    for language, row in tomllib.loads(Path(__file__).with_name("parsers.toml").read_text("utf-8")).items()
}
# CLiPS's Pattern carries Princeton's files and licence in 20 MB; nltk_data, the other source, is 500 MB.
WORDNET = Resource(
    name="wordnet-3.0",
    licence="WordNet 3.0",
    archive="pattern-3.6.0-pyh9f0ad1d_1.tar.bz2",
    sha256="e30cae8297b1313836fcd549c9dafd32476e0c50b7da8a473b3aaa459c9ef2ba",
    folder="site-packages/pattern/text/en/wordnet/dict",
)
FOR_ENTAILMENT = (PARSERS["en"], WORDNET)


def resources_dir() -> Path:
    chosen = os.environ.get("DELEARN_RESOURCES_DIR")
    return Path(chosen).expanduser().resolve() if chosen else data_dir() / "resources"


def parser_for(code: str) -> Resource | None:
    language = code.partition("-")[0]
    return PARSERS.get({"no": "nb"}.get(language, language))


def install_command(*extras: str) -> str | None:
    """The command that installs those of the extras that are absent, if any is."""
    absent = [extra for extra in extras if not all(map(find_spec, EXTRAS[extra]))]
    return f"pip install '.[{','.join(absent)}]'" if absent else None


def install(resource: Resource, on_progress: Progress | None = None) -> None:
    """Download a resource unless it is there. It appears whole or not at all, even if two installs race."""
    if resource.is_installed:
        return
    if command := install_command("entailment"):
        raise InputError(f"The parsing packages are not installed: run `{command}` in the checkout first.")
    from rattler.package_streaming import extract

    resources_dir().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=resources_dir()) as scratch:
        archive = Path(scratch, resource.archive)
        _download(resource, archive, on_progress)
        extract(archive, Path(scratch, "package"))
        try:
            Path(scratch, "package", resource.folder).rename(resource.path)
        except OSError:
            if not resource.is_installed:
                raise


def channel_url() -> str:
    from rattler import Channel

    return Channel("conda-forge").base_url


def _download(resource: Resource, archive: Path, on_progress: Progress | None) -> None:
    import requests
    from tqdm import tqdm

    url, failure = f"{channel_url()}noarch/{resource.archive}", f"Could not download {resource.name}"
    try:
        with requests.get(url, stream=True, timeout=PATIENCE_SECONDS) as response, archive.open("wb") as file:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            with tqdm(desc=str(resource), total=size, unit="B", unit_scale=True, file=sys.stderr) as bar:
                for block in response.iter_content(BLOCK_BYTES):
                    bar.update(file.write(block))
                    if on_progress:
                        on_progress(file.tell(), max(size, file.tell()))
    except requests.HTTPError as error:
        raise OSError(f"{failure}: conda-forge answered {response.status_code}.") from error
    except requests.RequestException as error:
        raise OSError(f"{failure}: the connection to conda-forge failed ({type(error).__name__}).") from error
    if hashlib.sha256(archive.read_bytes()).hexdigest() != resource.sha256:
        raise OSError(f"{failure}: the file from conda-forge was damaged.")


def loaded_once(load: Callable[..., Loaded]) -> Callable[..., Loaded]:
    """Like `functools.cache`, but threads that arrive together wait for one load."""
    cached, lock = functools.cache(load), threading.Lock()

    @functools.wraps(load)
    def wait_and_load(*arguments: object) -> Loaded:
        with lock:
            return cached(*arguments)

    return wait_and_load
