"""The limits on a corpus that docs/corpora.md states."""

from delearn.errors import InputError

MAX_UNPACKED_BYTES = 8 * 10**9
MAX_TOKENS = 2**32 - 1  # positions are stored in 32 bits
MAX_LINE_CHARACTERS = 5_000_000
MAX_FILES = 200_000  # in a corpus, and in one archive

# Real text shrinks about five times. Small files may be as repetitive as they like.
MAX_PACKING_RATIO = 200
PACKING_RATIO_APPLIES_FROM = 64 * 10**6


def check_unpacked(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} holds over {MAX_UNPACKED_BYTES / 10**9:g} GB of text.")
