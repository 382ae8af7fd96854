"""The `delearn` command. Library commands run without loading Django, so that they start fast."""

import argparse
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from delearn import __version__
from delearn.errors import InputError

LIBRARY_COMMANDS = {
    "discover": "rank candidate operators in a corpus",
    "seeds": 'suggest a language\'s words for "any" and its negation',
    "agreement": "give agreement coefficients for a table of ratings",
    "entail": "decide whether a text entails a hypothesis",
    "resources": "install a language's parser, or what entailment needs",
}
SITE_COMMANDS = {
    "start": "run the web app and a worker",
    "worker": "run one more worker",
    "addcorpus": "add a corpus from files on this machine",
    "adduser": "add an admin or researcher, or print a new password link for one",
    "backup": "write the whole lab to one file",
    "restore": "load a backup into an empty lab",
}


class OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def print_overview() -> None:
    print("usage: delearn COMMAND [--help]\n")
    for name, summary in (SITE_COMMANDS | LIBRARY_COMMANDS).items():
        print(f"  {name:<11}{summary}")
    print("\nDjango's own commands work too; `delearn help` lists them.")


def run_library_command(name: str, arguments: list[str]) -> None:
    command = import_module(f"delearn.commands.{name}")
    parser = OneLineParser(prog=f"delearn {name}", description=LIBRARY_COMMANDS[name])
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments))


def run_site_command(arguments: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "delearn_site.settings"
    from django.core.management import execute_from_command_line
    from django.db import OperationalError
    from django.db.migrations.exceptions import MigrationSchemaMissing

    try:
        execute_from_command_line(["delearn", *arguments])
    except MigrationSchemaMissing as error:
        raise InputError(
            f"cannot make tables ({str(error.__context__).splitlines()[0]}); "
            "on PostgreSQL, the user in DATABASE_URL must own the database"
        ) from error
    except OperationalError as error:
        raise InputError(f"the database failed: {str(error).splitlines()[0]}") from error


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # words of any language are printed, whatever the locale
    try:
        match sys.argv[1:]:
            case [] | ["-h" | "--help"]:
                print_overview()
            case ["--version"]:
                print(__version__)
            case [name, *arguments] if name in LIBRARY_COMMANDS:
                run_library_command(name, arguments)
            case arguments:
                run_site_command(arguments)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"delearn: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
