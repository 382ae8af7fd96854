"""How long a page of a concordance takes, over HTTP from a newly started `delearn start`.

Usage: python -m benchmarks.concordance_speed CORPUS [--repeats N]

CORPUS is English text, a file or a folder. Each query is timed on its last page.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from tests.support.lab import Lab

TARGET_MS = 100
QUERIES = [
    "term=reluctant",
    "term=the",
    "term=the&clues=any",
    "term=the&clues=any&without=on",
    "term=of the",
    "term=rather than",
    "term=neither ... nor",
    "term=refuse ... to&all_forms=on",
    "term=deny&all_forms=on&clues=any",
    "term=be&all_forms=on",
    "term=said, the",
    "term=the ... of",
    "term=the&clues=of",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--repeats", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        lab.command("addcorpus", options.corpus, "--language", "en").check_returncode()
        server = psutil.Process(lab.start("--no-worker").pid)
        admin = lab.create_admin()
        print(f"{admin.api('GET', 'corpora/1/')['words']:,} words")

        def milliseconds(query: str) -> tuple[float, float]:
            """By the clock, and of the server's processor time, which a busy machine disturbs less."""
            start, used = time.perf_counter(), sum(server.cpu_times()[:2])
            admin.get(f"/corpora/1/concordance/?{query}&page={10**9}").raise_for_status()
            return 1000 * (time.perf_counter() - start), 1000 * (sum(server.cpu_times()[:2]) - used)

        def report(query: str) -> float:
            (first, _), *later = (milliseconds(query) for _ in range(1 + options.repeats))
            usual, usual_cpu = map(median, zip(*later, strict=True))
            print(f"| `{query}` | {first:.0f} | {usual:.0f} | {usual_cpu:.0f} |", flush=True)
            return usual

        print("\n| Query | First, ms | Median, ms | Median, CPU ms |\n|---|--:|--:|--:|")
        slowest = max(map(report, QUERIES))
    print(f"\nThe slowest median was {slowest:.0f} ms, against a target of {TARGET_MS} ms.")
    sys.exit(slowest >= TARGET_MS)


if __name__ == "__main__":
    main()
