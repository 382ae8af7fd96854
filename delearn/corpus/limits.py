"""The limits on a corpus that docs/corpora.md states."""

from delearn.errors import InputError

MAX_UNPACKED_BYTES = 8 * 10**9
MAX_TOKENS = 2**32 - 1  # positions are stored in 32 bits
MAX_LINE_CHARACTERS = 5_000_000
MAX_HELD_CHARACTERS = 200_000_000  # of one JSON value or XML element, which a parser holds whole
MAX_FILES = 200_000  # in a corpus, and in one archive

# Real text shrinks about five times. Small files may be as repetitive as they like.
MAX_PACKING_RATIO = 200
PACKING_RATIO_APPLIES_FROM = 64 * 10**6


class BadSource(InputError):
    """A source is damaged or too large as a whole, whichever of the files in it was being read."""


def check_unpacked(name: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise BadSource(f"{name} holds over {MAX_UNPACKED_BYTES / 10**9:g} GB of text.")


def check_held_whole(name: str, characters: int) -> None:
    if characters > MAX_HELD_CHARACTERS:
        raise InputError(f"{name} has a single value of over {MAX_HELD_CHARACTERS:,} characters; split it.")
