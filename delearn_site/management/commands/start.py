import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from delearn.errors import InputError
from delearn_base.accounts import services as accounts
from delearn_site import demo, startup
from delearn_site.server import listen, server_on
from runs.services import corpora


def address_of(host: str, port: int) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL.geturl()
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def first_links(with_demo: bool) -> list[tuple[str, str]]:
    with startup.in_turn("greet"):
        if with_demo:
            return demo.set_up()
        path = accounts.first_admin_link()
        return [("create the admin", path)] if path else []


def greet(site: str, *, with_demo: bool, in_browser: bool) -> None:
    try:
        links = first_links(with_demo)
    except InputError as error:
        sys.stderr.write(f"delearn: {'the demo failed: ' if with_demo else ''}{error}\n")
        return
    print("".join(f"{who}: {site}{path}\n" for who, path in links), end="", flush=True)
    if in_browser:
        webbrowser.open(site + (links[0][1] if links else "/"))


class Command(BaseCommand):
    help = "Migrate, then run the web server and a worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="set up a corpus, two runs and a study")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network too")
        parser.add_argument("--port", type=int, default=startup.DEFAULT_PORT)
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave the work to `delearn worker`")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if options["demo"]:
            demo.speeches()  # refuses at once if they are not installed
        listener = listen(host, port)
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            settings.ALLOWED_HOSTS = ["*"]  # a machine on a network has more names than we can know
        else:
            settings.ALLOWED_HOSTS.append(host)
        startup.prepare()
        startup.keep_uploads_in_data_folder()
        corpora.rebuild_outdated_indexes()
        serve = server_on(listener)
        site = address_of(host, listener.getsockname()[1])
        sys.stderr.write(f"delearn is at {site}, with its data in {settings.DATA_DIR}. Ctrl-C stops it.\n")
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, lambda *_: sys.exit())
        greeting = {"with_demo": options["demo"], "in_browser": not options["no_browser"]}
        with nullcontext() if options["no_worker"] else startup.attached_worker(options["verbosity"] > 1):
            threading.Thread(target=greet, args=[site], kwargs=greeting, daemon=True).start()
            serve()
