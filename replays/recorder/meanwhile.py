"""Whether what others have recorded since a phone last looked is in the way of its tap."""

from engine import events
from replays.recorder.taps import Tap
from replays.records import StoredLog
from replays.store.derived import events_in_order, standing_lines
from replays.store.sheets import read_stored

_BESIDE_THE_PLAY = (
    events.Tag,
    events.NewGame,
    events.Seats,
    events.Deals,
    events.Penalty,
    events.AsPlayed,
    events.PlayedAfter,
    type(None),
)
"""No tap can repeat these or be put out of turn by them, without the engine refusing it."""


def is_in_the_way(log: StoredLog, tap: Tap, seen: int) -> bool:
    """It is if the play of the tap's game, or of a later one, has changed after event `seen`."""
    if tap.game is None or seen > log.seq:
        return True
    # An undo takes back whatever is last, so any new line would change its meaning.
    ignored = () if tap.is_undo else _BESIDE_THE_PLAY

    def lines(until: int) -> list[tuple[int, str]]:
        games = standing_lines(events_in_order(log, first_game=tap.game, until=until))
        return [
            (number, line.text)
            for number, standing in games.items()
            for line in standing
            if not isinstance(read_stored(line.text).event, ignored)
        ]

    return lines(seen) != lines(log.seq)
