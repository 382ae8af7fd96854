"""Joining shards into the flat arrays of an index, one shard in memory at a time."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import numpy as np

from delearn.corpus import limits
from delearn.corpus.arrays import HASH_BASE, Array, offsets, stable_order
from delearn.corpus.index import ARRAYS, FORMAT_VERSION, MANIFEST
from delearn.corpus.sources import Reading
from delearn.errors import InputError


def _words(shard: np.lib.npyio.NpzFile) -> list[bytes]:
    return shard["words"].tobytes().split(b"\n")


def _vocabulary(shards: list[Path]) -> dict[bytes, int]:
    """Words numbered in code-point order, so that no number depends on how the corpus was cut."""
    words: set[bytes] = set()
    for path in shards:
        with np.load(path) as shard:
            words.update(_words(shard))
    if len(words) < 2:
        raise InputError("The corpus has no words.")
    return {word: number for number, word in enumerate(sorted(words))}


def _repeats(fingerprints: Array) -> Array:
    repeats = np.ones(len(fingerprints), dtype=bool)
    repeats[np.unique(fingerprints, return_index=True)[1]] = False
    return repeats


def merge(texts: list[Path], shards: list[Path], reading: Reading, folder: Path) -> None:
    limits.check_unpacked("The corpus", sum(path.stat().st_size for path in texts))
    vocabulary = _vocabulary(shards)
    frequencies = np.zeros(len(vocabulary), np.int64)
    run_words, run_lengths, fingerprints = [], [], []
    position = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in ARRAYS}

        def append(name: str, values: Array) -> None:
            files[name].write(np.ascontiguousarray(values, ARRAYS[name]).data)

        for text_path, shard_path in zip(texts, shards, strict=True):
            with np.load(shard_path) as shard, text_path.open("rb") as text:
                numbers = np.fromiter(map(vocabulary.__getitem__, _words(shard)), np.uint32)
                counts, postings = shard["counts"], shard["postings"]
                if position + len(postings) > limits.MAX_TOKENS:
                    raise InputError(f"The corpus has over {limits.MAX_TOKENS:,} words and clauses.")
                postings += position
                append("tokens", numbers.take(shard["tokens"]))
                append("clause_ends", postings[: counts[0]])
                append("postings", postings[counts[0] :])
                append("sentence_starts", shard["sentence_starts"] + position)
                append("text_spans", shard["text_spans"].ravel().astype(np.int64) + files["text"].tell())
                append("questions", shard["questions"])
                shutil.copyfileobj(text, files["text"], 1 << 20)
                fingerprints.append(shard["fingerprints"])
                append("lots", fingerprints[-1] * HASH_BASE >> 48)
            frequencies[numbers[1:]] += counts[1:]
            run_words.append(numbers[1:])
            run_lengths.append(counts[1:].astype(np.uint32))
            position += len(postings)

        append("sentence_starts", np.array([position]))
        append("repeats", _repeats(np.concatenate(fingerprints)))
        append("frequencies", frequencies)
        append("spellings", np.frombuffer(b"\n".join(vocabulary) + b"\n", np.uint8))
        append("spelling_starts", offsets(np.fromiter(map(len, vocabulary), np.int64) + 1))
        words, lengths = np.concatenate(run_words), np.concatenate(run_lengths)
        order = stable_order(words)
        append("run_starts", offsets(lengths)[order])
        append("run_lengths", lengths[order])
        append("word_runs", offsets(np.bincount(words, minlength=len(vocabulary))))
        sizes = {name: file.tell() for name, file in files.items()}

    manifest = {
        "format": FORMAT_VERSION,
        "reading": asdict(reading),
        "profile": reading.profile.digest,
        "words": int(frequencies.sum()),
        "sizes": sizes,
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
