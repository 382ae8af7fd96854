"""`delearn discover PATH...`: rank candidate operators in a corpus."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from delearn import __version__
from delearn.commands.reading import add_reading_arguments, reading_of, saying_how_read
from delearn.corpus import Index, cached_index, checksum
from delearn.discovery import METHODS, Iteration, Settings, discover, encoder_for, framer_for, rankings_csv
from delearn.discovery.tables import ranking_text
from delearn.errors import InputError
from delearn.lexicon.files import read_lexicon
from delearn.seeds import SELDOM_LICENSED, seldom_licensed
from delearn.tables import read_words
from delearn.tables.layout import LayoutError

EDIT = "Put it right in the file: head the words “word”, and any labels (DE, not DE, Hard) “label”."


def _defaults(setting: str) -> str:
    return ", ".join(f"{method.defaults[setting]} for {name}" for name, method in METHODS.items())


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="text files, archives or folders")
    add("--language", required=True, metavar="CODE", help="such as en or ro; any language works with --seeds")
    add("--method", choices=METHODS, help=f"default: {Settings.method}")
    add("--seeds", metavar="A,B", help="negative polarity items, words or phrases (default: the profile's)")
    add("--seeds-file", metavar="FILE", help="a list of seeds; those that never occur are left out")
    add("--known", metavar="A,B", help="operators whose sentences are set aside (default: the profile's)")
    add("--npi-list", metavar="FILE", help="learn only pseudo-NPIs that are on this list")
    add("--confirmed", metavar="FILE", help="confirmed operators, to guide the pseudo-NPI step")
    add("--teacher", metavar="FILE", help="a lexicon in any language, for transfer (default: a shipped one)")
    add("--judged", metavar="FILE", help="columns word and label; they teach the ranking, and are left out")
    add("--iterations", type=int, metavar="N", help="rounds of co-learning after iteration 0 (default: 9)")
    add("--top", type=int, default=150, metavar="K", help="candidates in each ranking (default: 150)")
    add("--min-frequency", type=int, metavar="N", help=f"default: {_defaults('min_frequency')}")
    add("--min-contexts", type=int, metavar="N", help=f"default: {_defaults('min_contexts')}")
    add("--n", type=int, metavar="N", help="operators in the first pseudo-NPI step (default: 10)")
    add("--n-r", type=int, metavar="N", help="pseudo-NPIs learned in each iteration (default: 1)")
    add("--frames", type=int, metavar="N", help=f"top candidates to frame (default: {_defaults('frames')})")
    add("--format", choices=["table", "csv", "jsonl"], default="table", help="table shows the last ranking")
    add_reading_arguments(parser)


def _teacher(path: str) -> list[str]:
    if not (operators := read_lexicon(Path(path)).operators):
        raise InputError(f"{Path(path).name} has no operators.")
    return list(map(str, operators))


def _judged(path: str) -> dict[str, bool | None]:
    """Several people's labels for a word give their majority. Hard, or no majority, teaches nothing."""
    from delearn.evaluation import DE, NOT_DE, Ratings, majority_labels, read_labels

    ratings = Ratings.from_rows((row.item, row.annotator, row.label) for row in read_labels(path))
    return {word: {DE: True, NOT_DE: False}.get(label) for word, label in majority_labels(ratings).items()}


def _settings(args: Namespace) -> Settings:
    chosen = {f.name: value for f in fields(Settings) if (value := vars(args).get(f.name)) is not None}
    readers = {"npi_list": read_words, "confirmed": read_words, "teacher": _teacher, "judged": _judged}
    try:
        chosen |= {name: read(chosen[name]) for name, read in readers.items() if name in chosen}
    except LayoutError as error:  # the options that would settle it are the corpus's here
        raise InputError(error.problem + f" {EDIT}" * bool(error.answers)) from None
    if args.seeds_file:
        if args.seeds is not None:
            raise InputError("Give --seeds or --seeds-file, not both.")
        chosen |= {"seeds": read_words(args.seeds_file), "skip_absent_seeds": True}
    settings = Settings(**chosen)
    if "seeds" in chosen and not settings.seeds:
        raise InputError("The list of seeds is empty.")
    return settings


def _print_jsonl(iterations: Iterable[Iteration], provenance: dict[str, Any]) -> None:
    for iteration in iterations:
        record = {
            "iteration": iteration.number,
            "clues": iteration.clues,
            "ranking": [[candidate.word, candidate.score] for candidate in iteration.ranking],
            "learned": iteration.learned,
            "contexts": [candidate.contexts for candidate in iteration.ranking],
            "frequency": [candidate.frequency for candidate in iteration.ranking],
            "forms": [candidate.forms for candidate in iteration.ranking],
            "operators": [candidate.as_dict()["operator"] for candidate in iteration.ranking],
            "like": [candidate.like for candidate in iteration.ranking],
            "corpus_only": [candidate.corpus_only for candidate in iteration.ranking],
            **provenance,
        }
        print(json.dumps(record, ensure_ascii=False), flush=True)


def _print_iterations(index: Index, settings: Settings, form: str, content: str) -> None:
    encoder, framer = encoder_for(settings), framer_for(index, settings)
    iterations = discover(index, settings, framer)
    match form:
        case "jsonl":
            made_by = {
                "corpus": content,
                "reading": index.reading.as_dict(),
                "version": __version__,
                "profile": index.profile.digest,
                "parser": framer.parser if framer else "",
                "encoder": encoder.name if encoder else "",
                "settings": settings.as_dict(),
            }
            _print_jsonl(iterations, made_by)
        case "csv":
            sys.stdout.buffer.write(rankings_csv(iterations).encode())
        case "table":
            *_, last = iterations
            print(f"Iteration {last.number}. Clues: {', '.join(last.clues)}.\n")
            print(ranking_text(last))


def run(args: Namespace) -> None:
    reading, asked = reading_of(args), _settings(args)
    wanted = asked.wanted_seeds(reading.profile)
    if sys.stderr.isatty():
        print("Reading the corpus…", file=sys.stderr)
    content = checksum(args.paths)
    index = cached_index(args.paths, reading, content, processes=True)
    with saying_how_read(index):
        settings = asked.resolve(index)
        _print_iterations(index, settings, args.format, content)
    print(f"Read {index.sentence_count:,} sentences and {index.word_count:,} words.", file=sys.stderr)
    if absent := [seed for seed in wanted if seed not in settings.seeds]:
        print(f"Seeds left out, since they never occur: {', '.join(absent)}.", file=sys.stderr)
    if doubtful := seldom_licensed(index, settings):
        print(f"{SELDOM_LICENSED}: {', '.join(doubtful)}.", file=sys.stderr)
    if absent := asked.absent_known(index):
        print(f"Known operators that never occur: {', '.join(absent)}.", file=sys.stderr)
