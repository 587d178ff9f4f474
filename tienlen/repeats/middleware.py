"""The guard itself. It stands outside the sessions, so that an answer has all its cookies."""

import logging
import re
import time
from collections.abc import Callable
from contextlib import suppress

from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from tienlen.message_storage import CookieStorage
from tienlen.problems import problem
from tienlen.repeats.claims import Claim, Repeated
from tienlen.repeats.submissions import Submission, content_of

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 20
_PAUSE_SECONDS = 0.05


class OncePerForm:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_form(request):
            return self._get_response(request)
        content = content_of(request)
        submission = Submission(content, request.COOKIES)
        if not submission.is_claimed():
            claim = Claim(submission)
            with suppress(Repeated):
                with connection.execute_wrapper(claim):
                    response = self._get_response(request)
                if claim.is_held:
                    # Signing in or out changes the cookies that a repeat will come with.
                    afterwards = Submission(content, _cookies_after(request, response))
                    _remember(response, submission, afterwards)
                    return response
                # Unless it was refused only because its twin had just done the same.
                if response.status_code >= 500 or not submission.is_claimed():
                    return response
        return _first_answer(request, submission)


def _is_a_form(request: HttpRequest) -> bool:
    """The API and the recorder's taps have keys of their own, and send no token as a field."""
    posted = request.method == "POST" and not request.path.startswith("/api/")
    return posted and "csrfmiddlewaretoken" in request.POST


def _cookies_after(request: HttpRequest, response: HttpResponse) -> dict[str, str]:
    return request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}


def _remember(response: HttpResponse, submission: Submission, afterwards: Submission) -> None:
    try:
        with transaction.atomic():
            if response.status_code >= 400 or response.streaming:
                submission.release()
                return
            submission.keep(response)
            if afterwards.key != submission.key:
                afterwards.keep(response)
            SessionStore.clear_expired()
    except Error as error:
        # The write itself went through, and its sender must be told so.
        logger.warning("A form's answer could not be kept for a second click: %s", error)


def _first_answer(request: HttpRequest, submission: Submission) -> HttpResponse:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (response := submission.answer()) is None:
        if time.monotonic() >= deadline or not submission.is_claimed():
            message = _("See whether it went through. If it did not, reload its page and send it.")
            return problem(request, 409, "already_sent", message)
        time.sleep(_PAUSE_SECONDS)
    _say_it_is_a_repeat(request, response)
    return response


def _say_it_is_a_repeat(request: HttpRequest, response: HttpResponse) -> None:
    """Somebody who went Back may have meant to do it again."""
    note = _("That form had already been sent, so nothing was done a second time.")
    if response.has_header("Location"):
        request.COOKIES = _cookies_after(request, response)
        storage = CookieStorage(request)
        storage.add(messages.INFO, note)
        storage.update(response)
    else:
        notice = format_html('<p class="notice info" role="status">{}</p>', note)
        response.content = re.sub("<main[^>]*>", lambda tag: tag[0] + notice, response.text)
        response["Content-Length"] = len(response.content)
