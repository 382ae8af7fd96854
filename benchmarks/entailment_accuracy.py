"""Each system's accuracy on labelled sets of pairs, and the default system's with other lexicons.

    python benchmarks/entailment_accuracy.py rte2_test.xml med.tsv --lexicon none --lexicon robust.csv

`hybrid` takes minutes on a CPU; leave it out with --systems.
"""

import argparse
from pathlib import Path

from delearn.commands.entail import chosen_lexicon
from delearn.entailment import DEFAULT_SYSTEM, SYSTEMS, evaluate, judge_all, read_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--systems", nargs="*", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--lexicon", action="append", default=[], help="a file, or “none”")
    args = parser.parse_args()
    trials = [(system, chosen_lexicon(None)) for system in args.systems]
    trials += [(DEFAULT_SYSTEM, chosen_lexicon(choice)) for choice in args.lexicon]
    for path in args.sets:
        pairs = read_pairs(path)
        for system, lexicon in trials:
            figures = evaluate(judge_all(pairs, system, lexicon), (pair.label for pair in pairs))
            share = figures.accuracy
            parts = ", ".join(
                f"{name} {part.count}/{part.total}" for name, part in figures.by_decider.items()
            )
            print(
                f"{path.name:<16} {system:<10} lexicon {lexicon.name:<8} {share.value:.2%} "
                f"({share.low:.1%} to {share.high:.1%}) of {share.total}; right by {parts}",
                flush=True,
            )


if __name__ == "__main__":
    main()
