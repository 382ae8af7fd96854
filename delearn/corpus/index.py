"""An index as it is stored: a folder of memory-mapped arrays, and a manifest."""

import json
import mmap
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from delearn.corpus import concordance
from delearn.corpus.lookup import ARRAYS, Lookup
from delearn.corpus.sources import Reading

FORMAT_VERSION = 2
"""Raise it whenever the files change, or the words that the same text gives."""
MANIFEST = "delearn-index.json"


class IndexUnavailable(Exception):
    """The index is missing, incomplete or outdated. Build it again from its source."""


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class Index(Lookup):
    def __init__(self, folder: Path, manifest: dict[str, Any], maps: dict[str, mmap.mmap]) -> None:
        super().__init__(Reading(**manifest["reading"]), maps)
        self.folder = folder
        self.word_count: int = manifest["words"]

    @staticmethod
    def is_at(folder: Path) -> bool:
        """Whether `folder` holds an index of any version."""
        return (folder / MANIFEST).exists()

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> "Index":
        folder = Path(folder)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT_VERSION:
                raise IndexUnavailable("The index was made by another version of delearn.")
            if manifest["profile"] != Reading(**manifest["reading"]).profile.digest:
                raise IndexUnavailable("The index was made with another version of its language profile.")
            maps = {name: _mapped(folder / name) for name in ARRAYS}
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError) as error:
            raise IndexUnavailable("The index is missing or incomplete.") from error
        if {name: len(content) for name, content in maps.items()} != manifest["sizes"]:
            raise IndexUnavailable("The index is missing or incomplete.")
        return cls(folder, manifest, maps)

    def __repr__(self) -> str:
        return f"<Index {self.profile.code}: {self.sentence_count:,} sentences, {self.word_count:,} words>"

    def examples(
        self, word: str | Iterable[str], count: int = 5, seed: int | str = 0
    ) -> list[concordance.Example]:
        """Distinct sentences drawn evenly from all occurrences of a word or phrase, or of several forms."""
        return concordance.examples(self, [word] if isinstance(word, str) else list(word), count, seed)
