"""Reads a site in Vietnamese as one visitor, and notes every English word."""

import json
import re
from collections import Counter, deque
from copy import deepcopy
from urllib.parse import parse_qs, urljoin, urlsplit
from uuid import uuid4

from django.urls import Resolver404, resolve

from engine.rules.rule_set import PRESETS
from tests.tournaments.english import Page, foreign_words
from tests.tournaments.world import rolled_back

BORROWED = {
    "clb",
    "qr",
    "csv",
    "xlsx",
    "zip",
    "kb",
    "utc",
    "api",
    "header",
    "tienlen",
    "jose",
    "vc",
}
BORROWED |= {"javascript", "ios", "chrome", "chat", "email", "web"}
"""Names, and words that Vietnamese uses as they are."""
TYPED = [
    "Tết Cup",
    "Guest",
    "Ours",
    "All",
    "late",
    "test",
    "misread",
    "night.tln",
    "referee",
    "organiser",
]
"""What the people of the test's club wrote themselves, and their sign-in names."""
TYPED += [*sorted(PRESETS), "Thirteen", "p · undo", "TJQ", "stands", "\ufeffName", "Nickname"]
TYPED += ["index.html"]
"""What has to be typed just so in any language, and the headings that a list is imported by."""
_TYPED = re.compile("|".join(rf"(?<!\w){re.escape(words)}(?![a-z])" for words in TYPED))
_NOT_SHOWN = {"line", "lines", "csrf", "version", "code", "key", "written", "tag", "rules"}
"""Keys of the JSON that scripts act on."""
_PICTURE = re.compile(r'<script id="post" type="application/json">(.*?)</script>')
"""The words that Share draws."""
_VISITS = dict.fromkeys(
    [
        *(
            "tournament",
            "round",
            "standings",
            "screen",
            "teams",
            "sign-up",
            "own-sign-up",
            "sign-ups",
        ),
        *("session", "job", "audit", "history", "viewer", "correct"),
    ],
    12,
)
"""How many pages of a route are read, where they differ most. Of others it is three."""
_JUNK = ["", "ừ", "12345678", "ư" * 500, "\0", "ừ{}"]
"""What every field of a form is given. The last differs in each, as two passwords must not."""


class Crawl:
    """Follows links, sends every form wrongly, and notes the English in every answer."""

    def __init__(self, client):
        self.client, self.found, self.routes = client, {}, Counter()
        self._seen, self._sent, self._read = set(), set(), set()
        client.raise_request_exception = False
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = "vi"

    def follow(self, paths):
        waiting = deque(paths)
        while waiting:
            if self._is_new(path := waiting.popleft()):
                page = self.read(path, self.ask("GET", path))
                waiting += [urljoin(path, link).partition("#")[0] for link in page.links]
                for form in page.forms:
                    self._send(urljoin(path, form.get("action") or ""), form)

    def ask(self, method, path, data=None):
        """Nothing of it is kept, by the club or by the browser."""
        cookies = deepcopy(self.client.cookies)
        with rolled_back():
            response = getattr(self.client, method.lower())(path, data, follow=True)
        self.client.cookies = cookies
        return response

    def read(self, where, response):
        kind = response.get("Content-Type", "")
        page = Page(response.text if "html" in kind else "")
        texts = page.texts
        if "html" in kind and (picture := _PICTURE.search(response.text)):
            texts += _shown_in(json.loads(picture[1]))
        if "json" in kind:
            texts = list(_shown_in(response.json()))
        elif "text/plain" in kind:
            texts = re.findall("#.*", response.text)
        elif "csv" in kind:
            # A tag of the notation is the same in every language.
            texts = re.sub(r'(?m)^"\[.*\]"', "", response.text).split(",")
        if response.status_code >= 500:
            self.found[f"status {response.status_code} at {where}"] = where, ""
        for text in set(texts) - self._read:
            self._read.add(text)
            if words := foreign_words(_TYPED.sub(" ", text), allowed=BORROWED):
                self.found.setdefault(" ".join(words), (where, text[:200]))
        return page

    @property
    def report(self):
        return "\n".join(
            f"{where}: {words} in {text}" for words, (where, text) in self.found.items()
        )

    def _is_new(self, path):
        address = urlsplit(path)
        if address.netloc or path in self._seen or not (name := _route_of(path)):
            return False
        self._seen.add(path)
        kind = name, *sorted(parse_qs(address.query, keep_blank_values=True))
        self.routes[kind] += 1
        return self.routes[kind] <= (_VISITS.get(name, 3) if len(kind) == 1 else 1)

    def _send(self, path, form):
        names = frozenset(field["name"] for field in form["fields"])
        for button in form["buttons"] or [{}]:
            pressed = {button["name"]: button.get("value") or ""} if button else {}
            key = _route_of(path), names, *pressed.items()
            if key in self._sent or key[0] in (None, "set-language", "sign-out"):
                continue
            self._sent.add(key)
            hidden = {f["name"]: f.get("value") or "" for f in form["fields"] if _is_hidden(f)}
            for junk in _JUNK if names - set(hidden) else [""]:
                data = {name: junk.format(n) for n, name in enumerate(names)} | hidden | pressed
                data["csrfmiddlewaretoken"] = uuid4().hex
                method = form.get("method", "get").upper()
                self.read(f"{method} {path} {junk[:8]!r}", self.ask(method, path, data))


def _is_hidden(field):
    return field.get("type") == "hidden"


def _route_of(path):
    """None for the API, which speaks to programs."""
    try:
        match = resolve(urlsplit(path).path)
    except Resolver404:
        return None
    return None if match.namespace == "api" else match.view_name


def _shown_in(value):
    """A single word in lower case is a code."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in _NOT_SHOWN]
    if isinstance(value, list):
        for each in value:
            yield from _shown_in(each)
    elif isinstance(value, str) and not re.fullmatch(r"[a-z_-]+", value):
        yield from Page(value).texts
