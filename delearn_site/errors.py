"""How a user's mistake reaches them: beside the form, above the page they came from, or as JSON."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from delearn.errors import InputError

if TYPE_CHECKING:
    from rest_framework.response import Response

DISK_FULL = "The disk that holds delearn's data is full. Free some space and try again."


def is_disk_full(error: BaseException) -> bool:
    in_files = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return in_files or "disk is full" in str(error) or "No space left on device" in str(error)


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))


class InputErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_disk_full(error):
            return render(request, "problem.html", {"problem": DISK_FULL}, status=507)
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

    if is_disk_full(error):
        return Response({"detail": DISK_FULL}, status=507)
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=400)
    return exception_handler(error, context)
