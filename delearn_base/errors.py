"""How a user's mistake reaches them: beside the form, above the page they came from, or as JSON."""

import errno
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import OperationalError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults

from delearn.errors import InputError

if TYPE_CHECKING:
    from rest_framework.response import Response

DISK_FULL = "The disk that holds delearn's data is full. Free some space and try again."


def disk_is_full() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < 2**16


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OperationalError):
        # SQLite reports some failures to grow a file as a mere "disk I/O error".
        return "disk is full" in str(error) or "No space left on device" in str(error) or disk_is_full()
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def upload_too_large() -> str:
    return f"An upload may hold at most {settings.MAX_UPLOAD_BYTES // 2**20:,} MB."


def limit_reached(error: BaseException | None) -> tuple[str, int] | None:
    """What to say, and the status, if a request ran into the disk's limit or one of Django's."""
    if isinstance(error, RequestDataTooBig):
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        return f"Apart from files, a request may hold at most {megabytes} MB.", 413
    if isinstance(error, TooManyFieldsSent):
        return f"A form or query may hold at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields.", 413
    if isinstance(error, TooManyFilesSent):
        return f"An upload may hold at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. Zip them.", 413
    return (DISK_FULL, 507) if error and is_disk_full(error) else None


def problem_page(request: HttpRequest, problem: str, status: int) -> HttpResponse:
    """Made without the request's session or form, since reading those may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": problem}, status=status)
    return HttpResponse(render_to_string("problem.html", {"problem": problem}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_page(request, *limit_reached(exception) or ("This request cannot be read.", 400))


def server_error(request: HttpRequest) -> HttpResponse:
    if limit := limit_reached(sys.exception()):
        return problem_page(request, *limit)
    return defaults.server_error(request)


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))


class InputErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, InputError):
            return None
        previous = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(previous, request.get_host()):
            messages.error(request, str(error))
            return redirect(previous)
        return render(request, "problem.html", {"problem": str(error)}, status=400)


def api_error(error: Exception, context: dict[str, Any]) -> "Response | None":
    # Deferred, so that workers, which share `is_disk_full`, do not load the API.
    from rest_framework.response import Response
    from rest_framework.views import exception_handler

    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=400)
    return exception_handler(error, context)
