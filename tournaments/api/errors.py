"""Every error has one shape: `{"error": {"code", "message"}}`."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from engine.messages.refusals import Refusal
from engine.messages.wording import Wording
from replays.errors import Behind, Declined, Refused
from tournaments.accounts.throttling import Throttled


def as_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        error = Refused(error, Wording(translations=translation))
    if isinstance(error, Declined):
        message = error.numbered_message if isinstance(error, Refused) else error.message
        body = _body(error.code, message)
        if isinstance(error, Throttled):
            wait = {"Retry-After": str(error.seconds)}
            return Response(body, status.HTTP_429_TOO_MANY_REQUESTS, headers=wait)
        if isinstance(error, Behind):
            return Response({"seq": error.seq, **body}, status.HTTP_409_CONFLICT)
        return Response(body, status.HTTP_422_UNPROCESSABLE_ENTITY)
    if isinstance(error, Http404):
        # Django's own words name a model.
        error = NotFound(_("There is nothing at this address."))
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        response.data = _body("invalid", " ".join(_problems(response.data, "")))
    else:
        response.data = _body(response.data["detail"].code, str(response.data["detail"]))
    return response


def _body(code: str, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def _problems(detail: Any, place: str) -> Iterator[str]:
    if isinstance(detail, dict):
        for field, inner in detail.items():
            named = "" if field == "non_field_errors" else str(field)
            yield from _problems(inner, ".".join(filter(None, [place, named])))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, f"{place}.{index}" if isinstance(inner, dict) else place)
    else:
        yield f"{place}: {detail}" if place else str(detail)
