"""A club's own extra is stored as side payments, and is shown and changed as one thing."""

from typing import NamedTuple

from engine.rules.extras import NamedExtra
from engine.scoring.extras import paid_extra
from replays.correcting.draft import Draft
from replays.formats import format_amount
from replays.reading.sentences import extra_with_gaps


class Noted(NamedTuple):
    extra: NamedExtra
    lines: range
    words: str


def noted_at(draft: Draft, at: int) -> Noted | None:
    """The extra whose payments begin at this line, if they are all there as it wrote them."""
    events = [event for event, _comment in draft.lines[at:]]
    paid = paid_extra(events, draft.rules.extras, seats=draft.seats, winner=draft.winner)
    if paid is None:
        return None
    amount = format_amount(paid.extra.stakes * draft.stake)
    said = extra_with_gaps(paid.extra.way).format(paid.player, extra=paid.extra.name, amount=amount)
    return Noted(paid.extra, range(at, at + paid.payments), said)
