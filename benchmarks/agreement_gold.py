"""Check `delearn agreement` against published cases, each written as a long and as a wide table.

Usage: python benchmarks/agreement_gold.py CASES.json

Each case has a `name`, `ratings` (a row an item, null for a missing label), `expected` and `tolerance`.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from delearn.tables import csv_bytes


def layouts(ratings: list[list[str | int | None]]) -> dict[str, bytes]:
    names = [f"rater {number}" for number in range(len(ratings[0]))]
    long = [(item, *rated) for item, row in enumerate(ratings) for rated in zip(names, row, strict=True)]
    return {
        "long": csv_bytes(["item", "annotator", "label"], long),
        "wide": csv_bytes(["item", *names], [(item, *row) for item, row in enumerate(ratings)]),
    }


def run_command(table: bytes) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ratings.csv")
        path.write_bytes(table)
        command = [sys.executable, "-m", "delearn_site", "agreement", str(path), "--format", "json"]
        return json.loads(subprocess.check_output(command))


def error(got: float | None, expected: float | None) -> float:
    if got is None or expected is None:
        return 0.0 if got == expected else float("inf")
    return abs(got - expected)


def main(cases_path: str) -> None:
    cases = json.loads(Path(cases_path).read_text(encoding="utf-8"))
    right = 0
    for case in cases:
        results = map(run_command, layouts(case["ratings"]).values())
        worst = max(
            error(result[key], value) for result in results for key, value in case["expected"].items()
        )
        right += worst <= case["tolerance"]
        print(f"{case['name']:<36} largest error {worst:.1e}")
    print(f"{right} of {len(cases)} cases right")
    sys.exit(right != len(cases))


if __name__ == "__main__":
    main(*sys.argv[1:])
