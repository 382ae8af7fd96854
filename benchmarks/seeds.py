"""Where a profile's own seeds and known operators rank among the words that are suggested without it.

Usage: python benchmarks/seeds.py CORPUS --language CODE [--top N]

The corpus is read as the language und, so the profile has no part in the suggestions.
"""

import argparse

from delearn.corpus import Reading, cached_index, load_profile
from delearn.seeds import suggest_seeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--language", required=True)
    parser.add_argument("--top", type=int, default=10)
    args = parser.parse_args()
    profile = load_profile(args.language)
    suggestions = suggest_seeds(cached_index(args.corpus, Reading("und")), args.top)
    for kind, own in (("any", profile.seeds), ("negation", profile.known)):
        words = [profile.normalise(each.word) for each in suggestions if each.kind == kind]
        ranks = ", ".join(f"{word} {rank}" for rank, word in enumerate(words, 1) if word in own)
        print(f"{kind}: the profile has {len(own)}; their ranks: {ranks or 'none'}")
        print("  suggested:", " ".join(words))


if __name__ == "__main__":
    main()
