"""What the commands that read a table share: options that overrule its reading, and the report of it."""

import sys
from argparse import ArgumentParser

from delearn.tables import Layout, describe
from delearn.tables.layout import OPTIONS


def add_choices(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("how the table is read").add_argument
    add("--column", action="append", metavar="ROLE=COLUMN", help=OPTIONS["column"])
    add("--value", action="append", metavar="MEANING=TEXT", help=OPTIONS["value"])
    add("--header", type=int, metavar="LINE", help=OPTIONS["header"])
    add("--sheet", metavar="NAME", help=OPTIONS["sheet"])
    add("--separator", metavar="NAME", help=OPTIONS["separator"])


def report(layout: Layout) -> None:
    print(describe(layout), file=sys.stderr)
