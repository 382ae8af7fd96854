"""Which files make a corpus, and what identifies their content."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from delearn.corpus.limits import MAX_FILES, check_unpacked
from delearn.errors import InputError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}


class Source(NamedTuple):
    path: Path
    name: str
    """What the user knows it by."""


def is_clutter(path: PurePath) -> bool:
    """Whether a file found in a folder or an archive is no part of the text."""
    return any(part in SYSTEM_FILES or (part.startswith(".") and part != "..") for part in path.parts)


def printable(name: str) -> str:
    """A file's name may be any bytes."""
    return name.encode(errors="replace").decode()


def _sources_at(path: Path) -> Iterator[Source]:
    if path.is_dir():
        for file in path.rglob("*"):
            if not is_clutter(inside := file.relative_to(path)) and file.is_file():
                yield Source(file, printable(inside.as_posix()))
    elif path.is_file():
        yield Source(path, printable(path.name))
    else:
        raise InputError(f"{path.name}: there is no such file or folder.")


def find_sources(paths: Paths) -> list[Source]:
    """The files at these paths, each once, with folders opened in name order."""
    sources: dict[str, Source] = {}
    size = 0
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        found = islice(_sources_at(Path(path).expanduser()), MAX_FILES + 1)
        for source in sorted(found, key=lambda source: source.path.parts):
            if sources.setdefault(os.path.realpath(source.path), source) is source:
                size += source.path.stat().st_size
        if len(sources) > MAX_FILES:
            raise InputError(f"The corpus has over {MAX_FILES:,} files; join them into fewer.")
    if not sources:
        raise InputError("The corpus has no files.")
    check_unpacked("The corpus", size)
    return list(sources.values())


def source_files(paths: Paths) -> list[Path]:
    return [source.path for source in find_sources(paths)]


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def checksum_of(sources: Iterable[Source]) -> str:
    return hashlib.sha256(b"".join(sorted(_digest(source.path) for source in sources))).hexdigest()


def checksum(paths: Paths) -> str:
    """The SHA-256 of the files' sorted SHA-256 digests: the same whatever their names and order."""
    return checksum_of(find_sources(paths))
