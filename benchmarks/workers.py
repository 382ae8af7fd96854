"""Time to index a corpus with one single-threaded worker, and with two. The indexes must be identical.

Usage: python -m benchmarks.workers FILE... [--language en] [--repeats 3]

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack, as they do for the tests.
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from delearn.corpus import checksum
from tests.support import trials
from tests.support.lab import Lab


def index_once(lab, admin, options):
    corpus = trials.upload(admin, *map(Path.read_bytes, options.files), language=options.language)
    start = time.monotonic()
    while admin.api("GET", corpus)["status"] in ("waiting", "running"):
        time.sleep(0.25)  # asking more often would take a core from the workers
    seconds = time.monotonic() - start
    trials.done(admin, corpus)
    digest = checksum(lab.data.glob("corpora/*/index"))
    admin.api("DELETE", corpus)
    return seconds, digest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    medians, digests = [], set()
    with TemporaryDirectory() as folder, Lab(Path(folder), DELEARN_WORKER_THREADS="1") as lab:
        lab.start("--no-worker")
        admin = lab.create_admin()
        for workers in "one worker", "two workers":
            lab.worker()
            seconds, made = zip(
                *(index_once(lab, admin, options) for _ in range(options.repeats)), strict=True
            )
            medians.append(median(seconds))
            digests.update(made)
            print(f"{workers}: {medians[-1]:.1f} s, the median of {options.repeats}", flush=True)
    print(f"{medians[0] / medians[1]:.2f} times as fast; identical indexes: {len(digests) == 1}")
    sys.exit(len(digests) != 1)


if __name__ == "__main__":
    main()
