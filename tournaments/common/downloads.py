"""Files that the site hands out."""

from django.http import HttpResponse
from django.utils.text import slugify

from engine.spelling import bare


def attachment(content: bytes | str, title: str, suffix: str, content_type: str) -> HttpResponse:
    """The file's name is cut down to letters, digits and hyphens, whatever the title holds."""
    name = slugify(bare(title))[:80] or "tienlen"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)
