"""Guards that every request passes."""

from collections.abc import Callable
from typing import Any, TypeAlias

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from tienlen.limits import largest_body
from tienlen.problems import problem
from tournaments.accounts.access import to_sign_in

_Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

_MB = 1024 * 1024


def refuse_large_requests(get_response: _Handler) -> _Handler:
    """By their stated length. Django never reads past what was stated."""

    def middleware(request: HttpRequest) -> HttpResponse:
        limit = largest_body(request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            message = _("What was sent is larger than %(limit)d MB.") % {"limit": limit // _MB}
            return problem(request, 413, "too_large", message)
        return get_response(request)

    return middleware


def content_security_policy(get_response: _Handler) -> _Handler:
    policy = "; ".join(settings.CONTENT_SECURITY_POLICY)

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Content-Security-Policy"] = policy
        return response

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    """Django's own loads the visitor's session before it asks whether the view needs one."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], *args: Any
    ) -> HttpResponseBase | None:
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *args)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> HttpResponseRedirect:
        return to_sign_in(request)
