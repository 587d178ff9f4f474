"""An evening as text: the export, and the longer form that the phone keeps."""

from functools import lru_cache
from itertools import count, islice, takewhile

from replays.pocket.evening import Evening, KeptGame
from replays.pocket.journal import write_events
from replays.pocket.money import is_settled
from replays.reading.export_tags import OWED, SETTLED, tag_line, tags_for, with_tags
from replays.reading.games import export
from replays.store.line_length import write_to_fit
from replays.store.notes import EVENING, PHONE, write_note
from replays.store.phone_files import write_marks
from replays.store.roster import LogRoster
from replays.store.sheets import read_stored

_KEYS_KEPT = 12
"""A tab sends one tap at a time, so only its last can come again."""


def exported(evening: Evening) -> str:
    """As the site would export it, and with its payments."""
    ending = write_note(EVENING, {"payments": write_marks(evening.marks)})
    games = "".join(export(evening, hide_cards=False))
    return _opening(evening) + with_tags(games + ending, _tags(evening))


def parts(evening: Evening, first_game: int = 1) -> list[str]:
    """One for each game, which only an event of that game changes, and a last one."""
    return [*map(_game, evening.games_between(first_game)), _ending(evening)]


def _game(game: KeptGame) -> str:
    lines, written = game.text.split("\n"), _written(tuple(game.log.names))
    roster = LogRoster(game.log)
    for line in set(lines).difference(written):
        written[line] = write_to_fit(read_stored(line), roster.name) + "\n"
    text = "".join(map(written.__getitem__, lines))
    above = "\n" if game.number > 1 else _opening(game.log)
    return above + text + write_events(game.log.events_of(game.number), lines)


def _opening(evening: Evening) -> str:
    """By this, a file that has lost its end is still known for the phone's."""
    return write_note(PHONE, {"id": evening.id})


@lru_cache(maxsize=2)
def _written(_names: tuple[str, ...]) -> dict[str, str]:
    """Stored lines with these names put in. The game in hand is written again at every tap."""
    return {}


def _ending(evening: Evening) -> str:
    undone = takewhile(bool, map(evening.events_of, count(len(evening.games) + 1)))
    latest = list(islice(reversed(evening.keys.values()), _KEYS_KEPT))
    facts = {
        "players": evening.names,
        "direction": evening.direction,
        "rotation": evening.rotation,
        "payments": write_marks(evening.marks),
        "keys": [[event.seq, event.key, event.request] for event in reversed(latest)],
    }
    return "".join(
        [
            "\n" + write_note(EVENING, facts),
            *(write_events(events, []) for events in undone),
            *(f"{tag_line(*tag)}\n" for tag in _tags(evening).items()),
        ]
    )


def _tags(evening: Evening) -> dict[str, str]:
    money = SETTLED if is_settled(evening) else OWED
    return tags_for(evening.title, evening.date, evening.currency, money, evening.id)
