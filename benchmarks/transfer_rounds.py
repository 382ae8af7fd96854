"""A simulated study: how many shifters are found in a budget of words, in a fixed order and in rounds.

Usage: python benchmarks/transfer_rounds.py CORPUS SHIFTERS --language CODE [--teacher FILE] [--words N]

SHIFTERS is a CSV with no header: part of speech, lemma, and SHIFTER or NONSHIFTER. It stands in for the
annotators, who say no to a word that it lacks. Without a teacher, rounds start from `robust` and have none.
"""

import argparse
import csv
import time
from pathlib import Path

from discovery_quality import lemma_of

from delearn.corpus import Reading, cached_index
from delearn.discovery import Candidate, Settings, discover, next_round
from delearn.lexicon.files import read_lexicon

ROUND = 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("shifters", type=Path)
    parser.add_argument("--language", required=True)
    parser.add_argument("--teacher", type=Path)
    parser.add_argument("--words", type=int, default=300)
    args = parser.parse_args()
    index = cached_index(args.corpus, Reading(args.language))
    with args.shifters.open(encoding="utf-8") as file:
        shifters = {lemma for _, lemma, label, *_ in csv.reader(file) if label == "SHIFTER"}

    def found(asked: list[Candidate]) -> int:
        return len(shifters & {lemma_of(each, shifters, index.profile) for each in asked})

    settings = Settings("robust", frames=0, top=args.words)
    *_, fixed = discover(index, settings)
    print(f"robust's order: {found(list(fixed.ranking))} in {len(fixed.ranking)}")
    if args.teacher:
        settings = Settings("transfer", teacher=tuple(map(str, read_lexicon(args.teacher).operators)))
    asked: list[Candidate] = []
    seconds = []
    while count := min(ROUND, args.words - len(asked)):
        judged = {each.word: bool(found([each])) for each in asked}
        start = time.perf_counter()
        if not (dealt := next_round(index, settings, judged, (), count)):
            break
        seconds.append(time.perf_counter() - start)
        asked += dealt
    gain = found(asked) / max(found(list(fixed.ranking)), 1)
    print(f"rounds of {ROUND}: {found(asked)} in {len(asked)} ({gain:.2f}x)")
    print(
        f"the first round took {seconds[0]:.2f} s, and the slowest other {max(seconds[1:], default=0):.2f} s"
    )


if __name__ == "__main__":
    main()
