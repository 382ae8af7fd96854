"""`transfer` against `robust` where the encoder cannot know the language: the corpus's letters are traded.

Usage: python benchmarks/transfer_cipher.py CORPUS LIST --language CODE [--lines N]

The text is read with no profile, and its seeds, known operators and LIST are enciphered too.
"""

import argparse
import random
import string
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from discovery_quality import average_precision, read_list
from xopen import xopen

from delearn.corpus import Reading, build_index, load_profile, source_files
from delearn.discovery import Settings, discover


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("list", type=Path)
    parser.add_argument("--language", required=True)
    parser.add_argument("--lines", type=int)
    args = parser.parse_args()
    profile, listed, plain = load_profile(args.language), read_list(args.list), string.ascii_lowercase
    traded = "".join(random.Random(0).sample(plain, len(plain)))
    cipher, back = str.maketrans(plain + plain.upper(), traded + traded.upper()), str.maketrans(traded, plain)
    seeds, known = (
        tuple(term.translate(cipher) for term in terms) for terms in (profile.seeds, profile.known)
    )
    lines = chain.from_iterable(xopen(path, encoding="utf-8") for path in source_files(args.corpus))
    with TemporaryDirectory() as folder:
        with Path(folder, "text.txt").open("w", encoding="utf-8") as file:
            file.writelines(line.translate(cipher) for line in islice(lines, args.lines))
        index = build_index(file.name, Reading("und"), Path(folder, "index"))
        for method in ("robust", "transfer"):
            *_, last = discover(index, Settings(method, seeds, known, frames=0, skip_absent_seeds=True))
            words = (candidate.word.translate(back) for candidate in last.ranking)
            lemmas = list(dict.fromkeys(word if word in listed else profile.lemma(word) for word in words))
            print(
                f"{method:<9}  AP {average_precision(lemmas[:500], listed):.3f}  "
                f"listed in the top 100: {len(listed.intersection(lemmas[:100]))}"
            )


if __name__ == "__main__":
    main()
