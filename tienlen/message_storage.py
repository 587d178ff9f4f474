"""Django's storage for a page's messages, under a cookie name of this club's own."""

from functools import cached_property

from django.conf import settings
from django.contrib.messages.storage import base, cookie, fallback, session
from django.http import HttpRequest


class CookieStorage(cookie.CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class Storage(fallback.FallbackStorage):
    """Nearly every request is a tap or a poll, which has no use for the two storages behind it."""

    def __init__(self, request: HttpRequest) -> None:
        base.BaseStorage.__init__(self, request)
        self._used_storages: set[base.BaseStorage] = set()

    @cached_property
    def storages(self) -> list[base.BaseStorage]:
        return [CookieStorage(self.request), session.SessionStorage(self.request)]
