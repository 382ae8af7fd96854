"""An index as it is stored: a folder of memory-mapped arrays, and a manifest."""

import json
import mmap
import os
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from delearn.corpus import concordance, terms
from delearn.corpus.arrays import offsets
from delearn.corpus.lookup import ARRAYS, Lookup
from delearn.corpus.reading import FileRecord, Reading

FORMAT_VERSION = 3
"""Raise it whenever the files change, or the words that the same text gives."""
MANIFEST = "delearn-index.json"
FILES = "files.json"
SAMPLE_SENTENCES = 3
SAMPLE_CHARACTERS = 200


class IndexUnavailable(Exception):
    """The index is missing, incomplete or outdated. Build it again from its source."""


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


class Index(Lookup):
    def __init__(self, folder: Path, manifest: dict[str, Any], maps: dict[str, mmap.mmap]) -> None:
        super().__init__(Reading.from_dict(manifest["reading"]), maps)
        self.folder = folder
        self.word_count: int = manifest["words"]

    @staticmethod
    def is_at(folder: Path) -> bool:
        """Whether `folder` holds an index of any version."""
        return (folder / MANIFEST).exists()

    @classmethod
    def open(cls, folder: str | os.PathLike[str], reading: Reading | None = None) -> "Index":
        """With `reading`, an index that was made by another is unavailable."""
        folder = Path(folder)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT_VERSION:
                raise IndexUnavailable("The index was made by another version of delearn.")
            made_by = Reading.from_dict(manifest["reading"])
            if reading not in (None, made_by):
                raise IndexUnavailable("The index was made by reading the files another way.")
            if manifest["profile"] != made_by.profile.digest:
                raise IndexUnavailable("The index was made with another version of its language profile.")
            (folder / FILES).stat()
            maps = {name: _mapped(folder / name) for name in ARRAYS}
        except (FileNotFoundError, NotADirectoryError, ValueError, KeyError) as error:
            raise IndexUnavailable("The index is missing or incomplete.") from error
        if {name: len(content) for name, content in maps.items()} != manifest["sizes"]:
            raise IndexUnavailable("The index is missing or incomplete.")
        return cls(folder, manifest, maps)

    def __repr__(self) -> str:
        return f"<Index {self.profile.code}: {self.sentence_count:,} sentences, {self.word_count:,} words>"

    def files(self) -> list[FileRecord]:
        """How each file was read, in reading order."""
        stored = json.loads((self.folder / FILES).read_bytes())
        starts = offsets(np.array([record.pop("size") for record in stored]))
        firsts = (np.searchsorted(self._arrays["text_spans"], starts) + 1) // 2
        spans = (range(*bounds) for bounds in pairwise(firsts.tolist()))
        return [self._record(record, span) for record, span in zip(stored, spans, strict=True)]

    def _record(self, stored: dict[str, Any], sentences: range) -> FileRecord:
        if not sentences:
            stored.setdefault("skipped", "it has no words")
            return FileRecord(**stored)
        # From all through the file, since its start may be unlike the rest.
        texts = map(self.sentence, sentences[:: -(-len(sentences) // SAMPLE_SENTENCES)])
        sample = (text[:SAMPLE_CHARACTERS] + "…" * (len(text) > SAMPLE_CHARACTERS) for text in texts)
        return FileRecord(**stored, sentences=len(sentences), sample=tuple(sample))

    def examples(
        self, word: str | Iterable[str], count: int = 5, seed: int | str = 0
    ) -> list[concordance.Example]:
        """Distinct sentences drawn evenly from all occurrences of a word or phrase, or of several forms."""
        return terms.examples(self, [word] if isinstance(word, str) else word, count, seed)
