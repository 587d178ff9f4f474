"""Files that the site hands out."""

from django.http import HttpResponse
from django.utils.text import slugify

from engine.spelling import bare


def file_name(title: str, suffix: str) -> str:
    """Cut down to letters, digits and hyphens, whatever the title holds."""
    return f"{slugify(bare(title))[:80] or 'tienlen'}.{suffix}"


def attachment(content: bytes | str, title: str, suffix: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{file_name(title, suffix)}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)
