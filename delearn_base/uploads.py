"""Uploads that wait on disk. Django would keep each one open, and macOS allows a process 256 open files."""

import io
import os
import tempfile
import weakref
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class RestingFile(io.RawIOBase):
    """A temporary file that is open only while it is being read or added to."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(".upload")
        os.close(descriptor)
        self.path, self.position = Path(name), 0
        self.remove = weakref.finalize(self, self.path.unlink, missing_ok=True)

    def append(self, data: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(data)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self.path.open("rb") as file:
            file.seek(self.position)
            count = file.readinto(buffer)
        self.position += count
        return count

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        start = self.path.stat().st_size if whence == os.SEEK_END else (0, self.position)[whence]
        self.position = start + offset
        return self.position

    def close(self) -> None:
        self.remove()
        super().close()


class Upload(UploadedFile):
    def temporary_file_path(self) -> str:
        """Lets a storage move the file where it would copy it."""
        return str(self.file.raw.path)  # type: ignore[union-attr]


class UploadHandler(FileUploadHandler):
    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = RestingFile()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.append(raw_data)

    def file_complete(self, file_size: int) -> Upload:
        return Upload(
            io.BufferedReader(self.file), self.file_name, self.content_type, file_size, self.charset
        )
