"""Putting an old game right, without entering any later game again."""

from engine.notation.text import clean
from replays.errors import Declined
from replays.language import gettext as _
from replays.recording.edits import Edit
from replays.recording.effects import GameChange, effects
from replays.recording.phone_limits import (
    check_phone_may_change,
    check_phone_may_open,
    check_phone_may_write,
)
from replays.recording.revising import Misfit, lines_by_name, revise
from replays.records import PHONE, Kind, StoredGame, StoredLog
from replays.store import derived
from replays.store.chain import Sent, appending
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet


def preview_correction(
    *, log: StoredLog, number: int, edit: Edit, author: str = "", own_rules: bool = False
) -> list[GameChange]:
    """What the correction would change. Writes nothing."""
    roster = LogRoster(log)
    shown = (
        (game, sheet)
        for game, sheet in _as_allowed(log, number, edit, roster, author, own_rules)
        # A game in progress would give its hidden cards away by its findings.
        if game.over or not author.startswith(PHONE)
    )
    return effects(shown, roster)


def correct_game(
    *,
    log: StoredLog,
    number: int,
    edit: Edit,
    author: str,
    reason: str,
    sent: Sent | None = None,
    own_rules: bool = False,
) -> None:
    """`own_rules` is whether the players chose the rules and stake, so that their phone may too."""
    with appending(log, author, sent) as chain:
        if not (reason := clean(reason)):
            raise Declined("no_reason", _("Give a reason."))
        revised = _as_allowed(chain.log, number, edit, chain.roster, author, own_rules)
        chain.roster.save(chain.log)
        for game, sheet in revised:
            if sheet.text != game.text:
                chain.add(Kind.CORRECTION, game.number, sheet.text, reason)
            derived.update_game(game, sheet, chain.roster)


def _as_allowed(
    log: StoredLog, number: int, edit: Edit, roster: LogRoster, author: str, own_rules: bool
) -> list[tuple[StoredGame, Sheet]]:
    """The game and all those after it, each with its new sheet, if the author may."""
    games = log.games_between(number)
    if not author.startswith(PHONE):
        return revise(games, edit, roster)
    check_phone_may_open(games[0])
    check_phone_may_write(edit.lines or [], lines_by_name(games[0], roster))
    try:
        revised = revise(games, edit, roster)
    except Misfit as misfit:
        if games[misfit.game - number].over:
            raise
        message = _("That does not fit game %(number)d, which is being played. Ask a referee.")
        raise Declined("ask_official", message % {"number": misfit.game}) from None
    check_phone_may_change(revised, own_rules=own_rules)
    return revised
