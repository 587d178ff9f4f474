"""Settings that a person types, each refused in one line if it cannot be used."""

import logging
import os
from contextlib import suppress
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

logger = logging.getLogger(__name__)

_NO_SUCH_ZONE = (ZoneInfoNotFoundError, ValueError, OSError)


def time_zone() -> str:
    name = os.environ.get("TIENLEN_TIME_ZONE")
    if not name:
        return _computers_zone()
    try:
        return ZoneInfo(name).key
    except _NO_SUCH_ZONE:
        raise ImproperlyConfigured(
            f"TIENLEN_TIME_ZONE must be a time zone such as Asia/Ho_Chi_Minh, and {name!r} is none."
        ) from None


def _computers_zone() -> str:
    try:
        name = get_localzone_name()
        return ZoneInfo(name).key if name else "UTC"
    except _NO_SUCH_ZONE:
        logger.warning(
            "This computer's time zone is unknown, so UTC is used: set TIENLEN_TIME_ZONE."
        )
        return "UTC"


def public_url() -> str:
    url = os.environ.get("TIENLEN_URL", "").rstrip("/")
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    raise ImproperlyConfigured("TIENLEN_URL must look like https://club.example.org")
