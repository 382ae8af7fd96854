"""How many true operators in robust's top 100 have the right frame, and how long 200 frames take.

Usage: python benchmarks/frames.py CORPUS --language CODE [--table FILE]

The table's header explains its columns. Entries that it does not hold are listed, to be judged and added.
"""

import argparse
import csv
import shutil
import time
from pathlib import Path

from delearn.corpus import Reading, cached_index
from delearn.discovery import Settings, discover
from delearn.discovery.entries import with_frames
from delearn.operators import Operator
from delearn.operators.frames import Framer

JUDGED, TIMED = 100, 200


def read_table(path: Path, language: str) -> dict[str, dict[str, str]]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return {row["term"]: row for row in csv.DictReader(lines, delimiter="\t") if row["language"] == language}


def is_right(operator: Operator, row: dict[str, str]) -> bool:
    needed, allowed = (set((row[name] or "").split()) for name in ("reaches", "may_reach"))
    return (
        operator.citation in row["citation"].split("|")
        and operator.part_of_speech in row["part_of_speech"].split("|")
        and needed <= set(operator.reaches) <= needed | allowed
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--table", type=Path, default=Path(__file__).parent / "lists" / "frames.tsv")
    args = parser.parse_args()
    index, settings = cached_index(args.corpus, Reading(args.language)), Settings("robust", frames=0)
    *_, last = discover(index, settings)
    for kept in index.folder.glob("frames-*"):
        shutil.rmtree(kept)
    framer = Framer(index)
    for label in ("from nothing, with loading the parser", "again"):
        wall, cpu = time.perf_counter(), time.process_time()
        ranking = with_frames(index, settings, last, TIMED, framer).ranking
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{TIMED} frames {label}: {wall:.1f} s ({cpu:.1f} s of CPU)")

    table = read_table(args.table, args.language)
    top = [(entry, table.get(entry.word)) for entry in ranking[:JUDGED]]
    true = [(entry, row) for entry, row in top if row and row["citation"]]
    misses = [(entry, row) for entry, row in true if not is_right(entry.operator, row)]
    print(
        f"{framer.parser or framer.notice}: {len(true) - len(misses)} of {len(true)} true operators are right"
    )
    for entry, row in misses:
        found = entry.operator
        print(
            f"  {entry.word}: {found} ({found.part_of_speech}; {' '.join(found.reaches)}), "
            f"not {row['citation']} ({row['part_of_speech']}; {row['reaches']})"
        )
    print("Not judged:", ", ".join(entry.word for entry, row in top if not row) or "none")


if __name__ == "__main__":
    main()
