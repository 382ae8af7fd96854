from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from delearn.corpus import Reading
from delearn.errors import InputError
from delearn_site.startup import prepare
from runs import steps
from runs.services import corpora


class Command(BaseCommand):
    help = "Copy files and folders of text into the lab as one corpus, index it, and print its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--language", required=True, metavar="CODE")
        parser.add_argument("--name", default="")
        parser.add_argument(
            "--tokenized", action="store_true", help="a sentence a line, spaces between tokens"
        )
        parser.add_argument("--encoding", default="utf-8")

    def handle(self, *args: Any, paths: list[Path], name: str, **options: Any) -> None:
        reading = Reading(options["language"], options["tokenized"], options["encoding"])
        prepare()
        corpus = corpora.add_paths(name, reading, paths)
        try:
            steps.see_through(corpus.job)
        except InputError:
            corpora.delete(None, corpus)
            raise
        self.stdout.write(str(corpus.pk))
