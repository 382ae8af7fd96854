"""Indexing in three steps: split each source file into parts, index each part, merge.

A step reads and writes only files in a shared work folder, and its output appears by atomic rename. So
steps may run in any process, be killed, or run twice at once.
"""

import hashlib
import os
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from delearn.corpus import limits
from delearn.corpus.index import FORMAT_VERSION, Index, IndexUnavailable
from delearn.corpus.merge import merge
from delearn.corpus.sources import Paths, Reading, checksum, source_files
from delearn.errors import InputError
from delearn.paths import data_dir, written_atomically

PART_BYTES = 16 << 20
MAX_THREADS = 4  # each holds a part in memory


def _text_path(work: Path, source: int, part: int) -> Path:
    return work / f"{source}-{part}.txt"


def _shard_path(work: Path, source: int, part: int) -> Path:
    return work / f"{source}-{part}.npz"


def _each_part(part_counts: Sequence[int]) -> list[tuple[int, int]]:
    return [(source, part) for source, count in enumerate(part_counts) for part in range(count)]


def _parts(path: Path, name: str, reading: Reading, part_bytes: int) -> Iterator[bytearray]:
    from delearn.corpus.formats import running_text
    from delearn.corpus.unpacking import documents

    pending = bytearray()
    for document, blocks in documents(path, name, reading.encoding):
        for text in running_text(blocks, document, tokenized=reading.tokenized):
            pending += text.encode()
            if len(pending) > part_bytes + 4 * limits.MAX_LINE_CHARACTERS and not text.endswith("\n"):
                raise InputError(
                    f"{document} has a paragraph of over {limits.MAX_LINE_CHARACTERS:,} characters."
                )
            while "\n" in text and (end := pending.find(b"\n", part_bytes - 1) + 1):
                yield pending[:end]
                del pending[:end]
    if pending:
        yield pending


def split_source(
    path: Path,
    source: int,
    reading: Reading,
    work: Path,
    *,
    name: str | None = None,
    part_bytes: int = PART_BYTES,
    on_part: Callable[[int, int], object] = lambda source, part: None,
) -> int:
    """Step 1. Unpack the corpus's file number `source` (from 0) into parts, and return how many.

    Messages call the file `name`, or else by its base name. `on_part` hears of each part once it is written.
    """
    work.mkdir(parents=True, exist_ok=True)
    count = 0
    for text in _parts(path, name or path.name, reading, part_bytes):
        with written_atomically(_text_path(work, source, count)) as file:
            file.write(text)
        on_part(source, count)
        count += 1
    return count


def index_part(source: int, part: int, reading: Reading, work: Path) -> None:
    """Step 2. Index one part (from 0) of one source file."""
    from delearn.corpus.shard import index_text

    arrays = index_text(_text_path(work, source, part).read_bytes(), reading)
    with written_atomically(_shard_path(work, source, part)) as file:
        np.savez(file, allow_pickle=False, **arrays)


def _stored(folder: Path) -> Index | None:
    try:
        return Index.open(folder)
    except IndexUnavailable:
        return None


def _publish(draft: Path, folder: Path) -> None:
    if folder.exists() and not _stored(folder):
        if not Index.is_at(folder) and any(folder.iterdir()):
            raise InputError(f"{folder.name} holds other files; an index needs a folder of its own.")
        shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.rename(folder)
    except OSError:
        if not _stored(folder):  # or else another worker got there first
            raise


def merge_parts(part_counts: Sequence[int], reading: Reading, work: Path, folder: Path) -> Index:
    """Step 3. Join all parts into an index at `folder`, given what step 1 returned for each source.

    A usable index that is there already is kept, and an outdated one is replaced. `work` must be on the
    same file system as `folder`, and can be deleted afterwards.
    """
    if index := _stored(folder):
        return index
    parts = _each_part(part_counts)
    work.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=work) as scratch:
        draft = Path(scratch, "index")
        draft.mkdir()
        merge([_text_path(work, *p) for p in parts], [_shard_path(work, *p) for p in parts], reading, draft)
        _publish(draft, folder)
    return Index.open(folder)


def _process_pool(size: int) -> Executor:
    """Fresh processes, since a fork is unsafe beside threads. They leave Ctrl-C to their parent."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(size, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))


def _index_parts(
    files: list[Path], reading: Reading, work: Path, splitters: Executor, indexers: Executor, part_bytes: int
) -> list[int]:
    """Steps 1 and 2 together, so that a large file's first parts are indexed while the rest is unpacked."""
    jobs = []

    def queue(source: int, part: int) -> None:
        jobs.append(indexers.submit(index_part, source, part, reading, work))

    def split(source: int) -> int:
        return split_source(files[source], source, reading, work, part_bytes=part_bytes, on_part=queue)

    try:
        counts = list(splitters.map(split, range(len(files))))
        for job in jobs:
            job.result()
    finally:
        splitters.shutdown(cancel_futures=True)
        indexers.shutdown(cancel_futures=True)
    return counts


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
    files, folder = source_files(paths), Path(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    threads = threads or min(MAX_THREADS, os.cpu_count() or 1)
    splitters = ThreadPoolExecutor(threads)
    is_large = sum(file.stat().st_size for file in files) > part_bytes
    indexers = _process_pool(threads) if processes and is_large else splitters
    with TemporaryDirectory(prefix=".work-", dir=folder.parent) as scratch:
        work = Path(scratch)
        counts = _index_parts(files, reading, work, splitters, indexers, part_bytes)
        merge_parts(counts, reading, work, work / "index")
        if Index.is_at(folder):
            folder.rename(work / "replaced")
        _publish(work / "index", folder)
    return Index.open(folder)


def cached_index(
    paths: Paths, reading: Reading, content: str | None = None, *, processes: bool = False
) -> Index:
    """The index of these files from the data folder's cache, built if their content is new.

    A caller who has their `checksum` can give it as `content`, to save reading them again.
    """
    files = source_files(paths)
    identity = f"{FORMAT_VERSION} {content or checksum(files)} {reading} {reading.profile.digest}"
    folder = data_dir() / "cache" / "indexes" / hashlib.sha256(identity.encode()).hexdigest()[:32]
    return _stored(folder) or build_index(files, reading, folder, processes=processes)
