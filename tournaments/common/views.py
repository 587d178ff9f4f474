"""Small things that several pages do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from replays.errors import Declined, in_words
from tournaments.common.addresses import hall_url
from tournaments.common.spreadsheets import Kind


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None


def posted_for(request: HttpRequest, action: str) -> QueryDict | None:
    """On a page with several forms: what to bind the one to whose button has this value."""
    return request.POST if request.POST.get("action") == action else None


def number_in(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int = 30) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def public_url(request: HttpRequest, path: str) -> str:
    """An address that other people's phones can open."""
    return (settings.PUBLIC_URL or hall_url() or f"{request.scheme}://{request.get_host()}") + path


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        with in_words():
            yield
    except Declined as declined:
        messages.error(request, declined.message)


_KINDS: dict[str, Kind] = {"csv": "csv", "xlsx": "xlsx"}


def wanted_export(request: HttpRequest) -> Kind | None:
    return _KINDS.get(request.GET.get("export", ""))
