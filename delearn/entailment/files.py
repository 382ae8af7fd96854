from codecs import BOM_UTF8
from pathlib import Path

from delearn.errors import InputError
from delearn.tables.grid import MAX_BYTES


def read_bytes(path: Path, data: bytes | None) -> bytes:
    """The file's bytes, or an upload's, within the limit that tables have."""
    if data is None:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB.")
    return data


def opening(data: bytes) -> bytes:
    return data.removeprefix(BOM_UTF8).lstrip()[:1]


def is_json(path: Path, data: bytes) -> bool:
    return opening(data) in (b"{", b"[") or path.suffix.lower() in (".json", ".jsonl")
