"""What `serve --lan` prints of the address for phones."""

import io
from contextlib import suppress

import click
import segno
from django.conf import settings

from tournaments.common.addresses import addresses, hall_url


class Announcer:
    def __init__(self) -> None:
        self._url = _url()

    def notice(self) -> str:
        if not self._url:
            return "This computer is on no network. Phones can reach it once it joins one."
        code = io.StringIO()
        segno.make_qr(f"{self._url}/").terminal(out=code, compact=True)
        lines = ["", f"Phones on this network: {self._url}/", code.getvalue()]
        if not settings.PUBLIC_URL and len(addresses()) > 1:
            lines += ["If that is the wrong network, choose another under Club › Network."]
        return "\n".join(lines)

    def tell_of_change(self) -> None:
        # Neither a closed terminal nor an adapter that is just going may stop the server.
        with suppress(OSError):
            if (url := _url()) != self._url:
                self._url = url
                click.echo(f"\nThe network has changed.\n{self.notice()}")


def _url() -> str:
    return settings.PUBLIC_URL or hall_url()
