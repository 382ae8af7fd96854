"""Whether `delearn discover --tokenized --method paper` agrees with a reference script in every iteration.

Usage: python benchmarks/discovery_parity.py REFERENCE TOKENIZED_CORPUS [--language CODE]

REFERENCE takes a corpus, --seeds and --known, and prints JSON Lines with the keys clues and ranking.
"""

import argparse
import json
import subprocess
import sys

from delearn.corpus import load_profile
from delearn.discovery import Settings


def iterations(*command: str) -> list[dict]:
    output = subprocess.run([sys.executable, *command], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("reference")
    parser.add_argument("corpus")
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    profile = load_profile(args.language)
    seeds = Settings("paper").wanted_seeds(profile)
    terms = [args.corpus, "--seeds", ",".join(seeds), "--known", ",".join(profile.known)]
    options = ["--language", args.language, "--tokenized", "--method", "paper", "--format", "jsonl"]
    ours = iterations("-m", "delearn_site", "discover", *terms, *options)
    differing = 0
    for mine, theirs in zip(ours, iterations(args.reference, *terms), strict=True):
        same = all(mine[key] == value for key, value in theirs.items())
        differing += not same
        verdict = "the same clues, order and scores" if same else "DIFFERENT"
        print(f"iteration {theirs['iteration']}: {len(theirs['ranking'])} candidates, {verdict}")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
