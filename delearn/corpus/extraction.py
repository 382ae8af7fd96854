"""From source files to running text, with a record of how each was read."""

import re
import shlex
from collections.abc import Iterable, Iterator
from typing import IO, Any

from delearn.corpus import limits
from delearn.corpus.document import BLOCK_BYTES, Document, Question
from delearn.corpus.formats import FORMATS, format_of
from delearn.corpus.formats.plain import tidy
from delearn.corpus.reading import SKIP, Reading
from delearn.corpus.sources import Source
from delearn.corpus.unpacking import unpacked
from delearn.errors import InputError

# A Leipzig download holds word lists, tables of numbers and a tagged copy beside its sentences.
LEIPZIG_EXTRA = re.compile(
    r"(?:^|/)[a-z]{3}(?:-\w+)?_[^\s/]*(?:\d{4}|\d[KM])[^\s/]*-"
    r"(?:co_[ns]|inv_so|inv_w|sim_w_co|meta|sources|words\w*|import|sentences_\w+)\.(?:txt|sql)$"
)


def _gathered(pieces: Iterable[str]) -> Iterator[str]:
    """Small pieces in blocks, since each step after this one has a cost for each."""
    block, size = [], 0
    for piece in pieces:
        block.append(piece)
        size += len(piece)
        if size > BLOCK_BYTES // 2:
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)


class Extraction:
    def __init__(self, reading: Reading, *, has_several: bool) -> None:
        self.reading = reading
        self.has_several = has_several
        self.records: list[dict[str, Any]] = []
        """For each file read so far: the decisions of its `FileRecord`, and the `size` of its text."""

    def pieces(self, sources: Iterable[Source]) -> Iterator[tuple[str, bytes]]:
        """The text in UTF-8, each piece with the name of its file."""
        for source in sources:
            name = source.name
            try:
                if self._skips(name):
                    continue
                for name, stream in unpacked(source):
                    if name == source.name or not self._skips(name):
                        yield from ((name, piece) for piece in self._read(name, stream))
                    name = source.name
            except InputError as error:
                name = source.name if isinstance(error, limits.BadSource) else name
                if not self.has_several and name == source.name:
                    raise
                raise Question(
                    f"{error} To leave the file out: --read-as {shlex.quote(f'{name}={SKIP}')}."
                ) from None

    def _skips(self, name: str) -> bool:
        if self.reading.chosen_for(name).get("read_as") == SKIP:
            reason = "was asked"
        elif LEIPZIG_EXTRA.search(name):
            reason = "it is not the sentences of its Leipzig download"
        else:
            return False
        self.records.append({"name": name, "skipped": reason, "size": 0})
        return True

    def _read(self, name: str, stream: IO[bytes]) -> Iterator[bytes]:
        reading = self.reading
        document = Document(
            name, stream, reading.profile, reading.encoding, reading.tokenized, **reading.chosen_for(name)
        )
        if not (key := format_of(document)):
            self.records.append({"name": name, "skipped": "it is empty", "size": 0})
            return
        text, size = FORMATS[key].read(document), 0
        for block in _gathered(text.pieces):
            piece = (block if reading.tokenized else tidy(block)).encode()
            limits.check_unpacked(name, size := size + len(piece))
            yield piece
        self.records.append(
            {"name": name, "format": key, "column": text.column, "joined": text.joined, "size": size}
        )
