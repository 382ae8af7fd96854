"""Joining shards into the flat arrays of an index, with one shard's words in memory at a time."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np

from delearn.corpus import limits
from delearn.corpus.arrays import HASH_BASE, Array, offsets, stable_order
from delearn.corpus.index import FILES, FORMAT_VERSION, MANIFEST
from delearn.corpus.lookup import ARRAYS
from delearn.corpus.reading import Reading
from delearn.errors import InputError


def _line_starts(lines: Array) -> Array:
    return np.concatenate(([0], np.flatnonzero(lines == ord("\n")) + 1))


def _words(path: Path) -> Array:
    with np.load(path) as shard:
        return shard["words"]


def _vocabulary(shards: list[Path]) -> tuple[Array, Array]:
    """The distinct words, a line each, and the number of each word of each shard.

    They are in code-point order, so that no number depends on how the corpus was cut.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    lines = np.concatenate([np.empty(0, np.uint8), *map(_words, shards)])
    starts = _line_starts(lines)
    if len(starts) - 1 == len(shards):  # each has only the empty word, which ends clauses
        raise InputError("The corpus has no words.")
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(lines)]
    encoded = pa.Array.from_buffers(pa.large_binary(), len(starts) - 1, buffers).dictionary_encode()
    order = pc.sort_indices(encoded.dictionary)
    spellings = encoded.dictionary.take(order).buffers()[2]
    kinds = np.frombuffer(encoded.indices.buffers()[1], np.int32, len(encoded))
    numbers = np.empty(len(order), np.uint32)
    numbers[np.frombuffer(order.buffers()[1], np.uint64, len(order))] = np.arange(len(order))
    return np.frombuffer(spellings, np.uint8), numbers.take(kinds)


def _repeats(fingerprints: Array) -> Array:
    repeats = np.ones(len(fingerprints), dtype=bool)
    repeats[np.unique(fingerprints, return_index=True)[1]] = False
    return repeats


def _sentence_arrays(shards: list[Path], text_starts: Array) -> dict[str, Array]:
    spans, questions, hashes = [], [], []
    for path, text_start in zip(shards, text_starts[:-1], strict=True):
        with np.load(path) as shard:
            spans.append(shard["text_spans"].ravel().astype(np.int64) + text_start)
            questions.append(shard["questions"])
            hashes.append(shard["fingerprints"])
    fingerprints = np.concatenate(hashes)
    return {
        "text_spans": np.concatenate(spans),
        "questions": np.concatenate(questions),
        "repeats": _repeats(fingerprints),
        "sentence_hashes": fingerprints * HASH_BASE >> 48,
    }


def _concatenate(paths: list[Path], target: IO[bytes]) -> None:
    for path in paths:
        with path.open("rb") as file:
            shutil.copyfileobj(file, target, 1 << 20)


def merge(
    texts: list[Path], shards: list[Path], records: list[dict[str, Any]], reading: Reading, folder: Path
) -> None:
    """Each of `records` tells how a file was read, and has the `size` of the text that it gave."""
    text_starts = offsets(np.array([path.stat().st_size for path in texts]))
    limits.check_unpacked("The corpus", text_starts[-1])
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in ARRAYS}
        aside = stack.enter_context(ThreadPoolExecutor(1))  # for what needs no numbers of words
        copying = aside.submit(_concatenate, texts, files["text"])
        sentences = aside.submit(_sentence_arrays, shards, text_starts)
        spellings, unread = _vocabulary(shards)
        spelling_starts = _line_starts(spellings)
        frequencies = np.zeros(len(spelling_starts) - 1, np.int64)
        run_words, run_lengths, position = [], [], 0

        def append(name: str, values: Array) -> None:
            files[name].write(np.ascontiguousarray(values, ARRAYS[name]).data)

        for path in shards:
            with np.load(path) as shard:
                counts, postings = shard["counts"], shard["postings"]
                numbers, unread = np.split(unread, [len(counts)])
                if position + len(postings) > limits.MAX_TOKENS:
                    raise InputError(f"The corpus has over {limits.MAX_TOKENS:,} words and clauses.")
                postings += position
                append("tokens", numbers.take(shard["tokens"]))
                append("clause_ends", postings[: counts[0]])
                append("postings", postings[counts[0] :])
                append("sentence_starts", shard["sentence_starts"] + position)
            frequencies[numbers[1:]] += counts[1:]
            run_words.append(numbers[1:])
            run_lengths.append(counts[1:].astype(np.uint32))
            position += len(postings)

        append("sentence_starts", np.array([position]))
        for name, values in sentences.result().items():
            append(name, values)
        append("frequencies", frequencies)
        append("spellings", spellings)
        append("spelling_starts", spelling_starts)
        words, lengths = np.concatenate(run_words), np.concatenate(run_lengths)
        order = stable_order(words)
        append("run_starts", offsets(lengths)[order])
        append("run_lengths", lengths[order])
        append("word_runs", offsets(np.bincount(words, minlength=len(frequencies))))
        copying.result()
        sizes = {name: file.tell() for name, file in files.items()}

    (folder / FILES).write_text(json.dumps(records), encoding="utf-8")
    manifest = {
        "format": FORMAT_VERSION,
        "reading": reading.as_dict(),
        "profile": reading.profile.digest,
        "words": int(frequencies.sum()),
        "sizes": sizes,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
