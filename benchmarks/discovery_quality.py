"""Average precision of each method's first and last ranking, against a list of operators.

Usage: python benchmarks/discovery_quality.py CORPUS LIST --language CODE [--seeds A,B] [--frames N]

LIST has a lemma a line, or is a table with the columns lemma and label, whose DE rows count.
"""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path

from delearn.corpus import Profile, Reading, cached_index
from delearn.discovery import METHODS, Candidate, Settings, discover
from delearn.errors import InputError

# DLD09 judged these DE, but they are as well known as the operators whose sentences it set aside.
TOO_PLAIN = {"cannot", "never", "nobody", "nothing"}


def read_list(path: Path) -> set[str]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    if "\t" not in lines[0]:
        return set(lines)
    lemmas = {row["lemma"] for row in csv.DictReader(lines, delimiter="\t") if row["label"] == "DE"}
    return {"warn" if lemma == "warned" else lemma for lemma in lemmas - TOO_PLAIN}


def lemma_of(candidate: Candidate, listed: set[str], profile: Profile) -> str:
    """A listed word stands for itself. The lists name a phrase by its head, and a separable verb joined."""
    single = next((form for form in (candidate.word, *candidate.forms) if " " not in form), None)
    word = single or candidate.word.replace(" … ", " ").split()[-2]
    lemma = word if word in listed else profile.lemma(word)
    return lemma if single or lemma in listed else candidate.word


def lemmas_of(ranking: Sequence[Candidate], listed: set[str], profile: Profile) -> list[str]:
    """The first 500 different lemmas of the top 900 candidates. An unlisted phrase takes up a place."""
    return list(dict.fromkeys(lemma_of(candidate, listed, profile) for candidate in ranking[:900]))[:500]


def average_precision(lemmas: list[str], listed: set[str]) -> float:
    ranks = [rank for rank, lemma in enumerate(lemmas, 1) if lemma in listed]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(listed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("list", type=Path)
    parser.add_argument("--language", required=True)
    parser.add_argument("--seeds", default="")
    parser.add_argument("--method", action="append", choices=METHODS, help="default: all")
    parser.add_argument("--frames", type=int, metavar="N", help="default: the method's own")
    parser.add_argument(
        "--show", type=int, default=0, metavar="K", help="print the top K, starring the listed"
    )
    args = parser.parse_args()
    index, listed = cached_index(args.corpus, Reading(args.language)), read_list(args.list)
    print(f"{index.word_count:,} words; {len(listed)} listed operators")
    for method in args.method or METHODS:
        try:
            iterations = list(discover(index, Settings(method, args.seeds, frames=args.frames)))
        except InputError as error:
            print(f"{method}: {error}")
            continue
        for iteration in iterations[:: max(len(iterations) - 1, 1)]:
            lemmas = lemmas_of(iteration.ranking, listed, index.profile)
            print(
                f"{method:<9}  iteration {iteration.number}  AP {average_precision(lemmas, listed):.3f}  "
                f"listed in the top 50: {len(listed.intersection(lemmas[:50]))}, "
                f"and 100: {len(listed.intersection(lemmas[:100]))}"
            )
        print("  learned:", ", ".join(iteration.clues[len(iterations[0].clues) :]) or "nothing")
        if args.show:
            print("  top:", " ".join(lemma + "*" * (lemma in listed) for lemma in lemmas[: args.show]))


if __name__ == "__main__":
    main()
