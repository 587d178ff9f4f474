"""How large a request's body can be."""

from django.conf import settings

from engine.notation.limits import MAX_FILE_BYTES

_ENVELOPE = 64 * 1024
"""Room for what a browser sends around a file."""


def largest_body(content_type: str) -> int:
    if content_type.lower().startswith("multipart/form-data"):
        return MAX_FILE_BYTES + _ENVELOPE
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
