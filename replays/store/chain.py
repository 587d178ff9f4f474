"""Adding events to a log: the lock, the numbering and the hash chain."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from typing import NamedTuple

from replays.errors import AlreadyRecorded, Behind, Declined, in_words
from replays.language import gettext as _
from replays.records import Kind, NewEvent, StoredEvent, StoredLog
from replays.store.roster import LogRoster


class Sent(NamedTuple):
    """What makes a client's request safe to repeat and to race."""

    seq: int
    """The last event that the client saw."""
    key: str | None = None
    content: str = ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode(errors="replace")).hexdigest()[:16]


def hash_of(event: StoredEvent, previous: str) -> str:
    at = event.at.astimezone(UTC).isoformat(timespec="microseconds")
    content = [event.seq, event.kind, event.game, event.batch, event.line, event.author]
    signed = [previous, *content, event.reason, at, event.key, event.request]
    return hashlib.sha256(json.dumps(signed).encode()).hexdigest()


class Chain:
    """The events of one request, to be added together."""

    def __init__(self, log: StoredLog, author: str, roster: LogRoster) -> None:
        self.log = log
        self.roster = roster
        self._author = author
        self._now = log.now()
        self._events: list[NewEvent] = []
        self._batch = log.seq + 1

    def add(self, kind: Kind, game: int, line: str = "", reason: str = "") -> None:
        self.log.seq += 1
        where = self.log.seq, kind.value, game, self._batch
        self._events.append(NewEvent(*where, line, self._author, reason, self._now))

    def new_batch(self) -> None:
        self._batch = self.log.seq + 1

    def save(self, sent: Sent | None) -> None:
        if not self._events:
            return
        if sent and sent.key is not None:
            self._events[-1].key, self._events[-1].request = sent.key, sent.digest
        for event in self._events:
            event.hash = self.log.head = hash_of(event, self.log.head)
        self.log.add_events(self._events)


@contextmanager
def appending(
    log: StoredLog, author: str, sent: Sent | None = None, roster: LogRoster | None = None
) -> Iterator[Chain]:
    """One transaction with the log locked. `log` is brought up to date if it commits.

    Only the sole writer of a log may bring its `roster`, which is then not read again.
    """
    with log.lock() as fresh:
        if sent:
            _check(fresh, sent)
        chain = Chain(fresh, author, roster or LogRoster(fresh))
        with in_words(chain.roster.wording):
            yield chain
        chain.save(sent)


def _check(log: StoredLog, sent: Sent) -> None:
    if sent.key is not None and (earlier := log.event_with_key(sent.key)):
        if earlier.request == sent.digest:
            raise AlreadyRecorded(earlier.seq)
        raise Declined("key_reused", _("This key was already used for a different line."))
    if sent.seq != log.seq:
        raise Behind(log.seq)
