"""The answer when no view could give one: a page for a person, and JSON for a program."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from tournaments.common.outages import outage_behind


def problem(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"error": {"code": code, "message": message}}, status=status)
    # Without the request, whose context would ask the database for the club and the user.
    return HttpResponse(render_to_string(f"{status}.html", {"message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("It may be too large, or this server may not be set up to answer at this address.")
    # Django blames the request when it cannot save a sign-in.
    return _unavailable(request, exception) or problem(request, 400, "bad_request", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem(request, 404, "not_found", _("There is nothing at this address."))
    return page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Everything that was recorded before is safe. The server’s log has the details.")
    return _unavailable(request, sys.exception()) or problem(request, 500, "server_error", message)


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if outage := outage_behind(error):
        response = problem(request, 503, outage.code, str(outage.message))
        response["Retry-After"] = "5"
        return response
    return None
