from pathlib import PurePath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".md": "text/markdown; charset=utf-8",
    ".pdf": "application/pdf",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
    ".zip": "application/zip",
}


def download(content: bytes | str, name: str) -> HttpResponse:
    """A file to save. Browsers never run it as a page, though an <img> may still show it."""
    response = HttpResponse(content, content_type=CONTENT_TYPES[PurePath(name).suffix])
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or ""
    return response
