"""Time and peak memory of `delearn discover`, side by side with the alternatives. Each is a new process.

Usage: python benchmarks/discovery_speed.py CORPUS --language XX [--reference FOLDER] [--lines N] [--times N]

FOLDER holds tokenise.py and paper_method.py, the published method in plain Python. With --times, the corpus
is also run at N times its size, with its letters changed in each copy so that no sentence repeats.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

import psutil
from xopen import xopen

from delearn.corpus import Reading, cached_index, load_profile, source_files
from delearn.discovery import Settings

DELEARN = ["-m", "delearn_site"]
INDEX = """import sys; from delearn.corpus import Reading, build_index
build_index(sys.argv[1], Reading(sys.argv[2]), sys.argv[3], processes=True)"""
COUNT = """import sys; from sklearn.feature_extraction.text import CountVectorizer
CountVectorizer().fit_transform(open(sys.argv[1], encoding="utf-8"))"""
TRADED = b"bcdfghijklmpqrsuvwxz"  # "any" and "not" keep their letters


@dataclass
class Cost:
    seconds: float
    cpu: float


def watch_memory(process: psutil.Process, samples: list[int]) -> None:
    """The kernel's own peak is that of one process, so sum a process and its children until it ends."""
    while process.is_running():
        with suppress(psutil.Error):
            samples.append(sum(each.memory_info().rss for each in [process, *process.children()]))
        time.sleep(0.2)


def measure(name: str, *command: object, baseline: Cost | None = None, **files: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, command)], stderr=subprocess.PIPE, **{"stdout": subprocess.DEVNULL} | files
    )
    memory = [0]
    Thread(target=watch_memory, args=[psutil.Process(process.pid), memory], daemon=True).start()
    message = process.stderr.read().decode().strip()
    _, status, usage = os.wait4(process.pid, 0)
    cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)
    peak = max(usage.ru_maxrss * 1024, *memory)
    line = f"{name:<36}{cost.seconds:8.2f} s{cost.cpu:8.2f} s of CPU{peak / 2**20:7.0f} MB"
    if status:
        line += f"  {message}"
    elif baseline:
        line += f"  {baseline.seconds / cost.seconds:5.1f}x as fast ({baseline.cpu / cost.cpu:.1f}x by CPU)"
    print(line, flush=True)
    return cost


def run_reference(folder: Path, text: Path, language: str) -> tuple[Cost, Cost]:
    """The cost from raw text, and from tokenised text."""
    profile, tokens = load_profile(language), text.with_suffix(".tokens")
    with text.open("rb") as source, tokens.open("wb") as target:
        first = measure("tokenise.py", folder / "tokenise.py", stdin=source, stdout=target)
    seeds, known = ",".join(Settings("paper").wanted_seeds(profile)), ",".join(profile.known)
    second = measure(
        "paper_method.py", folder / "paper_method.py", tokens, "--seeds", seeds, "--known", known
    )
    return Cost(first.seconds + second.seconds, first.cpu + second.cpu), second


def run_delearn(corpus: Path, language: str, raw: Cost | None = None, tokenised: Cost | None = None) -> None:
    command = [*DELEARN, "discover", corpus, "--language", language, "--format", "jsonl", "--method"]
    measure("raw text to paper's rankings", *command, "paper", baseline=raw)
    measure("paper, on the stored index", *command, "paper", baseline=tokenised)
    measure("robust, first run on the index", *command, "robust", baseline=tokenised)
    measure("robust, on the stored index", *command, "robust", baseline=tokenised)


def time_concordances(corpus: Path, language: str) -> None:
    index = cached_index(corpus, Reading(language))
    vocabulary = index.vocabulary()
    words = sorted(vocabulary, key=vocabulary.get, reverse=True)
    costs = []
    for word in words[:20] + words[:: len(words) // 80 + 1]:
        start = time.perf_counter()
        index.examples(word, 10)
        costs.append(1000 * (time.perf_counter() - start))
    print(f"concordances of {len(costs)} words: median {median(costs):.1f} ms, slowest {max(costs):.1f} ms")


def write_copies(text: Path, folder: Path, count: int) -> None:
    """Each copy trades two letters, which changes nearly every sentence and adds to the vocabulary."""
    folder.mkdir()
    shutil.copy(text, folder / "0.txt")
    for copy in range(1, count):
        pair = b"e" + bytes([TRADED[copy % len(TRADED)]])
        with text.open("rb") as source, (folder / f"{copy}.txt").open("wb") as target:
            table = bytes.maketrans(pair, pair[::-1])
            target.writelines(line.translate(table) for line in source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--reference", type=Path, metavar="FOLDER")
    parser.add_argument("--lines", type=int, metavar="N", help="use only the first N lines")
    parser.add_argument("--times", type=int, metavar="N")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ["DELEARN_DATA_DIR"] = scratch
        text = Path(scratch, "corpus.txt")
        with text.open("wb") as file:
            lines = chain.from_iterable(xopen(path, "rb", threads=0) for path in source_files(args.corpus))
            file.writelines(islice(lines, args.lines))
        print(f"{text.stat().st_size / 1e6:.1f} MB of plain text, {os.cpu_count()} cores")
        measure("start-up: discover --help", *DELEARN, "discover", "--help")
        counting = measure("CountVectorizer", "-c", COUNT, text)
        measure("indexing", "-c", INDEX, text, args.language, Path(scratch, "index"), baseline=counting)
        baselines = run_reference(args.reference, text, args.language) if args.reference else ()
        run_delearn(text, args.language, *baselines)
        time_concordances(text, args.language)
        if args.times:
            print(f"{args.times} times the text")
            write_copies(text, Path(scratch, "copies"), args.times)
            run_delearn(Path(scratch, "copies"), args.language)


if __name__ == "__main__":
    main()
