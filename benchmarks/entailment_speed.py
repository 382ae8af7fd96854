"""The speed of `ment` and `monotone`: in batch, a pair at a time, and the command's start.

    python benchmarks/entailment_speed.py rte2_dev.xml

Each system gets a new process, so that no batch profits from words that an earlier one looked up.
"""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median, quantiles

from delearn.entailment import judge, judge_all, read_pairs

EXAMPLE = ("The law bans narcotic use.", "The law bans opium use.")


def measure(path: str, system: str) -> str:
    pairs = read_pairs(path)
    judge(*EXAMPLE, system)
    start, cpu_start = time.perf_counter(), time.process_time()
    list(judge_all(pairs, system))
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    times = []
    for pair in pairs[:200]:
        start = time.perf_counter()
        judge(pair.text, pair.hypothesis, system)
        times.append(1000 * (time.perf_counter() - start))
    return (
        f"{system}, one core: {len(pairs) / wall:.0f} pairs a second ({len(pairs) / cpu:.0f} by CPU time); "
        f"one pair {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"
    )


def command_seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "delearn_site", "entail", *arguments], check=True, capture_output=True
    )
    return time.perf_counter() - start


def main(path: str) -> None:
    start = command_seconds(*EXAMPLE)
    print(f"delearn entail, one pair: {start:.1f} s")
    for system in ("ment", "monotone"):
        with ProcessPoolExecutor(1) as process:
            print(process.submit(measure, path, system).result())
        seconds = command_seconds("--pairs", path, "--system", system, "--format", "jsonl")
        rate = len(read_pairs(path)) / (seconds - start)
        print(
            f"{system}, the command on all cores: {seconds:.1f} s, {rate:.0f} pairs a second after its start"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
