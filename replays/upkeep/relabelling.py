"""Making two players of a log one, or dropping one who never played. No event changes."""

from decimal import Decimal

from django.db import transaction

from engine.events import Player
from engine.messages.refusals import Refusal
from replays.models import Log, Participant, Score
from replays.reading.games import last_game
from replays.store import derived
from replays.store.merged import NOBODY, with_merge
from replays.store.sheets import Sheet
from replays.upkeep import rebuilding

_Scores = dict[tuple[int, Player], tuple[int | None, Decimal]]


class Seated(Exception):
    """The game in hand, or the next, cannot do without the player."""


class ChangesAGame(Exception):
    """A recorded game would become illegal, or pay otherwise."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


@transaction.atomic
def drop_participant(participant: Participant, *, into: Participant | None = None) -> None:
    """Their games become those of `into`, who must have sat in none of them."""
    log = Log.objects.select_for_update().get(pk=participant.log_id)
    old, new = participant.label, into.label if into else NOBODY
    if is_seated(log, {old, new or old}):
        raise Seated
    before = {(n, new if label == old else label): s for (n, label), s in _scores(log).items()}
    log.merged = with_merge(log.merged, old, new)
    log.save(update_fields=["merged"])
    _check_games(log, before)
    participant.delete()
    rebuilding.rebuild(log)


def is_seated(log: Log, players: set[Player]) -> bool:
    """Whether all of them sit together in the game in hand, or in the next."""
    table = Sheet.of(last_game(log)).table
    return any(players <= set(seats) for seats in (table.seats, table.setup.seats))


def _scores(log: Log) -> _Scores:
    rows = Score.objects.filter(game__log=log)
    columns = "game__number", "participant__label", "place", "payout"
    return {(n, label): (place, paid) for n, label, place, paid in rows.values_list(*columns)}


def _check_games(log: Log, before: _Scores) -> None:
    """Who leads and who owes a tribute depend on who played the game before."""
    number = 1
    try:
        for sheet in rebuilding.replay(log):
            if any(before.get((number, p)) != s[:2] for p, s in derived.scores(sheet).items()):
                raise ChangesAGame(number)
            number += 1
    except Refusal:
        raise ChangesAGame(number) from None
