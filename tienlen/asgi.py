"""What the web server runs."""

import gc
import sys
from functools import partial

from django.urls import get_resolver

from tienlen import wsgi

# isort: split
# These need the models, which `wsgi` has loaded.
from tienlen.front.buffering import Buffered, Receive, Scope, Send
from tienlen.front.polls import Polls

_django = Buffered(wsgi.application)
_polls = Polls()
get_resolver().reverse_dict  # noqa: B018 - loads every view
# Or the collector would stop every thread, often, to walk Django and the hall's cached tables.
gc.freeze()
gc.set_threshold(2000, 10, 100)
# Or a tap would wait 5 ms behind a long page, each time that it had asked the database.
sys.setswitchinterval(0.0005)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    answer = await _polls.answer(scope, partial(_django.answer, scope, receive))
    await _django.send(answer, send)
