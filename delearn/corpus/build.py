"""Indexing in three steps: read each batch of source files into parts, index each part, merge.

A step reads and writes only files in a shared work folder, and its output appears by atomic rename. So
steps may run in any process, be killed, or run twice at once.
"""

import hashlib
import json
import os
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from delearn.corpus import limits
from delearn.corpus.index import FORMAT_VERSION, Index, IndexUnavailable
from delearn.corpus.merge import merge
from delearn.corpus.reading import Reading
from delearn.corpus.sources import Paths, Source, checksum_of, find_sources
from delearn.errors import InputError
from delearn.paths import private_data_dir, written_atomically

PART_BYTES = 16 << 20
MAX_THREADS = 4  # each holds a part in memory


def _text_path(work: Path, first: int, part: int) -> Path:
    return work / f"{first}-{part}.txt"


def _shard_path(work: Path, first: int, part: int) -> Path:
    return work / f"{first}-{part}.npz"


def _report_path(work: Path, first: int) -> Path:
    return work / f"{first}.json"


def batches(sizes: Sequence[int], part_bytes: int = PART_BYTES) -> list[range]:
    """The numbers of sources of these sizes, in runs that share parts, since each part has a cost."""
    found, first, size = [], 0, 0
    for end, more in enumerate(sizes, 1):
        size += more
        if size >= part_bytes // 2 or end == len(sizes):
            found.append(range(first, end))
            first, size = end, 0
    return found


def _parts(pieces: Iterator[tuple[str, bytes]], part_bytes: int) -> Iterator[bytearray]:
    pending = bytearray()
    for name, text in pieces:
        pending += text
        while b"\n" in text and (end := pending.find(b"\n", part_bytes - 1) + 1):
            yield pending[:end]
            del pending[:end]
        if len(pending) > part_bytes + 4 * limits.MAX_LINE_CHARACTERS:
            raise InputError(f"{name} has a paragraph of over {limits.MAX_LINE_CHARACTERS:,} characters.")
    if pending:
        yield pending


def split_batch(
    sources: Sequence[Source],
    batch: range,
    reading: Reading,
    work: Path,
    *,
    part_bytes: int = PART_BYTES,
    on_part: Callable[[int, int], object] = lambda first, part: None,
) -> None:
    """Step 1. Read a batch of the corpus's sources into parts. `on_part` hears of each once it is written."""
    from delearn.corpus.extraction import Extraction

    work.mkdir(parents=True, exist_ok=True)
    extraction, count = Extraction(reading, has_several=len(sources) > 1), 0
    for text in _parts(extraction.pieces(sources[batch.start : batch.stop]), part_bytes):
        with written_atomically(_text_path(work, batch.start, count)) as file:
            file.write(text)
        on_part(batch.start, count)
        count += 1
    with written_atomically(_report_path(work, batch.start)) as file:
        file.write(json.dumps({"end": batch.stop, "parts": count, "records": extraction.records}).encode())


def index_part(first: int, part: int, reading: Reading, work: Path) -> None:
    """Step 2. Index one part (from 0) of the batch that starts with source number `first`."""
    from delearn.corpus.shard import index_text

    arrays = index_text(_text_path(work, first, part).read_bytes(), reading)
    with written_atomically(_shard_path(work, first, part)) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _finished(
    sources: Sequence[Source], reading: Reading, work: Path
) -> tuple[list[tuple[int, int]], list[dict[str, Any]]]:
    """Every part, and every file's record. What an earlier version began has no report, and is redone."""
    parts, records, first = [], [], 0
    while first < len(sources):
        if not _report_path(work, first).exists():
            rest = range(first, len(sources))
            split_batch(sources, rest, reading, work, on_part=partial(index_part, reading=reading, work=work))
        report = json.loads(_report_path(work, first).read_bytes())
        parts += [(first, part) for part in range(report["parts"])]
        records += report["records"]
        first = report["end"]
    return parts, records


def _stored(folder: Path, reading: Reading) -> Index | None:
    try:
        return Index.open(folder, reading)
    except IndexUnavailable:
        return None


def _publish(draft: Path, folder: Path, reading: Reading) -> None:
    if folder.exists() and not _stored(folder, reading):
        if not Index.is_at(folder) and any(folder.iterdir()):
            raise InputError(f"{folder.name} holds other files; an index needs a folder of its own.")
        shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.rename(folder)
    except OSError:
        if not _stored(folder, reading):  # or else another worker got there first
            raise


def merge_parts(sources: Sequence[Source], reading: Reading, work: Path, folder: Path) -> Index:
    """Step 3. Join all parts into an index at `folder`.

    An index with this reading that is there already is kept, and any other is replaced. `work` must be on
    the same file system as `folder`, and can be deleted afterwards.
    """
    if index := _stored(folder, reading):
        return index
    parts, records = _finished(sources, reading, work)
    reading.check_choices([record["name"] for record in records])
    with TemporaryDirectory(dir=work) as scratch:
        draft = Path(scratch, "index")
        draft.mkdir()
        texts, shards = ([path(work, *part) for part in parts] for path in (_text_path, _shard_path))
        merge(texts, shards, records, reading, draft)
        _publish(draft, folder, reading)
    return Index.open(folder)


def _process_pool(size: int) -> Executor:
    """Fresh processes, since a fork is unsafe beside threads. They leave Ctrl-C to their parent."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(size, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))


def _index_parts(
    sources: list[Source], reading: Reading, work: Path, threads: int, processes: bool, part_bytes: int
) -> None:
    """Steps 1 and 2 together, so that a large file's first parts are indexed while the rest is unpacked."""
    sizes, jobs = [source.path.stat().st_size for source in sources], []
    splitters = ThreadPoolExecutor(threads)
    indexers = _process_pool(threads) if processes and sum(sizes) > part_bytes else splitters

    def queue(first: int, part: int) -> None:
        jobs.append(indexers.submit(index_part, first, part, reading, work))

    def split(batch: range) -> None:
        split_batch(sources, batch, reading, work, part_bytes=part_bytes, on_part=queue)

    try:
        list(splitters.map(split, batches(sizes, part_bytes)))
        for job in jobs:
            job.result()
    finally:
        splitters.shutdown(cancel_futures=True)
        indexers.shutdown(cancel_futures=True)


def build_index(
    paths: Paths,
    reading: Reading,
    folder: str | os.PathLike[str],
    *,
    threads: int | None = None,
    processes: bool = False,
    part_bytes: int = PART_BYTES,
) -> Index:
    """Index files and folders of text into `folder`, in place of any index that is there.

    With `processes`, a large corpus is indexed faster, but a script then needs the usual `__main__` guard.
    """
    return _build(find_sources(paths), reading, Path(folder), threads, processes, part_bytes)


def _build(
    sources: list[Source],
    reading: Reading,
    folder: Path,
    threads: int | None,
    processes: bool,
    part_bytes: int,
) -> Index:
    folder.parent.mkdir(parents=True, exist_ok=True)
    threads = threads or min(MAX_THREADS, os.cpu_count() or 1)
    with TemporaryDirectory(prefix=".work-", dir=folder.parent) as scratch:
        work = Path(scratch)
        _index_parts(sources, reading, work, threads, processes, part_bytes)
        merge_parts(sources, reading, work, work / "index")
        if Index.is_at(folder):
            folder.rename(work / "replaced")
        _publish(work / "index", folder, reading)
    return Index.open(folder)


def cached_index(
    paths: Paths, reading: Reading, content: str | None = None, *, processes: bool = False
) -> Index:
    """The index of these files from the data folder's cache, built if their content or names are new.

    A caller who has their `checksum` can give it as `content`, to save reading them again.
    """
    sources = find_sources(paths)
    files = [(source.name, source.path.stat().st_size) for source in sources]
    identity = (
        f"{FORMAT_VERSION} {content or checksum_of(sources)} {files} {reading} {reading.profile.digest}"
    )
    folder = private_data_dir() / "cache" / "indexes" / hashlib.sha256(identity.encode()).hexdigest()[:32]
    return _stored(folder, reading) or _build(sources, reading, folder, None, processes, PART_BYTES)
