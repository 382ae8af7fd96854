"""Many short strings in Arrow, which works on them without Python's lock.

Arrays cross to and from Arrow as buffers, since its converters import pandas if that is installed.
"""

from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from delearn.corpus.arrays import Array

Strings: TypeAlias = pa.StringArray


def between(bounds: Array, data: bytes | Array) -> Strings:
    """The stretches of UTF-8 from each bound to the next."""
    buffers = [None, pa.py_buffer(bounds.astype(np.int32, copy=False)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(bounds) - 1, buffers)


def bounds_and_data(strings: Strings) -> tuple[Array, Array]:
    bounds = np.frombuffer(strings.buffers()[1], np.int32, len(strings) + 1)
    return bounds, np.frombuffer(strings.buffers()[2] or b"", np.uint8, bounds[-1])


def split(text: str) -> Strings:
    """The strings of a text in which each is followed by a space."""
    data = np.frombuffer(text.encode(), np.uint8)
    ends = np.flatnonzero(is_space := data == ord(" "))
    return between(np.concatenate(([0], ends - np.arange(len(ends)))), data[~is_space])


def of(texts: list[str]) -> Strings:
    """These must hold no space."""
    return split(" ".join([*texts, ""]))


def joined(strings: Strings, end: str) -> str:
    """The strings, each followed by an ASCII character."""
    bounds, data = bounds_and_data(strings)
    return np.insert(data, bounds[1:], ord(end)).tobytes().decode()


def numbered(*arrays: Strings) -> tuple[Array, Strings]:
    """A number for each string, and the distinct ones in the order of their numbers, as first seen."""
    encoded = (pa.concat_arrays(arrays) if len(arrays) > 1 else arrays[0]).dictionary_encode()
    return np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded)), encoded.dictionary


def take(strings: Strings, places: Array) -> Strings:
    indices = pa.Array.from_buffers(pa.int64(), len(places), [None, pa.py_buffer(places.astype(np.int64))])
    return strings.take(indices)


def mask(answers: pa.BooleanArray) -> Array:
    return (
        np.unpackbits(np.frombuffer(answers.buffers()[1], np.uint8), count=len(answers), bitorder="little")
        > 0
    )


def matching(strings: Strings, pattern: str) -> Array:
    """A mask of the strings in which this RE2 pattern is found."""
    return mask(pc.match_substring_regex(strings, pattern))
