"""One file of a corpus while it is read: its bytes, its text, and what the user said of it."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from typing import IO, NamedTuple

from delearn.corpus.limits import MAX_LINE_CHARACTERS
from delearn.corpus.profiles import Profile
from delearn.errors import InputError

BLOCK_BYTES = 1 << 20
SAMPLE_LINES = 100


class Question(InputError):
    """The files may be fine, and an option says how to read them. The message names it."""


class Text(NamedTuple):
    """What a format's reader gives: its decisions, and pieces in which no sentence crosses a line's end."""

    pieces: Iterator[str]
    column: str = ""
    joined: bool | None = None


@dataclass
class Document:
    """It has a head, which can be looked at freely, and can be read through once."""

    name: str
    stream: IO[bytes]
    profile: Profile
    encoding: str
    tokenized: bool
    read_as: str = ""
    column: str = ""
    lines: str = ""

    @cached_property
    def first_bytes(self) -> bytes:
        return self.stream.read(BLOCK_BYTES)

    def data(self) -> Iterator[bytes]:
        return chain([self.first_bytes], iter(partial(self.stream.read, BLOCK_BYTES), b""))

    @cached_property
    def _decoded(self) -> Iterator[str]:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), translate=True)
        line, fix = 1, "give its encoding (--encoding), or save it as UTF-8"
        for data in chain(self.data(), [b""]):
            is_last = len(data) < BLOCK_BYTES
            try:
                text = decoder.decode(data, final=is_last)
            except UnicodeError as error:
                line += data[: getattr(error, "start", 0)].count(b"\n")
                raise Question(f"{self.name}, line {line}, is not {self.encoding} text; {fix}.") from None
            if "\0" in text:
                raise Question(f"{self.name} is not plain {self.encoding} text; {fix}.")
            line += text.count("\n")
            # Files that were joined together have byte-order marks in the middle too.
            yield text.replace("\ufeff", "") + "\n" * (is_last and not text.endswith("\n"))
            if is_last:
                return

    @cached_property
    def head(self) -> str:
        return next(self._decoded)

    @cached_property
    def sample(self) -> list[str]:
        """The first lines that are not blank."""
        return list(islice(filter(str.strip, self.first_lines), SAMPLE_LINES))

    @cached_property
    def first_lines(self) -> list[str]:
        return self.head.split("\n", 5 * SAMPLE_LINES)[: 5 * SAMPLE_LINES]

    def chunks(self) -> Iterator[str]:
        """All the text, cut anywhere."""
        return chain([self.head], self._decoded)

    def blocks(self) -> Iterator[str]:
        """All the text, cut after a line's end."""
        line, rest = 1, ""
        for chunk in self.chunks():
            text = rest + chunk
            if (text.find("\n") + 1 or len(text)) > MAX_LINE_CHARACTERS + 1:
                raise InputError(f"{self.name}, line {line}, has over {MAX_LINE_CHARACTERS:,} characters.")
            end = text.rfind("\n") + 1
            rest = text[end:]
            line += text.count("\n")
            if end:
                yield text[:end]

    def each_line(self) -> Iterator[str]:
        return chain.from_iterable(block[:-1].split("\n") for block in self.blocks())
