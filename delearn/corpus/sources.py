"""Which files make a corpus, how they are to be read, and what identifies their content."""

import hashlib
import io
import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath

from delearn.corpus.limits import MAX_FILES, check_unpacked
from delearn.corpus.profiles import Profile, load_profile
from delearn.errors import InputError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

SYSTEM_FILES = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# A Leipzig download holds word lists and tables of numbers beside its sentences.
LEIPZIG_TABLE = re.compile(r"[a-z]{3}\S*_\d+[KM]-(co_[ns]|inv_so|inv_w|meta|sources|words\w*|import)\.\w+")


@dataclass(frozen=True)
class Reading:
    """How to turn files into words. `tokenized` means a sentence a line, with spaces between tokens."""

    language: str
    tokenized: bool = False
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", load_profile(self.language).code)
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except (LookupError, ValueError):
            raise InputError(f"{self.encoding[:40]!r} is not a text encoding; try utf-8 or cp1250.") from None

    @property
    def profile(self) -> Profile:
        return load_profile(self.language)


def is_clutter(path: PurePath) -> bool:
    """Whether a file found in a folder or an archive is no part of the text."""
    hidden = any(part in SYSTEM_FILES or (part.startswith(".") and part != "..") for part in path.parts)
    return hidden or bool(LEIPZIG_TABLE.fullmatch(path.name))


def _files_at(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield from (f for f in path.rglob("*") if f.is_file() and not is_clutter(f.relative_to(path)))
    elif path.is_file():
        yield path
    else:
        raise InputError(f"{path.name}: there is no such file or folder.")


def source_files(paths: Paths) -> list[Path]:
    """The files at these paths, each once, with folders opened in name order."""
    files: dict[Path, Path] = {}
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for file in sorted(islice(_files_at(Path(path).expanduser()), MAX_FILES + 1)):
            files.setdefault(file.resolve(), file)
        if len(files) > MAX_FILES:
            raise InputError(f"The corpus has over {MAX_FILES:,} files; join them into fewer.")
    if not files:
        raise InputError("The corpus has no files.")
    check_unpacked("The corpus", sum(file.stat().st_size for file in files))
    return list(files.values())


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def checksum(paths: Paths) -> str:
    """The SHA-256 of the files' sorted SHA-256 digests: the same whatever their names and order."""
    with ThreadPoolExecutor(4) as pool:
        return hashlib.sha256(b"".join(sorted(pool.map(_digest, source_files(paths))))).hexdigest()
