"""The web server: waitress, which stores a request's whole body before Django sees any of it."""

import errno
import gc
import re
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from waitress import create_server, wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import Error, RequestEntityTooLarge

from delearn.errors import InputError
from delearn_base.errors import DISK_FULL, is_disk_full, upload_too_large
from delearn_site.wsgi import application

FORM_OVERHEAD_BYTES = 2**20
CONNECTIONS = 500
LINGER_SECONDS = 30
# Requests that never wait behind a slow page, with the number of threads that each kind has to itself.
LANES = {
    # One, since several would spend a third of their time fighting over SQLite's lock and the interpreter.
    re.compile(r"/api/labelling/\d+/labels/"): 1,
    re.compile("/healthz"): 2,
}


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


class Lingering(wasyncore.dispatcher):
    """Discards the rest of a refused upload. Closing with it unread would reset the connection, and the
    sender would lose the answer (RFC 9112, section 9.6)."""

    def __init__(self, connection: socket.socket, channels: dict[int, Any]) -> None:
        connection.shutdown(socket.SHUT_WR)
        super().__init__(connection, channels)
        self.deadline = time.monotonic() + LINGER_SECONDS

    def writable(self) -> bool:
        return time.monotonic() > self.deadline

    def handle_read(self) -> None:
        self.recv(2**16)

    def handle_close(self) -> None:
        self.close()

    handle_write = handle_close


class Channel(HTTPChannel):
    parser_class = Parser
    was_refused = False

    def service(self) -> None:
        self.was_refused = bool(self.requests[0].error)
        super().service()

    def handle_close(self) -> None:
        if self.was_refused and self.connected:
            with suppress(OSError):
                Lingering(self.socket.dup(), self._map)
        super().handle_close()


class Lanes:
    def __init__(self, others: ThreadedTaskDispatcher) -> None:
        self.lanes, self.others = {path: ThreadedTaskDispatcher() for path in LANES}, others
        for path, threads in LANES.items():
            self.lanes[path].set_thread_count(threads)

    def add_task(self, channel: Channel) -> None:
        request = channel.requests[0]
        path = "" if request.error else request.path  # a malformed one has none
        own = (lane for pattern, lane in self.lanes.items() if pattern.fullmatch(path))
        next(own, self.others).add_task(channel)

    def shutdown(self) -> None:
        for lane in *self.lanes.values(), self.others:
            lane.shutdown()


def allow_open_files(count: int) -> None:
    """macOS starts a process at 256, which is fewer than the server's connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(count, hard)), hard))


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
    allow_open_files(4 * CONNECTIONS)  # each may buffer its request and its answer in files
    server = create_server(
        application,
        sockets=[listener],
        threads=8,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES,
        ident="delearn",
    )
    server.channel_class, server.task_dispatcher = Channel, Lanes(server.task_dispatcher)
    # A full collection over all that is imported would stall a request for a tenth of a second.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    return server.run
