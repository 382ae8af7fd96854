from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from delearn.commands.reading import add_reading_arguments, how_read, reading_of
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
        add_reading_arguments(parser)

    def handle(self, *args: Any, paths: list[Path], name: str, **options: Any) -> None:
        reading = reading_of(Namespace(**options))
        prepare()
        corpus = corpora.add_paths(name, reading, paths)
        try:
            steps.see_through(corpus.job)
        except InputError:
            corpora.delete(None, corpus)
            raise
        self.stderr.write("\n".join(how_read(corpora.open_index(corpus))), style_func=str)
        self.stdout.write(str(corpus.pk))
