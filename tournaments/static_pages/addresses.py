"""The site's addresses, and the files that stand for them."""

import re
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.encoding import uri_to_iri

_PLAIN = re.compile(r"[a-z0-9-]{1,80}")


class Address(NamedTuple):
    """Of one page."""

    path: str
    query: str = ""

    @property
    def route(self) -> ResolverMatch | None:
        try:
            return resolve(uri_to_iri(self.path))
        except Resolver404:
            return None

    @property
    def name(self) -> str:
        """Any file system takes it. static/static-pages/home.js names a game in the same way."""
        words = re.sub(r"[/=&]+", "-", f"{self.path}/{self.query}").strip("-")
        return words if _PLAIN.fullmatch(words) else sha256(words.encode()).hexdigest()[:16]


class Link(NamedTuple):
    address: Address
    ending: str
    """The query and the fragment that only the browser reads."""


def link_to(href: str, here: Address) -> Link | None:
    """None for another site."""
    url = urlsplit(urljoin(f"{here.path}?{here.query}", href))
    if url.scheme or url.netloc:
        return None
    fragment = f"#{url.fragment}" if url.fragment else ""
    if url.query and (route := Address(url.path).route) and route.url_name == "viewer":
        return Link(Address(url.path), f"?{url.query}{fragment}")
    query = urlencode(sorted(set(parse_qsl(url.query, keep_blank_values=True)) - {("page", "1")}))
    return Link(Address(url.path, query), fragment)
