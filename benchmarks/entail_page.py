"""How long the entailment pages take to answer, on a real server with a real worker.

Usage: python -m benchmarks.entail_page PAIRS_FILE

The pair page is timed on the file's first 300 pairs, each new to the server. The evaluation's pages are
timed on the file repeated up to 4,000 pairs.
"""

import json
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from delearn.entailment import Pair, read_pairs
from delearn.resources import resources_dir
from delearn.tables import plain_table
from tests.support.lab import Lab, Person

ASKED = 300
EVALUATED = 4000
PAGES = [
    "",
    "pairs/",
    "pairs/?page=50",
    "pairs/?show=disagreements",
    "files/accuracy.tex",
    "files/predictions.csv",
]


def milliseconds(person: Person, path: str, **query: str) -> float:
    start = time.perf_counter()
    person.get(path, params=query).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def row(name: str, times: list[float]) -> tuple[str, int, int]:
    return name, round(median(times)), round(quantiles(times, n=20)[-1])


def evaluate(person: Person, pairs: list[Pair]) -> int:
    lines = (
        json.dumps({"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label})
        for pair in islice(cycle(pairs), EVALUATED)
    )
    upload, start = {"file": ("set.jsonl", "\n".join(lines))}, time.perf_counter()
    made = person.api("POST", "evaluations/", files=upload, data={"systems": ["monotone", "ment-hard"]})
    ended = person.finished(f"evaluations/{made['id']}/", seconds=3600)
    assert ended["status"] == "done", ended["error"]
    print(f"An evaluation made {2 * EVALUATED / (time.perf_counter() - start):.0f} predictions a second.")
    return made["id"]


def main(path: str) -> None:
    pairs = read_pairs(path)
    with TemporaryDirectory() as folder, Lab(Path(folder), DELEARN_RESOURCES_DIR=str(resources_dir())) as lab:
        lab.start()
        admin = lab.create_admin()
        cold, *warm = (
            milliseconds(admin, "/entail/", text=pair.text, hypothesis=pair.hypothesis)
            for pair in pairs[: ASKED + 1]
        )
        print(f"The first pair took {cold:.0f} ms.")
        home = f"/entail/evaluations/{evaluate(admin, pairs)}/"
        rows = [row("/entail/ with a pair", warm)]
        rows += [row(home + page, [milliseconds(admin, home + page) for _ in range(20)]) for page in PAGES]
    print(plain_table(("page", "median ms", "95th percentile"), rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
