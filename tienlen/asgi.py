"""What the web server runs."""

import sys

from tienlen import wsgi
from tienlen.front.buffering import Buffered, Receive, Scope, Send

_django = Buffered(wsgi.application)

from tienlen.front.polls import Polls  # noqa: E402 - it needs the models, which `wsgi` has loaded

_polls = Polls()
# Or a tap would wait 5 ms behind a long page, each time that it had asked the database.
sys.setswitchinterval(0.001)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    answer = await _polls.answer(scope, lambda: _django.answer(scope, receive))
    await _django.send(answer, send)
