import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delearn_site.settings")
django_application = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Links, redirects and the CSRF check then see the public address, whatever headers a proxy sends.
    if settings.PUBLIC_URL:
        environ["wsgi.url_scheme"] = settings.PUBLIC_URL.scheme
        environ["HTTP_HOST"] = settings.PUBLIC_URL.netloc
    return django_application(environ, start_response)
