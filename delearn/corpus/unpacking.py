"""From one file, however it is packed, to the streams of the files in it, within the stated limits."""

import io
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any

from xopen import xopen

from delearn.corpus import limits
from delearn.corpus.sources import Source, is_clutter, printable
from delearn.errors import InputError

READ_BYTES = 1 << 16
# What gives away a document that is a zip file inside.
ZIPPED_DOCUMENTS = {
    "word/document.xml": "a Word document",
    "xl/workbook.xml": "an Excel workbook",
    "[Content_Types].xml": "an office document",
    "META-INF/manifest.xml": "an OpenDocument file",
    "META-INF/container.xml": "an EPUB e-book",
}


class _Metered(io.RawIOBase):
    """A stream that reports the size of each read. It has no name, so xopen goes by its content."""

    def __init__(self, stream: IO[bytes], label: str, report: Callable[[int], None]) -> None:
        self.label = label
        self.stream = stream
        self.report = report

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _naming_damage(self.label):
            data = self.stream.read(min(len(buffer), READ_BYTES))
        self.report(len(data))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each decompressor has errors of its own, and xopen picks among several
        if isinstance(error, OSError) and error.errno:
            raise limits.BadSource(f"{name} cannot be read: {error.strerror}.") from None
        raise limits.BadSource(f"{name} is damaged or incomplete, and cannot be unpacked.") from None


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
            raise limits.BadSource(f"{self.name} unpacks to over {limits.MAX_PACKING_RATIO} times its size.")

    def _check_members(self, count: int) -> None:
        if count > limits.MAX_FILES:
            raise InputError(f"{self.name} holds over {limits.MAX_FILES:,} files; join them into fewer.")

    @contextmanager
    def _unpack(self, stream: IO[bytes], report: Callable[[int], None]) -> Iterator[io.BufferedReader]:
        with xopen(io.BufferedReader(_Metered(stream, self.name, report)), "rb", threads=0) as plain:
            yield io.BufferedReader(_Metered(plain, self.name, self._count_unpacked))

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
            yield f"{self.name}/{printable(PurePosixPath(path).as_posix()[-200:])}", stream

    def _zip_members(self) -> Iterator[tuple[str, IO[bytes]]]:
        with zipfile.ZipFile(self.file) as archive:
            self._check_members(len(archive.infolist()))
            limits.check_unpacked(self.name, sum(member.file_size for member in archive.infolist()))
            for member_name, kind in ZIPPED_DOCUMENTS.items():
                if member_name in archive.namelist():
                    raise InputError(f"{self.name} is {kind}. Save its text as plain text or CSV.")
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


def unpacked(source: Source) -> Iterator[tuple[str, IO[bytes]]]:
    """The files that a source is or holds, by name. Read each before asking for the next."""
    with _naming_damage(source.name), source.path.open("rb") as file:
        yield from _Source(file, source.name).streams()
