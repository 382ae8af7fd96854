"""Which encoder is used, and how it turns terms into vectors."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from delearn.corpus.arrays import Array
from delearn.encoder.fetching import fetch
from delearn.errors import InputError
from delearn.resources import Progress

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FIRST_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
"""The architectures that can be run. They differ only in the number of a text's first position."""
MAX_TOKENS = 32
BATCH_TOKENS = 384
MAX_THREADS = 8
VERSION = 1
"""Raise it whenever the same model gives other vectors."""


def encoder_name() -> str:
    return os.environ.get("DELEARN_ENCODER") or DEFAULT_ENCODER


@contextmanager
def _failing_to(action: str, name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client and the readers of its files share no narrower class
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise InputError(
            f"Could not {action} the encoder {name}: {cause}. Set DELEARN_ENCODER to another model or a "
            "folder, or choose the method robust (--method robust), which ranks with no download."
        ) from error


def _require_runnable(config: dict[str, Any]) -> None:
    runnable = {
        "model_type": list(FIRST_POSITIONS),
        "hidden_act": ["gelu"],
        "position_embedding_type": ["absolute"],
    }
    config = {"position_embedding_type": "absolute"} | config
    for key, values in runnable.items():
        if config.get(key) not in values:
            raise ValueError(f"its {key} is {config.get(key)}, and delearn runs only {', '.join(values)}")


@dataclass(frozen=True)
class Encoder:
    """Opening one is cheap. Its model is loaded when it first encodes, and stays."""

    name: str
    digest: str
    """It changes whenever the vectors may."""
    config: dict[str, Any] = field(compare=False, repr=False)
    tokenizer: Path
    weights: Path

    @property
    def width(self) -> int:
        return self.config["hidden_size"]

    def encode(self, terms: Sequence[str]) -> Array:
        """A row for each term: the mean of its tokens' last states."""
        vectors = np.empty((len(terms), self.width), np.float32)
        if not terms:
            return vectors
        with _failing_to("run", self.name):
            model = _loaded(self)
        tokens = [model.tokenizer.encode(term).ids for term in terms]
        run = model.runner(np.unique(np.concatenate(tokens)))
        batches = list(_batches(tokens))
        with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
            results = pool.map(lambda rows: run(np.array([tokens[row] for row in rows])), batches)
            for rows, result in zip(batches, results, strict=True):
                vectors[rows] = result
        return vectors


class _Model:
    def __init__(self, encoder: Encoder) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        from delearn.encoder.network import network

        self.tokenizer = Tokenizer.from_file(str(encoder.tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.open = partial(safe_open, encoder.weights, "numpy")
        with self.open() as file:
            stored = {_usual_name(key): key for key in file.keys()}  # noqa: SIM118 (it is no dict)

            def weight(name: str) -> Array:
                return file.get_tensor(stored[name]).astype(np.float32)

            first = FIRST_POSITIONS[encoder.config["model_type"]]
            self.positions = weight("embeddings.position_embeddings.weight")[first:]
            self.positions += weight("embeddings.token_type_embeddings.weight")[0]
            self.table = stored["embeddings.word_embeddings.weight"]
            self.network = network(encoder.config, weight)

    def runner(self, used: Array) -> Callable[[Array], Array]:
        """A function from rows of these tokens to vectors. Most of a model is its table: little is read."""
        with self.open() as file:
            table = file.get_slice(self.table)
            words = np.vstack([table[token : token + 1] for token in used.tolist()]).astype(np.float32)
        return lambda rows: self.network(words[np.searchsorted(used, rows)] + self.positions[: rows.shape[1]])


_loaded = lru_cache(maxsize=1)(_Model)


def _usual_name(key: str) -> str:
    """Models that were saved with a head, or long ago, name their weights otherwise."""
    key = key.removeprefix("bert.").removeprefix("roberta.")
    return key.replace(".gamma", ".weight").replace(".beta", ".bias")


def _batches(tokens: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Rows of one length go together, so nothing is spent on padding."""
    by_length = defaultdict(list)
    for row, each in enumerate(tokens):
        by_length[len(each)].append(row)
    for length, rows in by_length.items():
        size = BATCH_TOKENS // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def open_encoder(on_download: Progress | None = None) -> Encoder:
    """The encoder that DELEARN_ENCODER names, or else the default. It is fetched now, if need be."""
    name = encoder_name()
    with _failing_to("fetch", name):
        described = fetch(name, "config.json")
    with _failing_to("run", name):
        _require_runnable(config := json.loads(described.read_bytes()))
    with _failing_to("fetch", name):
        files = fetch(name, "tokenizer.json"), fetch(name, "model.safetensors", on_download)
    stamps = [(path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    digest = hashlib.sha256(repr((VERSION, name, stamps)).encode()).hexdigest()[:12]
    return Encoder(name, digest, config, *files)
