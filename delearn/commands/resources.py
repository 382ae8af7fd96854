"""`delearn resources`: fetch beforehand what would be fetched when first needed."""

import argparse

from delearn.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        action="append",
        metavar="CODE",
        help="install this language's parser instead of what English entailment needs; may be repeated",
    )
    parser.epilog = "They go to DELEARN_RESOURCES_DIR if it is set, and otherwise into the data folder."


def run(args: argparse.Namespace) -> None:
    from delearn.corpus import load_profile
    from delearn.resources import FOR_ENTAILMENT, PARSERS, install, parser_for, resources_dir

    wanted = []
    for code in args.language or ():
        if not (parser := parser_for(load_profile(code).code)):
            raise InputError(f"There is no parser for {code!r}. There is one for: {', '.join(PARSERS)}.")
        wanted.append(parser)
    for resource in wanted or FOR_ENTAILMENT:
        install(resource)
        print(f"{resource} is in {resources_dir()}")
