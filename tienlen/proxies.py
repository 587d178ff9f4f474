"""Believing what a trusted proxy says of the client's address and scheme."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian.utils.proxies import wrap_wsgi_with_proxy_headers


def behind_proxies(application: WSGIApplication, trusted: str) -> WSGIApplication:
    """`trusted` holds addresses and networks, between commas."""
    believing: WSGIApplication = wrap_wsgi_with_proxy_headers(application, trusted)

    def forwarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A server that listens on IPv6 sees an IPv4 proxy with this prefix.
        peer = environ["REMOTE_ADDR"] = environ.get("REMOTE_ADDR", "").removeprefix("::ffff:")
        # Granian reads the scheme only beside an address, and only as one word in lower case.
        environ["HTTP_X_FORWARDED_FOR"] = environ.get("HTTP_X_FORWARDED_FOR") or peer
        schemes = environ.get("HTTP_X_FORWARDED_PROTO", "")
        environ["HTTP_X_FORWARDED_PROTO"] = schemes.partition(",")[0].strip().lower()
        return believing(environ, start_response)

    return forwarded
