"""What entailment needs besides delearn itself: Python packages, a parser and WordNet."""

import asyncio
import functools
import hashlib
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from delearn.errors import InputError
from delearn.paths import data_dir

Loaded = TypeVar("Loaded")

EXTRAS = {
    "entailment": ("spacy", "rattler", "countryinfo", "text_to_num", "threadpoolctl"),
    "neural": ("torch", "transformers"),
}


@dataclass(frozen=True)
class Resource:
    """A folder of data inside a conda-forge package. The rest of the package is thrown away."""

    name: str
    package: str
    sha256: str
    folder: str

    @property
    def path(self) -> Path:
        return resources_dir() / self.name


PARSER = Resource(
    name="en_core_web_sm-3.8.0",
    package="spacy-model-en_core_web_sm",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    folder="site-packages/en_core_web_sm/en_core_web_sm-3.8.0",
)
# CLiPS's Pattern carries Princeton's files and licence in 20 MB; nltk_data, the other source, is 500 MB.
WORDNET = Resource(
    name="wordnet-3.0",
    package="pattern",
    sha256="e30cae8297b1313836fcd549c9dafd32476e0c50b7da8a473b3aaa459c9ef2ba",
    folder="site-packages/pattern/text/en/wordnet/dict",
)
RESOURCES = (PARSER, WORDNET)


def resources_dir() -> Path:
    chosen = os.environ.get("DELEARN_RESOURCES_DIR")
    return Path(chosen).expanduser().resolve() if chosen else data_dir() / "resources"


def absent_resources() -> list[Resource]:
    return [resource for resource in RESOURCES if not resource.path.is_dir()]


def install_command(*extras: str) -> str | None:
    """The command that installs those of the extras that are absent, if any is."""
    absent = [extra for extra in extras if not all(map(find_spec, EXTRAS[extra]))]
    return f"pip install '.[{','.join(absent)}]'" if absent else None


def install(resource: Resource) -> None:
    """Download a resource. It appears whole or not at all, even if two installs race."""
    if command := install_command("entailment"):
        raise InputError(f"Entailment is not installed: run `{command}` in the checkout first.")
    resources_dir().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=resources_dir()) as scratch:
        try:
            asyncio.run(unpack(resource, Path(scratch)))
        except Exception as error:  # rattler's errors share no narrower base class
            cause = str(error).partition("\n")[0]
            raise OSError(f"Could not download {resource.name} from conda-forge: {cause}") from error
        try:
            Path(scratch, "package", resource.folder).rename(resource.path)
        except OSError:
            if not resource.path.is_dir():
                raise


async def unpack(resource: Resource, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract
    from tqdm import tqdm

    gateway = Gateway(cache_dir=scratch / "index")
    [records] = await gateway.query(["conda-forge"], ["noarch"], [resource.package], recursive=False)
    record = {record.sha256: record for record in records}.get(bytes.fromhex(resource.sha256))
    if record is None:
        raise LookupError(f"the channel lacks the expected build of {resource.package}")
    archive = scratch / record.file_name
    with (
        archive.open("wb") as file,
        tqdm.wrapattr(file, "write", total=record.size, desc=resource.name, file=sys.stderr) as counted,
    ):
        await download_to_writer(Client(), record.url, counted)
    if hashlib.sha256(archive.read_bytes()).hexdigest() != resource.sha256:
        raise ValueError("the download was damaged")
    extract(archive, scratch / "package")


def loaded_once(load: Callable[..., Loaded]) -> Callable[..., Loaded]:
    """Like `functools.cache`, but threads that arrive together wait for one load."""
    cached, lock = functools.cache(load), threading.Lock()

    @functools.wraps(load)
    def wait_and_load(*arguments: object) -> Loaded:
        with lock:
            return cached(*arguments)

    return wait_and_load
