"""Django's storage for a page's messages, under a cookie name of this club's own."""

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session


class CookieStorage(cookie.CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class Storage(fallback.FallbackStorage):
    storage_classes = (CookieStorage, session.SessionStorage)
