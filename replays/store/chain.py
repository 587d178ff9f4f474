"""Adding events to a log: the lock, the numbering and the hash chain."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from replays.errors import AlreadyRecorded, Behind, Declined, in_words
from replays.language import gettext as _
from replays.models import Event, Log
from replays.prepared import Argument, first, insert, prepared, update
from replays.store.roster import LogRoster
from replays.store.write_queue import in_turn

appended = Signal()
"""Sent when events have been written, at most a commit before they are on disk."""


class Sent(NamedTuple):
    """What makes a client's request safe to repeat and to race."""

    seq: int
    """The last event that the client saw."""
    key: str | None = None
    content: str = ""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode(errors="replace")).hexdigest()[:16]


def hash_of(event: Event, previous: str) -> str:
    at = event.at.astimezone(UTC).isoformat(timespec="microseconds")
    content = [event.seq, event.kind, event.game, event.batch, event.line, event.author]
    signed = [previous, *content, event.reason, at, event.key, event.request]
    return hashlib.sha256(json.dumps(signed).encode()).hexdigest()


class Chain:
    """The events of one request, to be added together."""

    def __init__(self, log: Log, author: str, roster: LogRoster) -> None:
        self.log = log
        self.roster = roster
        self._author = author
        self._now = timezone.now()
        self._events: list[Event] = []
        self._batch = log.seq + 1

    def add(self, kind: Event.Kind, game: int, line: str = "", reason: str = "") -> None:
        self.log.seq += 1
        self._events.append(
            Event(
                log_id=self.log.pk,
                seq=self.log.seq,
                kind=kind.value,
                game=game,
                batch=self._batch,
                line=line,
                author=self._author,
                reason=reason,
                at=self._now,
            )
        )

    def new_batch(self) -> None:
        self._batch = self.log.seq + 1

    def save(self, sent: Sent | None) -> None:
        if not self._events:
            return
        if sent and sent.key is not None:
            self._events[-1].key, self._events[-1].request = sent.key, sent.digest
        for event in self._events:
            event.hash = self.log.head = hash_of(event, self.log.head)
            insert(event)
        log = self.log
        update(
            Log,
            {"id": log.pk},
            seq=log.seq,
            head=log.head,
            closed=log.closed,
            rotation=log.rotation,
        )


@contextmanager
def appending(
    log: Log, author: str, sent: Sent | None = None, roster: LogRoster | None = None
) -> Iterator[Chain]:
    """One transaction with the log locked. `log` is brought up to date if it commits.

    Only the sole writer of a log may bring its `roster`, which is then not read again.
    """
    with in_turn(), transaction.atomic():
        fresh = first(locked(log.pk))
        if fresh is None:
            raise Log.DoesNotExist
        if sent:
            _check(fresh, sent)
        chain = Chain(fresh, author, roster or LogRoster(fresh))
        with in_words(chain.roster.wording):
            yield chain
        chain.save(sent)
    appended.send(Chain)
    log.seq, log.head = fresh.seq, fresh.head
    log.closed, log.rotation, log.merged = fresh.closed, fresh.rotation, fresh.merged


@prepared
def locked(pk: Argument) -> QuerySet[Log]:
    return Log.objects.select_for_update().filter(pk=pk)


@prepared
def _with_key(log: Argument, key: Argument) -> QuerySet[Event]:
    return Event.objects.filter(log=log, key=key)


def _check(log: Log, sent: Sent) -> None:
    if sent.key is not None and (earlier := first(_with_key(log.pk, sent.key))):
        if earlier.request == sent.digest:
            raise AlreadyRecorded(earlier.seq)
        raise Declined("key_reused", _("This key was already used for a different line."))
    if sent.seq != log.seq:
        raise Behind(log.seq)
