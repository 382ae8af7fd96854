"""Split MED into a part to develop on and a part to keep aside.

    python benchmarks/entailment_split.py MED.tsv FOLDER

Pairs that share a sentence, such as a pair and its reverse, stay together.
"""

import re
import sys
import zlib
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet


def split(source: Path, folder: Path) -> None:
    header, *lines = source.read_text(encoding="utf-8").splitlines(keepends=True)
    columns = [header.split("\t").index(name) for name in ("sentence1", "sentence2")]
    pairs = [[re.sub(r"\W", "", line.split("\t")[column].lower()) for column in columns] for line in lines]
    groups = DisjointSet(sentence for pair in pairs for sentence in pair)
    for pair in pairs:
        groups.merge(*pair)
    parts = {"med_develop.tsv": [header], "med_aside.tsv": [header]}
    for line, (sentence, _) in zip(lines, pairs, strict=True):
        aside = zlib.crc32(min(groups.subset(sentence)).encode()) % 3 == 0
        parts["med_aside.tsv" if aside else "med_develop.tsv"].append(line)
    for name, part in parts.items():
        (folder / name).write_text("".join(part), encoding="utf-8")
        print(f"{folder / name}: {len(part) - 1} pairs")


if __name__ == "__main__":
    split(*map(Path, sys.argv[1:]))
