"""Replaying a corrected game, and the later ones on top of it. Nothing is stored here."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from engine.events import ABSENT, AsPlayed, Line, NewGame, PlayedAfter, Seats, Tag, renamed
from engine.messages.refusals import Refusal
from engine.notation.stakes import write_stake
from engine.notation.text import excerpt
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from engine.spelling import folded
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.games import outcome_of
from replays.reading.sentences import named, sentence
from replays.recording.edits import Edit, before_play
from replays.recording.old_results import as_played
from replays.records import StoredGame
from replays.store.line_length import check_length
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, portable_lines
from replays.store.snapshots import load_carry


class Misfit(Declined):
    """A line that the corrected games have no room for."""

    def __init__(self, refusal: Refusal, sheet: Sheet, line: Line, roster: LogRoster) -> None:
        """`line` has names in it."""
        place = _("Game %(game)d, at “%(line)s”:") % {
            "game": sheet.number,
            "line": excerpt(sentence(Line(line.event)).removesuffix("."), 200),
        }
        super().__init__(refusal.code, f"{place} {roster.wording.say(refusal.remark)}")
        self.game, self.line = sheet.number, line
        self.earlier = named(sheet.lines, roster.name).count(line)
        """How many lines just like it came first."""


def revise(
    games: Sequence[StoredGame], edit: Edit, roster: LogRoster
) -> list[tuple[StoredGame, Sheet]]:
    """The first game as the edit has it, and all those after it, each with its new sheet."""
    game, *later = games
    sheet = _corrected(game, edit, roster)
    if not edit.onward and (sheet.over or not later):
        _hand_on(load_carry(game.end).setup, sheet)
    if sheet.text == game.text:
        raise Declined("no_change", _("Nothing was changed."))
    revised = [(game, sheet)]
    for following in later:
        if not sheet.over:
            message = _("Game %(number)d would be left unfinished. Give its result.")
            raise Declined("game_unfinished", message % {"number": sheet.number})
        sheet = _later(following, sheet.following, edit if edit.onward else None, roster)
        revised.append((following, sheet))
    return revised


def tried_out(recorded: Sheet, edit: Edit, roster: LogRoster) -> Outcome | None:
    """How the game alone would end, or how it did if the edit does not fit it."""
    seats = Seats(tuple(map(roster.name, recorded.table.seats)))
    lines = edit.apply(named(recorded.portable_lines, roster.name), seats)
    try:
        return _fill(
            Sheet(recorded.number, recorded.first_line, recorded.start), lines, roster
        ).outcome
    except Misfit:
        return recorded.outcome


def _corrected(game: StoredGame, edit: Edit, roster: LogRoster) -> Sheet:
    seats = Seats(tuple(map(roster.name, Sheet.of(game).table.seats)))
    lines = edit.apply(lines_by_name(game, roster), seats)
    starts = sum(isinstance(line.event, NewGame) for line in lines)
    if starts > 1 or (game.number > 1 and not (lines and isinstance(lines[0].event, NewGame))):
        raise Declined("syntax", _("A game starts with its Game line, and has only one."))
    blank = partial(Sheet.before, game)
    if edit.exchange:
        # Whoever won the game before is not exchanged, so the lead and the swaps may no longer fit.
        known = replace(_began_on(game, edit, roster), rules=None)
        fitting = _without_excuse(game, blank, lines, roster)
        sheet = fitting or _standing(blank, lines, known, roster)
    else:
        sheet = _fill(blank(), lines, roster)
    if not sheet.table.seats:
        raise Declined("unknown_player", _("The first game needs a Seats line."))
    return sheet


def _hand_on(old: Setup, sheet: Sheet) -> None:
    """Ends the game with the lines that leave the next its rules, stake and seats."""
    lines = list(_restoring(sheet.table.setup, old))
    game = sheet.table.game
    # No line can seat the next game during this one, or set it before this one has begun.
    if lines and not (sheet.over or (game and game.begun and game.seats == old.seats)):
        message = _(
            "Game %(number)d is not over, so this would hold for the games to come too."
            " Say that it should, or correct it when the game is over."
        )
        raise Declined("reaches_later_games", message % {"number": sheet.number})
    sheet.fill(lines)


def _later(
    game: StoredGame, blank: Callable[[], Sheet], onward: Edit | None, roster: LogRoster
) -> Sheet:
    lines = onward.exchanged(lines_by_name(game, roster)) if onward else lines_by_name(game, roster)
    # `As played` does not say what the game was played on, so only a replay shows that it is back.
    excused = any(isinstance(line.event, AsPlayed) for line in lines)
    if excused and (fitting := _without_excuse(game, blank, lines, roster)):
        return fitting
    return _standing(blank, lines, _began_on(game, onward, roster), roster)


def _restoring(new: Setup, old: Setup) -> Iterator[Line]:
    """The lines that hand on to the next game what it was handed before."""
    if new.rules != old.rules:
        yield Line(Tag("Rules", str(old.rules)))
    if new.stake != old.stake:
        yield Line(Tag("Stake", write_stake(old.stake)))
    if new.passes_implied != old.passes_implied:
        yield Line(Tag("Passes", "implied" if old.passes_implied else "written"))
    if new.seats != old.seats:
        yield Line(Seats(old.seats))


def _standing(
    blank: Callable[[], Sheet], lines: list[Line], known: PlayedAfter, roster: LogRoster
) -> Sheet:
    """Replays a game that began on `known`, so that its deal, swaps and lead are judged by that."""
    head = before_play(lines)
    sheet = _fill(blank(), head, roster)
    setup = sheet.game_to_record.setup
    seated = {folded(roster.name(player)): player for player in setup.seats}
    known = replace(known, players=tuple(seated.get(folded(p), ABSENT) for p in known.players))
    actions = [_labelled(sheet, line, roster) for line in lines[len(head) :]]
    for line in as_played(actions, known, setup):
        _add(sheet, line, roster)
    game = sheet.table.game
    if (
        game
        and game.deal.setup != setup
        and not (game.over or game.deal.swapped or game.deal.opened)
    ):
        # Only the deal is done, so the swaps and the lead can still follow the correction.
        sheet.add(Line(setup.played_after))
    return sheet


def _began_on(game: StoredGame, edit: Edit | None, roster: LogRoster) -> PlayedAfter:
    """By name, and with the players whom the edit exchanges in each other's places."""
    outcome = outcome_of(game, hide_cards=False)
    setup = outcome.setup if outcome else load_carry(game.end).setup
    line = Line(renamed(replace(setup.played_after, rules=str(setup.rules)), roster.name))
    [(known, _comment)] = edit.exchanged([line]) if edit else [line]
    assert isinstance(known, PlayedAfter)
    return known


def _without_excuse(
    game: StoredGame, blank: Callable[[], Sheet], lines: list[Line], roster: LogRoster
) -> Sheet | None:
    """The game with no `As played` line, if it fits the game before and gains no finding."""
    plain = []
    for event, comment in lines:
        if isinstance(event, AsPlayed):
            # A comment takes its step in the viewer, so that no link to a later step moves.
            plain.append(Line(None, comment or event.reason))
        elif not isinstance(event, PlayedAfter):
            plain.append(Line(event, comment))
        elif comment is not None:
            plain.append(Line(None, comment))
    try:
        sheet = _fill(blank(), plain, roster)
    except Declined:
        return None
    old, new = (
        Counter(finding.code for finding in (outcome.findings if outcome else ()))
        for outcome in (outcome_of(game, hide_cards=False), sheet.outcome)
    )
    return None if new - old else sheet


def lines_by_name(game: StoredGame, roster: LogRoster) -> list[Line]:
    return named(portable_lines(game), roster.name)


def _fill(sheet: Sheet, lines: list[Line], roster: LogRoster) -> Sheet:
    for line in lines:
        _add(sheet, _labelled(sheet, line, roster), roster)
    return sheet


def _labelled(sheet: Sheet, line: Line, roster: LogRoster) -> Line:
    try:
        return line._replace(event=line.event and roster.identify(line.event, sheet.table.seats))
    except Refusal as refusal:
        raise Misfit(refusal, sheet, line, roster) from None


def _add(sheet: Sheet, line: Line, roster: LogRoster) -> None:
    try:
        # Only as stored: a player's longer name must not block a correction.
        check_length(line, str)
        sheet.add(line)
    except Refusal as refusal:
        raise Misfit(refusal, sheet, named([line], roster.name)[0], roster) from None
