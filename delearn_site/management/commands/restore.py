import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from delearn_site.backup import restore


class Command(BaseCommand):
    help = "Load a backup into an empty lab, on SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        sys.stderr.write(f"Restored {file}. `delearn start` rebuilds the indexes.\n")
