"""From one file, however it is packed, to blocks of decoded lines, within the stated limits."""

import codecs
import io
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from xopen import xopen

from delearn.corpus import limits
from delearn.corpus.sources import is_clutter
from delearn.errors import InputError

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

BLOCK_BYTES = 1 << 20
DAMAGE = (EOFError, OSError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error, ZstdError)
OFFICE_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}

Document = tuple[str, Iterator[str]]
"""A name for messages, and text in blocks of whole lines."""


class _Metered(io.RawIOBase):
    """A stream that reports the size of each read. It has no name, so xopen goes by its content."""

    def __init__(self, stream: IO[bytes], report: Callable[[int], None]) -> None:
        self.stream = stream
        self.report = report

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        self.report(len(data))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"{name} cannot be read: {error.strerror}.") from None
        raise InputError(f"{name} is damaged or incomplete, and cannot be unpacked.") from None


class _Source:
    """One open source file, and how much it has unpacked to."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        self.file = file
        self.name = name
        self.unpacked = 0
        self.packed = 0

    def _count_packed(self, size: int) -> None:
        self.packed += size

    def _count_unpacked(self, size: int) -> None:
        self.unpacked += size
        limits.check_unpacked(self.name, self.unpacked)
        if self.unpacked > max(limits.PACKING_RATIO_APPLIES_FROM, limits.MAX_PACKING_RATIO * self.packed):
            raise InputError(f"{self.name} unpacks to over {limits.MAX_PACKING_RATIO} times its size.")

    def _check_members(self, count: int) -> None:
        if count > limits.MAX_FILES:
            raise InputError(f"{self.name} holds over {limits.MAX_FILES:,} files; join them into fewer.")

    @contextmanager
    def _unpack(self, stream: IO[bytes], report: Callable[[int], None]) -> Iterator[io.BufferedReader]:
        with xopen(io.BufferedReader(_Metered(stream, report)), "rb", threads=0) as plain:
            yield io.BufferedReader(_Metered(plain, self._count_unpacked))

    def streams(self) -> Iterator[tuple[str, IO[bytes]]]:
        if self.file.peek().startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._zip_members()
            return
        with self._unpack(self.file, self._count_packed) as stream:
            if stream.peek()[257:263] in (b"ustar\0", b"ustar "):
                yield from self._tar_members(stream)
            else:
                yield self.name, stream

    def _member(self, path: str, packed: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
        with packed, self._unpack(packed, lambda size: None) as stream:
            yield f"{PurePosixPath(path).name[:100]!r} in {self.name}", stream

    def _zip_members(self) -> Iterator[tuple[str, IO[bytes]]]:
        with zipfile.ZipFile(self.file) as archive:
            self._check_members(len(archive.infolist()))
            limits.check_unpacked(self.name, sum(member.file_size for member in archive.infolist()))
            if OFFICE_MEMBERS.intersection(archive.namelist()):
                raise InputError(f"{self.name} is an office document or e-book; save it as plain text.")
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if member.is_dir() or is_clutter(PurePosixPath(member.filename)):
                    continue
                # zipfile unpacks other methods in one piece, which a bomb would use to fill the memory.
                if member.flag_bits & 1 or member.compress_type > zipfile.ZIP_DEFLATED:
                    raise InputError(f"{self.name} has a password or a rare compression method; unzip it.")
                self._count_packed(member.compress_size)
                yield from self._member(member.filename, archive.open(member))

    def _tar_members(self, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for count, member in enumerate(archive, 1):
                self._check_members(count)
                wanted = member.isfile() and not is_clutter(PurePosixPath(member.name))
                if wanted and (packed := archive.extractfile(member)):
                    yield from self._member(member.name, packed)


def _blocks(stream: IO[bytes], name: str, encoding: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, rest, more = 1, "", True
    while more:
        with _naming_damage(name):
            data = stream.read(BLOCK_BYTES)
        more = bool(data)
        try:
            text = rest + decoder.decode(data, final=not more)
        except UnicodeError as error:
            line += data[: getattr(error, "start", 0)].count(b"\n")
            raise InputError(
                f"{name}, line {line}, is not {encoding} text; give its encoding, or save it as UTF-8."
            ) from None
        if "\0" in text or (line == 1 and text.startswith("%PDF-")):
            raise InputError(f"{name} is not plain {encoding} text; give its encoding, or save it as UTF-8.")
        if (text.find("\n") + 1 or len(text)) > limits.MAX_LINE_CHARACTERS + 1:
            raise InputError(f"{name}, line {line}, has over {limits.MAX_LINE_CHARACTERS:,} characters.")
        if text and not more:
            text += "\n"
        end = text.rfind("\n") + 1
        rest = text[end:]
        line += text.count("\n")
        if end:
            # Files that were joined together have byte-order marks in the middle too.
            yield text[:end].replace("\ufeff", "")


def documents(path: Path, name: str, encoding: str) -> Iterator[Document]:
    """The text files that `path` is or holds. Read each before asking for the next."""
    with _naming_damage(name), path.open("rb") as file:
        for member, stream in _Source(file, name).streams():
            yield member, _blocks(stream, member, encoding)
