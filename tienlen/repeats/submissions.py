"""Identifying one submission of a form, and storing its answer.

Answers share Django's table of sessions, which every process sees and no backup holds.
"""

import hashlib
import json
import secrets
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

KEPT = timedelta(days=30)


def content_of(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh for each page, so no other page's form sends the same."""
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append([field, upload.name, digest.hexdigest()])
    return json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])


class Submission:
    """One form's content, from one browser with one sign-in."""

    def __init__(self, content: str, cookies: Mapping[str, str]) -> None:
        names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
        sent = json.dumps([content, *(cookies.get(name, "") for name in names)])
        self._secret = salted_hmac(__name__, sent, algorithm="sha256").digest()
        self.key = f"form-{hashlib.sha256(self._secret).hexdigest()[:32]}"
        self._row = Session.objects.filter(pk=self.key)

    def is_claimed(self) -> bool:
        return self._row.exists()

    def claim(self) -> None:
        """Raises `IntegrityError` if another request has, once that one has committed."""
        Session.objects.create(
            pk=self.key, session_data=SessionStore().encode({}), expire_date=timezone.now() + KEPT
        )

    def release(self) -> None:
        self._row.delete()

    def keep(self, response: HttpResponse) -> None:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = [response.status_code, dict(response.headers), cookies, response.text]
        nonce = secrets.token_hex()
        sealed = self._masked(zlib.compress(json.dumps(answer).encode()), nonce)
        data = {"nonce": nonce, "answer": b64encode(sealed).decode()}
        Session.objects.save(self.key, data, timezone.now() + KEPT)

    def answer(self) -> HttpResponse | None:
        row = self._row.first()
        if not (data := row and row.get_decoded()):
            return None
        opened = self._masked(b64decode(data["answer"]), data["nonce"])
        status, headers, cookies, text = json.loads(zlib.decompress(opened))
        if location := headers.get("Location"):
            response: HttpResponse = HttpResponseRedirect(location, status=status, headers=headers)
        else:
            response = HttpResponse(text, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    def _masked(self, data: bytes, nonce: str) -> bytes:
        """Its own inverse. An answer may hold a one-time link, so only the request opens it."""
        stream = hashlib.shake_256(self._secret + nonce.encode()).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
