"""Vectors that are kept with an index, so that each term is encoded once."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from delearn.corpus import Index
from delearn.corpus.arrays import Array
from delearn.encoder.model import Encoder
from delearn.paths import written_atomically


def vectors_of(index: Index, terms: Sequence[str], encoder: Encoder) -> Array:
    """A row for each term, which need not occur in the corpus."""
    return kept_in(index.folder, terms, encoder)


def kept_in(folder: Path, terms: Sequence[str], encoder: Encoder) -> Array:
    path = folder / f"vectors-{encoder.digest}.npz"
    kept, vectors = [], np.empty((0, encoder.width), np.float16)
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as stored:
        kept, vectors = stored["terms"].tolist(), stored["vectors"]
    if new := sorted(set(terms) - set(kept)):
        kept, vectors = kept + new, np.vstack((vectors, encoder.encode(new).astype(np.float16)))
        with suppress(OSError), written_atomically(path) as file:
            np.savez(file, terms=kept, vectors=vectors)
    rows = {term: row for row, term in enumerate(kept)}
    return vectors[[rows[term] for term in terms]].astype(np.float32)
