"""Checking a stored log against its own hashes, and against a fresh replay."""

import re
from itertools import zip_longest
from typing import NamedTuple

from engine.messages.refusals import Refusal
from replays.language import gettext as _
from replays.language import gettext_noop
from replays.models import Event, Game, Log
from replays.store import derived
from replays.store.chain import hash_of
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from replays.store.snapshots import as_carried
from replays.upkeep import rebuilding
from replays.upkeep.damage import Damage

FINGERPRINT_DIGITS = 16
_MOST_SLIPS = 2
"""Any more, and a rewritten chain could be made to pass for a typing error."""
_UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""SQLite lets any column hold anything, and each kind of field then fails in its own way."""


class FingerprintCheck(NamedTuple):
    match: Event | None
    fault: str | None
    changes_since: int


def fingerprint(log: Log) -> str:
    digits = log.head[:FINGERPRINT_DIGITS].upper()
    return "-".join(digits[start : start + 4] for start in range(0, len(digits), 4))


def check_fingerprint(log: Log, text: str) -> FingerprintCheck:
    digits = _digits(text)
    match = log.events.filter(hash__startswith=digits).first() if _well_formed(digits) else None
    changes = log.events.filter(seq__gt=match.seq).exclude(line="").count() if match else 0
    return FingerprintCheck(match, first_fault(log), changes)


def typing_error(log: Log, text: str) -> str | None:
    """For a fingerprint that matches nothing: how it was mistyped, if it was."""
    digits = _digits(text)
    if stray := re.search("[^0-9a-f]", digits):
        message = _("A fingerprint has only 0 to 9 and A to F, and this has “%(character)s”.")
        return message % {"character": stray[0].upper() if stray[0].isprintable() else "?"}
    if len(digits) != FINGERPRINT_DIGITS:
        message = _("A fingerprint has %(due)d characters, and this has %(count)d.")
        return message % {"due": FINGERPRINT_DIGITS, "count": len(digits)}
    hashes = log.events.values_list("hash", flat=True).iterator()
    if any(_within(_MOST_SLIPS, digits, each[:FINGERPRINT_DIGITS]) for each in hashes):
        return _("It is one or two characters away from a fingerprint that this session had.")
    return None


def _digits(text: str) -> str:
    return re.sub(r"[\s\-–]", "", text).lower()


def _well_formed(digits: str) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{FINGERPRINT_DIGITS}}}", digits))


def _within(slips: int, typed: str, real: str) -> bool:
    """A slip is a wrong character, one too many, one left out, or two neighbours swapped."""
    if typed == real or not slips:
        return typed == real
    while typed[:1] == real[:1]:
        typed, real = typed[1:], real[1:]
    mended = [(typed[1:], real[1:]), (typed[1:], real), (typed, real[1:])]
    mended.append((typed[:2][::-1] + typed[2:], real))
    return any(_within(slips - 1, *pair) for pair in mended)


def first_fault(log: Log) -> Damage | None:
    """The first row that is not as it should be. A log in use is checked again if it moves."""
    while True:
        log.refresh_from_db()
        fault = broken_event(log) or _in_log_row(log) or _in_derived(log)
        if not fault or Log.objects.filter(pk=log.pk, seq=log.seq).exists():
            return fault


def broken_event(log: Log) -> Damage | None:
    """The first event that is missing or has been changed."""
    previous, seq = "", 1
    try:
        for event in log.events.order_by("seq").iterator():
            if event.seq != seq:
                return Damage(gettext_noop("event %(seq)d is missing"), seq=seq)
            if event.hash != hash_of(event, previous):
                return Damage(gettext_noop("event %(seq)d does not match its hash"), seq=seq)
            previous, seq = event.hash, seq + 1
    except _UNREADABLE:
        return Damage(gettext_noop("event %(seq)d cannot be read"), seq=seq)
    return Damage(gettext_noop("event %(seq)d is missing"), seq=seq) if seq <= log.seq else None


def _in_log_row(log: Log) -> Damage | None:
    last = log.events.order_by("seq").values_list("seq", "hash").last() or (0, "")
    due = (*last, rebuilding.is_closed(log), derived.rotation_of(log))
    if due != (log.seq, log.head, log.closed, log.rotation):
        return Damage(
            gettext_noop("the log’s own row does not match its last event, %(seq)d"), seq=last[0]
        )
    return None


def _in_derived(log: Log) -> Damage | None:
    ids, number = LogRoster(log).ids, 1
    games = log.games.order_by("number").prefetch_related("scores", "findings")
    try:
        for game, sheet in zip_longest(games.iterator(200), rebuilding.replay(log)):
            if field := _difference(game, sheet, ids):
                phrase = gettext_noop(
                    "game %(number)d: the stored “%(field)s” differs from a replay"
                )
                return Damage(phrase, number=number, field=field)
            number += 1
    except Refusal as refusal:
        phrase = gettext_noop("line %(line)s no longer replays: %(why)s")
        return Damage(phrase, line=refusal.line, why=str(refusal))
    except _UNREADABLE:
        return Damage(
            gettext_noop("a row of game %(number)d or a later one cannot be read"), number=number
        )
    return None


def _difference(game: Game | None, sheet: Sheet | None, ids: dict[str, int]) -> str | None:
    if game is None or sheet is None or game.number != sheet.number:
        return "game"
    if not set(sheet.table.seats) <= set(ids):
        return "participants"
    for field, value in derived.game_fields(sheet).items():
        kept = getattr(game, field)
        if (as_carried(kept) if field in ("start", "end") else kept) != value:
            return field
    stored = {s.participant_id: (s.place, s.payout, s.in_points) for s in game.scores.all()}
    if stored != {ids[player]: score for player, score in derived.scores(sheet).items()}:
        return "scores"
    if {finding.code for finding in game.findings.all()} != derived.finding_codes(sheet):
        return "findings"
    return None
