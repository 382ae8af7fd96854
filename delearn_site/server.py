"""The web server: waitress, which stores a request's whole body before Django sees any of it."""

import errno
import gc
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error, RequestEntityTooLarge

from delearn.errors import InputError
from delearn_site.errors import DISK_FULL, is_disk_full, upload_too_large
from delearn_site.wsgi import application

FORM_OVERHEAD_BYTES = 2**20
LABEL_PATH = re.compile(r"/api/labelling/\d+/labels/")


class InsufficientStorage(Error):
    code = 507
    reason = "Insufficient Storage"


class Parser(HTTPRequestParser):
    """Says why an upload is refused, where waitress would name a setting of its own or hang up."""

    def received(self, data: bytes) -> int:
        try:
            consumed = super().received(data)
        except OSError as error:
            if not is_disk_full(error):
                raise
            self.close()
            self.error, self.completed, consumed = InsufficientStorage(DISK_FULL), True, len(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error.body = upload_too_large()
        return consumed

    def close(self) -> None:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            super().close()


class Channel(HTTPChannel):
    parser_class = Parser


class Lanes:
    """Labels have a thread to themselves. They never wait behind a slow page, and they queue in order,
    where several threads would spend a third of their time fighting over SQLite's lock and the interpreter.
    """

    def __init__(self, others: ThreadedTaskDispatcher) -> None:
        self.labels, self.others = ThreadedTaskDispatcher(), others
        self.labels.set_thread_count(1)

    def add_task(self, channel: Channel) -> None:
        request = channel.requests[0]
        is_label = not request.error and LABEL_PATH.fullmatch(request.path)  # a malformed one has no path
        (self.labels if is_label else self.others).add_task(channel)

    def shutdown(self) -> None:
        self.labels.shutdown()
        self.others.shutdown()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {why_not(error)}") from error


def why_not(error: Exception) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return "the port is taken, perhaps by another delearn. Stop that, or choose another with --port."
    return str(error)


def server_on(listener: socket.socket) -> Callable[[], Any]:
    """A function that serves until Ctrl-C or `SystemExit`."""
    server = create_server(
        application,
        sockets=[listener],
        threads=8,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES,
        ident="delearn",
    )
    server.channel_class, server.task_dispatcher = Channel, Lanes(server.task_dispatcher)
    # A full collection over all that is imported would stall a request for a tenth of a second.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    return server.run
