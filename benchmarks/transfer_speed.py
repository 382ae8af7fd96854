"""Time and peak memory of `transfer` on a stored index, and of encoding beside sentence-transformers.

Usage: python benchmarks/transfer_speed.py CORPUS --language CODE [--words N]

Each job is a new process, and frames are off. The comparison needs `pip install sentence-transformers`.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from discovery_speed import DELEARN, measure

from delearn.corpus import Reading, cached_index
from delearn.encoder import open_encoder

ENCODERS = {
    "sentence-transformers": "from sentence_transformers import SentenceTransformer\n"
    "encode = SentenceTransformer(sys.argv[2], device='cpu').encode",
    "delearn": "from delearn.encoder import open_encoder\nencode = open_encoder().encode",
}
ENCODE = """import sys, time
{}
words = open(sys.argv[1], encoding="utf-8").read().split()
encode(words[:10])
wall, cpu = time.perf_counter(), time.process_time()
encode(words)
print(f"  once loaded: {{time.perf_counter() - wall:.2f}} s, {{time.process_time() - cpu:.2f}} s of CPU")"""
ROUNDS = """import sys, time
from delearn.corpus import Index
from delearn.discovery import Settings, next_round
index, judged = Index.open(sys.argv[1]), {}
for count in (300, 25):
    start = time.perf_counter()
    dealt = next_round(index, Settings("transfer"), judged, (), count)
    judged = {each.word: bool(each.contexts) for each in dealt}
print(f"  the second, with 300 labels: {time.perf_counter() - start:.2f} s")"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--words", type=int, default=7000, help="how many of the commonest to encode")
    args = parser.parse_args()
    index, encoder = cached_index(args.corpus, Reading(args.language)), open_encoder()
    command = [*DELEARN, "discover", *args.corpus, "--language", args.language, "--frames", "0", "--method"]
    subprocess.run([sys.executable, *command, "robust"], capture_output=True, check=True)
    for kept in index.folder.glob("vectors-*.npz"):
        kept.unlink()
    measure("the first transfer run", *command, "transfer")
    measure("a later one", *command, "transfer")
    measure("two rounds", "-c", ROUNDS, index.folder, stdout=None)
    frequencies, baseline = index.vocabulary(), None
    with TemporaryDirectory() as folder:
        common = sorted(frequencies, key=frequencies.__getitem__, reverse=True)[: args.words]
        (words := Path(folder, "words.txt")).write_text("\n".join(common), encoding="utf-8")
        for name, load in ENCODERS.items():
            job = "-c", ENCODE.format(load), words, encoder.name
            baseline = measure(f"{name}, {len(common):,} words", *job, baseline=baseline, stdout=None)


if __name__ == "__main__":
    main()
