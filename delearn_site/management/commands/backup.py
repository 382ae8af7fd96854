import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from delearn_site.backup import back_up


class Command(BaseCommand):
    help = "Write the whole lab to one new file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        sys.stderr.write(f"Backed up to {file}. It holds the lab's secret key, so keep it private.\n")
