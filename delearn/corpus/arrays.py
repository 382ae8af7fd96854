"""Ragged-array helpers shared by the index and the methods that read it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
HASH_BASE = 0x9E3779B97F4A7C15
LARGEST_16_BITS = 2**16 - 1
LARGEST_32_BITS = 2**32 - 1
LONG_RANGE = 100


def offsets(lengths: Array) -> Array:
    """Where each of several rows starts when they are laid end to end, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


def ranges(starts: Array, lengths: Array) -> Array:
    """`range(start, start + length)` for each pair, end to end."""
    bounds = offsets(lengths)
    flat = np.repeat(np.subtract(starts, bounds[:-1], out=bounds[:-1]), lengths)
    flat += np.arange(bounds[-1])
    return flat


def gathered(values: Array, starts: Array, lengths: Array) -> Array:
    """A copy of those ranges of `values`, end to end. Long ones are copied whole, which is far quicker."""
    if lengths.sum() <= LONG_RANGE * len(lengths):
        return values[ranges(starts, lengths)]
    bounds = zip(starts.tolist(), lengths.tolist(), strict=True)
    return np.concatenate([values[start : start + length] for start, length in bounds])


def run_starts(ordered: Array) -> Array:
    """A mask of the first of each run of equal values."""
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def stable_order(numbers: Array) -> Array:
    """A stable argsort. NumPy has a fast radix sort for 16 bits, and few words have a higher number."""
    low = np.minimum(numbers, np.uint16(LARGEST_16_BITS)).astype(np.uint16)
    order = np.argsort(low, kind="stable")
    high = order[np.count_nonzero(low < LARGEST_16_BITS) :]
    high[:] = high[np.argsort(numbers[high], kind="stable")]
    return order


def packed(firsts: Array, seconds: Array) -> Array:
    """One number for each pair of 32-bit numbers, so that pairs can be sorted and counted."""
    return firsts.astype(np.int64, copy=False) << 32 | seconds


def unpacked(pairs: Array) -> tuple[Array, Array]:
    return pairs >> 32 & LARGEST_32_BITS, pairs & LARGEST_32_BITS


def totals_by(keys: Array, weights: Array | None = None) -> Array:
    """For each item, the number or total weight of the items that have its key."""
    groups = np.unique(keys, return_inverse=True)[1]
    return np.bincount(groups, weights)[groups]


def distinct(values: Array) -> Array:
    """`np.unique` by sorting, which for large integer arrays is many times faster than its hash table."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]
