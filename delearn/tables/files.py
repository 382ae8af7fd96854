"""A table's bytes and text, within the limits on its size."""

import io
import re
import zipfile
from itertools import islice
from pathlib import Path

from delearn.errors import InputError

MAX_BYTES = 50_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000
JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*([\[{]\s*){1,2}"')
XML_START = re.compile(rb"(\xef\xbb\xbf)?\s*<")


def read_bytes(path: Path, data: bytes | None) -> bytes:
    """The file's bytes, unless an upload's are given."""
    if data is None:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB for a table.")
    return data


def is_json(path: Path, data: bytes) -> bool:
    return bool(JSON_START.match(data)) or path.suffix.lower() in (".json", ".jsonl")


def text_lines(name: str, data: bytes) -> list[str]:
    fix = "Save the file as CSV UTF-8 or as .xlsx."
    if data.startswith(b"{\\rtf"):
        raise InputError(f"{name} is rich text (RTF). Save it as plain text.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise InputError(f"{name}, line {line}: this is not UTF-8 text. {fix}") from None
    lines = list(islice(io.StringIO(text, newline=""), MAX_ROWS + 1))
    check_size(name, len(lines), 0)
    for number, content in enumerate(lines, 1):
        if "\0" in content:
            raise InputError(f"{name}, line {number}: this is not UTF-8 text. {fix}")
    return lines


def zipped_tables(name: str, data: bytes) -> dict[str, bytes]:
    """The text tables in a zip, by path. A workbook is a zip without any."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{name} unpacks to over the limit of {MAX_BYTES // 10**6} MB.")
            paths = (path for path in archive.namelist() if not Path(path).name.startswith("."))
            return {path: archive.read(path) for path in paths if re.search(r"(?i)\.([ct]sv|jsonl?)$", path)}
    except InputError:
        raise
    except Exception as error:  # Each compression method has errors of its own.
        raise unreadable(name) from error


def unreadable(name: str) -> InputError:
    return InputError(f"{name} is not a readable workbook. Save it as .xlsx or as CSV UTF-8.")


def check_size(name: str, rows: int, cells: int) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise InputError(f"{name} is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
