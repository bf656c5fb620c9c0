"""Files for the browser to save."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

LONGEST_NAME = 80


def download(content: bytes, *, name: str, extension: str, content_type: str) -> HttpResponse:
    """`name` may be a user's text: only its letters and digits reach the file's name."""
    stem = "-".join(re.findall(r"\w+", name))[:LONGEST_NAME] or "sumtiles"
    disposition = content_disposition_header(True, f"{stem}.{extension}")
    return HttpResponse(
        content, content_type=content_type, headers={"Content-Disposition": disposition}
    )
