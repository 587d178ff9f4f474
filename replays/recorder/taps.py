"""A tap is a line of the notation, or a shorthand for one that leaves the player to the turn."""

import re
from typing import NamedTuple

from engine import events
from engine.events import Line, NewGame, Pass, Result
from engine.messages.refusals import Fault, Refusal
from engine.notation.actions import is_move
from engine.notation.lines import read_line
from engine.notation.names import read_name, write_name
from engine.notation.text import QUOTED, clean, split_comment, unquote
from engine.play.narration import narrate
from engine.scoring.extras import repeated_chop, side_payments
from engine.spelling import folded
from replays.errors import Declined
from replays.language import gettext as _
from replays.recorder.mend_taps import is_mend, write_mend
from replays.recorder.remedies import Mendable, Tapped
from replays.recorder.shorthand import expand, is_shorthand, named_player, split_name
from replays.recording.writing import LogWriter
from replays.rotation.next_game import seats_for_next_game
from replays.store.sheets import Sheet

UNDO = "undo"
ALL_PASS = "all pass"
MISDEAL = "misdeal "
"""Voids the game being dealt, where `Void` would void the one that has just ended."""
_OWN_EXTRA = re.compile(rf"extra\s+({QUOTED})\s*(.+)", re.IGNORECASE)
"""One of the rule set's named extras, and the player whom it happened to."""

_STARTS_A_GAME = (
    events.Deals,
    events.Holds,
    events.Gives,
    events.Trades,
    events.Claims,
    events.Play,
    events.Pass,
    events.Result,
    events.Scores,
)


class Tap(NamedTuple):
    text: str
    ahead: bool = False
    """Whether the play came ahead of its turn, so that nobody passed before it."""
    same_game: bool = False
    """Whether a result closes a game that its plays may have ended. Release 0.1's taps say so."""
    game: int | None = None
    """The game that it is for. With none, it goes where it would as the next line of a file."""
    again: bool = False
    """Whether a chop is another one, although one between the same players is counted."""

    @property
    def is_undo(self) -> bool:
        return folded(self.text) == UNDO


def write_tap(writer: LogWriter, tap: Tap, *, by_official: bool) -> None:
    """Writes the lines that the tap stands for, starting the next game if that is what it means."""
    if tap.game is not None:
        _check_game(writer.sheet, tap.game, tap.text)
    if folded(tap.text) == ALL_PASS:
        _all_pass(writer)
        return
    text = clean(tap.text)
    if is_mend(text):
        write_mend(writer, text, by_official=by_official, again=tap.again)
        return
    if writer.sheet.over:
        writer.sheet.next_seats = seats_for_next_game(writer.log, writer.sheet).seats
    if own_extra := _OWN_EXTRA.fullmatch(text):
        _enter_game(writer, tap)
        _pay_extra(writer, unquote(own_extra[1]), read_name(own_extra[2]))
        return
    if is_shorthand(split_name(text)[1]):
        _write_shorthand(writer, tap, *split_name(text))
        return
    misdeal = folded(text).startswith(MISDEAL + '"')
    line = read_line(f"Void {text[len(MISDEAL) :]}" if misdeal else _with_player(writer, text))
    if isinstance(line.event, events.Tag | events.Seats) and not by_official:
        raise Declined("forbidden", _("Only an organiser can change the seats, rules or stake."))
    if isinstance(line.event, events.AsPlayed | events.PlayedAfter) and not by_official:
        raise Declined("forbidden", _("Only a referee can let a game stand as played."))
    if isinstance(line.event, Result):
        line = line._replace(event=_fewest_first(line.event))
    if isinstance(line.event, NewGame):
        # Another phone may have opened it.
        if tap.game != writer.sheet.number:
            _start_game(writer, line)
        return
    closes = tap.same_game and isinstance(line.event, Result)
    _enter_game(
        writer, tap, starts=misdeal or (isinstance(line.event, _STARTS_A_GAME) and not closes)
    )
    asks = tap.game is not None and not tap.again
    if asks and isinstance(line.event, events.Chops):
        _check_not_counted(writer, line.event)
    before = len(writer.sheet.lines)
    try:
        writer.write(line, imply_passes=not tap.ahead)
    except Refusal as refusal:
        if not isinstance(line.event, events.Play):
            raise
        play = writer.roster.identify(line.event, writer.sheet.table.seats)
        raise _with_offers(refusal, writer, before, play, ahead=tap.ahead) from None
    if asks and isinstance(line.event, events.Play):
        _check_not_noted(writer)


def check_in_hand(number: int, in_hand: int) -> None:
    facts = {"number": number, "in_hand": in_hand}
    if number > in_hand:
        message = _("This is for game %(number)d, but game %(in_hand)d has no result yet.")
        raise Declined("too_early", message % facts)
    if number < in_hand:
        message = _("This is for game %(number)d, but the table has gone on to game %(in_hand)d.")
        raise Declined("too_late", message % facts)


def _check_game(sheet: Sheet, number: int, text: str) -> None:
    """The game that has just ended can still be added to, but it is nobody's turn in it."""
    if not (sheet.over and number == sheet.number):
        check_in_hand(number, sheet.number + sheet.over)
    elif folded(text) == ALL_PASS or is_move(text) or is_shorthand(split_name(text)[1]):
        raise Refusal(Fault.GAME_OVER)


def _enter_game(writer: LogWriter, tap: Tap, *, starts: bool = False) -> None:
    """`starts` is whether the line begins a game, if the tap names none."""
    sheet = writer.sheet
    if sheet.over and (starts if tap.game is None else tap.game > sheet.number):
        _start_game(writer, Line(NewGame(sheet.number + 1)))


def _write_shorthand(writer: LogWriter, tap: Tap, name: str | None, text: str) -> None:
    _enter_game(writer, tap, starts=True)
    game, roster = writer.sheet.game_to_record, writer.roster
    moves = expand(text, game, name and roster.find(read_name(name), game.seats)) or []
    before = len(writer.sheet.lines)
    try:
        for move in moves[-1:] if tap.ahead else moves:
            writer.write(Line(events.renamed(move, roster.name)))
    except Refusal as refusal:
        leads = folded(text).startswith("leads")
        raise _with_offers(refusal, writer, before, moves[-1], leads, tap.ahead) from None
    if tap.game is not None and not tap.again:
        _check_not_noted(writer)


def _with_offers(
    refusal: Refusal,
    writer: LogWriter,
    before: int,
    play: events.Event,
    leads: bool = False,
    ahead: bool = False,
) -> Mendable:
    assert isinstance(play, events.Play)
    tapped = Tapped(play, leads and not play.mark, ahead)
    return Mendable(refusal, writer.roster.wording, writer.sheet, before, tapped)


def _pay_extra(writer: LogWriter, name: str, written: str) -> None:
    roster = writer.roster
    game = writer.sheet.table.game or writer.sheet.game_to_record
    extra = next((each for each in game.rules.extras if folded(each.name) == folded(name)), None)
    if extra is None:
        raise Declined(
            "bad_rules", _("These rules have no extra called “%(name)s”.") % {"name": name}
        )
    player = roster.find(written, game.seats)
    for payment in side_payments(extra, player, seats=game.seats, winner=game.finish.winner):
        writer.write(Line(events.renamed(payment, roster.name)))


def _check_not_counted(writer: LogWriter, noted: events.Chops) -> None:
    game, roster = writer.sheet.table.game, writer.roster
    chop = roster.identify(noted, writer.sheet.table.seats)
    assert isinstance(chop, events.Chops)
    # The engine takes no chop at all for a game that was played out or scored.
    if game and game.finish.by in (None, "result") and (known := repeated_chop(game, chop)):
        said = roster.wording.say(
            narrate(events.Chops(known.bomber, known.bombed, known.valuables))
        )
        message = _("Game %(number)d already counts this: %(chop)s")
        raise Declined("counted", message % {"number": writer.sheet.number, "chop": said})


def _check_not_noted(writer: LogWriter) -> None:
    """The other way round: the play just written is a bomb, and its chop was noted first."""
    sheet, game = writer.sheet, writer.sheet.table.game
    assert game is not None
    counted = game.charges.counted_chops
    just_now = [(c.bomber, c.bombed) for c in counted if c.charge.line == sheet.next_line - 1]
    for bomber, bombed, charge, _escaped in game.charges.noted_chops:
        if (bomber, bombed) in just_now:
            said = writer.roster.wording.say(
                narrate(events.Chops(bomber, bombed, charge.valuables))
            )
            message = _(
                "This play counts a chop, and one is noted already: %(chop)s If it is the same"
                " one, undo the note and then record the play."
            )
            raise Declined("counted", message % {"chop": said})


def _start_game(writer: LogWriter, line: Line) -> None:
    seats = writer.sheet.next_seats
    writer.write(line)
    if seats and seats != writer.sheet.table.seats:
        writer.write(Line(events.Seats(tuple(map(writer.roster.name, seats)))))


def _with_player(writer: LogWriter, text: str) -> str:
    code, _comment = split_comment(text)
    if ":" in code.partition('"')[0] or not is_move(code.partition(" stands ")[0]):
        return text
    trick = writer.sheet.game_to_record.trick
    player = trick.top.player if trick.top and folded(code).startswith("stacks") else trick.turn
    return f"{write_name(writer.roster.name(named_player(player)))}: {text}"


def _all_pass(writer: LogWriter) -> None:
    waiting = writer.sheet.game_to_record.trick.yet_to_answer()
    if not waiting:
        raise Declined("must_lead", _("Nobody is left to pass: the next play is a lead."))
    for player in waiting:
        writer.write(Line(Pass(writer.roster.name(player))))


def _fewest_first(result: Result) -> Result:
    """Cards left are tapped in seat order, and rank the players by themselves."""
    if None in result.cards_left[1:]:
        return result
    winner, *others = zip(result.players, result.cards_left, strict=True)
    ranked = [winner, *sorted(others, key=lambda entry: entry[1] or 0)]
    return Result(tuple(player for player, _n in ranked), tuple(n for _player, n in ranked))
