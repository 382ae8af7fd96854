"""A form that is sent twice, by a double click or a reload, takes effect once and gets the same answer twice.

Django masks the CSRF token afresh for each page that it renders. So the same token with the same fields is
the same submission, and no form needs a key of its own.
"""

import hashlib
import pickle
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from nacl.secret import SecretBox

from delearn_base.errors import problem_page
from delearn_base.submissions.models import Submission

REMEMBERED = timedelta(days=30)
PATIENCE_SECONDS = 60
UNANSWERED = "This form was sent before, and has no answer yet. See whether it took effect before you retry."


def is_from_a_page(request: HttpRequest) -> bool:
    """Previews change nothing, and a script that sends the bare cookie has no page to repeat."""
    if request.method != "POST" or request.path.startswith("/api/") or "HX-Request" in request.headers:
        return False
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return bool(cookie) and request.POST.get("csrfmiddlewaretoken", cookie) != cookie


def secret_of(request: HttpRequest) -> bytes:
    """Only the browser that sent a form can work this out, and it is never stored."""
    cookies = [
        request.COOKIES.get(name) for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    ]
    content = hashlib.sha256(ascii([cookies, request.get_full_path(), list(request.POST.lists())]).encode())
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content.update(ascii([field, upload.name, upload.size]).encode())
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
    return salted_hmac("submission", content.digest(), algorithm="sha256").digest()


class OnceMiddleware:
    """Stands outside the session and message middleware, so that a repeated answer has their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_from_a_page(request):
            return self.get_response(request)
        secret, deadline = secret_of(request), time.monotonic() + PATIENCE_SECONDS
        key, box = hashlib.sha256(secret).hexdigest(), SecretBox(secret)
        while time.monotonic() < deadline:
            submission, is_first = Submission.objects.get_or_create(key=key)
            if is_first:
                return self.answer(request, submission, box)
            if submission.answer is not None:
                return pickle.loads(zlib.decompress(box.decrypt(bytes(submission.answer))))
            time.sleep(0.05)
        return problem_page(request, UNANSWERED, 409)

    def answer(self, request: HttpRequest, submission: Submission, box: SecretBox) -> HttpResponse:
        response = self.get_response(request)
        with suppress(DatabaseError):  # what was done is done, and the user must hear of it
            if response.status_code < 400:
                submission.answer = box.encrypt(zlib.compress(pickle.dumps(response)))
                submission.save(update_fields=["answer"])
            else:
                submission.delete()
            Submission.objects.filter(at__lt=timezone.now() - REMEMBERED).delete()
        return response
