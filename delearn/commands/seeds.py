"""`delearn seeds PATH...`: suggest a language's words for "any" and its plain negation."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from delearn.commands.reading import add_reading_arguments, reading_of, saying_how_read
from delearn.corpus import cached_index
from delearn.errors import InputError
from delearn.seeds import Suggestion, suggest_seeds
from delearn.seeds.suggesting import TOP

HEADINGS = {"any": "Words for “any”, for --seeds", "negation": "Plain negation, for --known"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="text files, archives or folders")
    add("--language", required=True, metavar="CODE", help="such as en or ro; und if you do not know it")
    add("--top", type=int, default=TOP, metavar="N", help=f"the most words of each kind (default: {TOP})")
    add("--format", choices=["table", "jsonl"], default="table")
    add_reading_arguments(parser)


def _print_table(suggestions: list[Suggestion]) -> None:
    for kind, heading in HEADINGS.items():
        print(f"{heading}:")
        found = [each for each in suggestions if each.kind == kind]
        for each in found:
            print(f"{each.count:>11,}  {each.word}")
            print(*(f"{'':>13}| {sentence['text']}" for sentence in each.sentences), sep="\n")
        print("" if found else "  None was found.\n")


def run(args: Namespace) -> None:
    if args.top < 1:
        raise InputError("--top must be at least 1.")
    reading = reading_of(args)
    if sys.stderr.isatty():
        print("Reading the corpus…", file=sys.stderr)
    index = cached_index(args.paths, reading, processes=True)
    with saying_how_read(index):
        suggestions = suggest_seeds(index, args.top)
        if args.format == "table":
            _print_table(suggestions)
        else:
            for each in suggestions:
                print(json.dumps(asdict(each), ensure_ascii=False))
    print("These are guesses: read their sentences, and keep only the right ones.", file=sys.stderr)
