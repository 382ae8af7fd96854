"""Indexing by the command's library call and in the web worker, beside CountVectorizer; and a file's cost.

Usage: python -m benchmarks.discovery_indexing CORPUS... --language XX [--repeats 3] [--files 5000]

The corpus is unpacked into one plain file first. The worker is timed from the upload's end to the job's.
"""

import argparse
import shutil
import subprocess
import sys
import time
from datetime import datetime
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from xopen import xopen

from benchmarks.discovery_speed import COUNT
from delearn.corpus import source_files
from tests.support import trials
from tests.support.lab import Lab

# All that `delearn discover` does before it ranks.
INDEX = """import os, sys; from delearn.corpus import Reading, cached_index
os.environ["DELEARN_DATA_DIR"] = sys.argv[3]
cached_index(sys.argv[1], Reading(sys.argv[2]), processes=True).files()"""
LINES_A_FILE = 3


def timed(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True)
    return time.perf_counter() - start


def by_command(corpus: Path, language: str) -> float:
    with TemporaryDirectory() as data:
        return timed("-c", INDEX, corpus, language, data)


def in_worker(admin, text: Path, language: str) -> float:
    corpus = trials.upload(admin, text.read_bytes(), language=language)
    while (found := admin.api("GET", corpus))["status"] in ("waiting", "running"):
        time.sleep(0.1)
    seconds = time.time() - datetime.fromisoformat(found["created_at"]).timestamp()
    trials.done(admin, corpus)
    admin.api("DELETE", corpus)
    return seconds


def cost_of_a_file(text: Path, count: int, options: argparse.Namespace) -> None:
    """The same lines, as many files and as one."""
    loose, joined = text.with_name("loose"), text.with_name("joined.txt")
    loose.mkdir()
    with text.open("rb") as source, joined.open("wb") as whole:
        for number in range(count):
            lines = b"".join(islice(source, LINES_A_FILE))
            (loose / f"{number}.txt").write_bytes(lines)
            whole.write(lines)
    many, one = (
        median(by_command(corpus, options.language) for _ in range(options.repeats))
        for corpus in (loose, joined)
    )
    print(
        f"{count:,} files: {many:.2f} s, and as one {one:.2f} s; {1000 * (many - one) / count:.2f} ms a file"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--files", type=int, default=5000)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, Lab(Path(scratch)) as lab:
        text = Path(scratch, "corpus.txt")
        with text.open("wb") as target:
            for path in source_files(options.corpus):
                with xopen(path, "rb", threads=0) as source:
                    shutil.copyfileobj(source, target)
        print(f"{text.stat().st_size / 1e6:.1f} MB of plain text; medians of {options.repeats}", flush=True)
        lab.start()
        admin = lab.create_admin()
        rounds = [
            (
                timed("-c", COUNT, text),
                by_command(text, options.language),
                in_worker(admin, text, options.language),
            )
            for _ in range(options.repeats)
        ]
        counting, *ours = map(median, zip(*rounds, strict=True))
        print(f"CountVectorizer: {counting:.2f} s")
        for name, seconds in zip(("the command", "the web worker"), ours, strict=True):
            print(f"{name}: {seconds:.2f} s, {counting / seconds:.1f}x as fast")
        cost_of_a_file(text, options.files, options)


if __name__ == "__main__":
    main()
