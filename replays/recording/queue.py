"""Changes to a rotation that leave its count of games running."""

from collections.abc import Sequence
from dataclasses import replace

from engine.events import Seats
from engine.notation.names import tidy_name
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.games import last_game
from replays.recording.writing import check_open
from replays.records import Kind, StoredLog
from replays.rotation.next_game import as_the_table_sees
from replays.rotation.styles import MAX_WAITING, Rotation, queue_changes
from replays.store.chain import Chain, appending
from replays.store.merged import as_merged


def change_queue(*, log: StoredLog, waiting: Sequence[str], author: str) -> None:
    """Each player who joins or leaves is an event of their own."""
    if len(waiting) > MAX_WAITING:
        message = _("At most %(limit)d players can wait.") % {"limit": MAX_WAITING}
        raise Declined("too_large", message)
    with appending(log, author) as chain:
        check_open(chain.log)
        last = last_game(chain.log)
        with as_the_table_sees(last) as (_sheet, now):
            names = (*map(chain.roster.name, now.seats), *map(tidy_name, waiting))
        everybody = chain.roster.identify(Seats(names), ())
        assert isinstance(everybody, Seats)
        chain.roster.save(chain.log)
        rotation, wanted = Rotation.parse(chain.log.rotation), everybody.players[len(now.seats) :]
        for change in queue_changes(now.waiting, wanted, last.number - (not last.over)):
            _set(chain, last.number, rotation := rotation.changed(change))


def count_undone_game(*, log: StoredLog, author: str) -> None:
    """After an undo: a rotation chosen since a game ended counts that game when it ends again."""
    chosen, last = Rotation.parse(log.rotation), last_game(log)
    if chosen.since <= (number := last.number + last.over):
        return
    with appending(log, author) as chain:
        events = reversed(log.find_events(kinds=[Kind.ROTATION]))
        history = (Rotation.parse(as_merged(log.merged, e.kind, e.line)) for e in events)
        then = next((each for each in history if each.since <= number), Rotation())
        if then.style is not chosen.style:
            _set(chain, last.number, replace(chosen, since=number))
            return
        # The move into the undone game must be due again, as it was.
        stayed = tuple(player for player in then.present if player in chosen.present)
        came = tuple(player for player in chosen.present if player not in stayed)
        changes = queue_changes(then.present, stayed + came, number) if then.style.has_queue else []
        _set(chain, last.number, replace(then, every=chosen.every).changed(*changes))


def _set(chain: Chain, number: int, rotation: Rotation) -> None:
    chain.log.rotation = str(rotation)
    chain.add(Kind.ROTATION, number, chain.log.rotation)
