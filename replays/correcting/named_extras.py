"""A club's own extra is stored as side payments, and is shown and changed as one thing."""

from contextlib import suppress
from typing import NamedTuple

from engine.events import Line, Pays
from engine.messages.refusals import Refusal
from engine.rules.extras import NamedExtra
from engine.scoring.extras import side_payments
from replays.correcting.draft import Draft
from replays.formats import format_amount
from replays.reading.sentences import extra_with_gaps


class Noted(NamedTuple):
    extra: NamedExtra
    lines: range
    words: str


def noted_at(draft: Draft, at: int) -> Noted | None:
    """The extra whose payments begin at this line, if they are all there as it wrote them."""
    first = draft.lines[at].event if at < len(draft.lines) else None
    if not isinstance(first, Pays):
        return None
    for extra in draft.rules.extras:
        for player in (first.player, first.other):
            with suppress(Refusal):
                paid = side_payments(extra, player, seats=draft.seats, winner=draft.winner)
                if draft.lines[at : at + len(paid)] == list(map(Line, paid)):
                    amount = format_amount(extra.stakes * draft.stake)
                    said = extra_with_gaps(extra.way).format(
                        player, extra=extra.name, amount=amount
                    )
                    return Noted(extra, range(at, at + len(paid)), said)
    return None
