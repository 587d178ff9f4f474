"""Mending one play of a game, while the plays after it stay.

A record does not say which passes were tapped and which were implied. So from the mend on, a pass
stays only while it fits, and those that the plays then imply are put in.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from engine.cards import UNSEEN
from engine.events import Gives, Line, Out, Pass, Play, Trades
from engine.messages.refusals import Refusal
from engine.play.secrecy import face_down
from engine.play.trick import Move
from replays.store.sheets import Sheet

Act: TypeAlias = Play | Pass | Out
"""What can be mended. A play with no cards is an unseen one, of as many as its trick asks for."""

_IN_TURN = ""
"""In a play, whoever then has the turn."""


class Mend(NamedTuple):
    at: int
    """Which of the game's lines, from 0."""
    how: Literal["to", "before", "after", "remove", "shift", "carry"]
    """To `shift` a play is to say that its player's own was missed, and this was the next one's.

    `carry` is `to` for another player. After either, the later plays move round the table too.
    """
    act: Act | None = None


class Misfit(Exception):
    """A line that the mended game has no room for."""

    def __init__(self, refusal: Refusal, line: Line, *, is_new: bool, at: int | None) -> None:
        """`at` is where it was before the mend, if the mend left it as it was."""
        super().__init__(refusal)
        self.refusal, self.line, self.is_new, self.at = refusal, line, is_new, at


class _Step(NamedTuple):
    line: Line
    is_new: bool = False
    at: int | None = None
    ahead: bool = False
    """Whether it came ahead of its turn, and so implies no pass."""
    ruling: str | None = None
    """That of the play which it replaces, in case it is still needed."""
    leads: bool = False
    """Whether everybody passes first, whoever is then in the trick."""

    @property
    def is_old_pass(self) -> bool:
        event = self.line.event
        return isinstance(event, Pass) and event.ruling is None and not self.is_new


def mended(sheet: Sheet, mend: Mend) -> Sheet:
    """The game as it reads after the mend. `sheet` is not changed."""
    steps = _steps(sheet)
    start = mend.at
    while start and steps[start - 1].is_old_pass:
        start -= 1
    steps = _edited(sheet, steps, mend, start)[start:]
    done, passes = replayed(sheet, sheet.lines[:start]), []
    for index, step in enumerate(steps):
        if step.is_old_pass:
            passes.append(step.line)
        else:
            done, passes = _added(done, passes, step, steps[index + 1 :]), []
    # No later play shows that those whom the mend has let back in have passed too.
    _add_passes(done, passes, implying=False)
    return done


def replayed(sheet: Sheet, lines: Iterable[Line]) -> Sheet:
    """Other lines in the game's place."""
    return Sheet(sheet.number, sheet.first_line, sheet.start).fill(lines)


def swaps_unseen(lines: Iterable[Line]) -> list[Line]:
    return [
        line._replace(event=face_down(line).event) if type(line.event) in (Gives, Trades) else line
        for line in lines
    ]


def leads(sheet: Sheet) -> list[int]:
    """Which of the game's lines began a trick."""
    plays = sheet.table.game.plays if sheet.table.game else []
    return [play.line - sheet.first_line for play in plays if play.move is Move.LEAD]


def _steps(sheet: Sheet) -> list[_Step]:
    again = replayed(sheet, [])
    steps: list[_Step] = []
    for line in sheet.lines:
        game, event = again.table.game, line.event
        ahead = bool(game and isinstance(event, Play) and game.passes_before(event))
        steps.append(_Step(line, at=len(steps), ahead=ahead))
        again.fill([line])
    return steps


def _edited(sheet: Sheet, steps: list[_Step], mend: Mend, start: int) -> list[_Step]:
    """The lines from `start` up to the mend are passes."""
    earlier, (step, *later) = steps[: mend.at], steps[mend.at :]
    new, old = _Step(Line(mend.act), is_new=True), step.line.event
    match mend.how:
        case "before":
            return [*earlier, new, step, *later]
        case "after":
            return [*earlier, step, new, *later]
        case "to":
            return [*earlier, _in_place_of(step, mend.act), *later]
        case "carry":
            return [*earlier, _in_place_of(step, mend.act), *_moved_on(later, leads(sheet))]
        case "remove":
            # A play takes with it the passes that it may have implied.
            gone = steps[start if isinstance(old, Play) else mend.at : mend.at + 1]
            notes = [_Step(note) for each in gone for note in _comment_of(each.line)]
            return [*steps[: mend.at + 1 - len(gone)], *notes, *later]
    assert isinstance(old, Play)
    missed = _Step(Line(Play(old.player, ())), is_new=True)
    return [*earlier, missed, _in_turn(step), *_moved_on(later, leads(sheet))]


def _in_place_of(step: _Step, act: Act | None) -> _Step:
    old, comment = step.line
    if isinstance(old, Play) and isinstance(act, Play) and act.player == old.player:
        line = Line(replace(act, mark=act.mark or old.mark), comment)
        return _Step(line, is_new=True, ahead=step.ahead, ruling=old.ruling)
    return _Step(Line(act, comment), is_new=True)


def _moved_on(steps: list[_Step], tricks: list[int]) -> list[_Step]:
    """Each play goes to whoever has the turn or the lead, as far as the record took it so."""
    moved, skips = list(steps), False
    for index, step in enumerate(steps):
        play, is_lead = step.line.event, step.at in tricks
        if not step.is_old_pass:
            if not isinstance(play, Play) or step.ahead or play.mark or (skips and not is_lead):
                break
            moved[index] = _in_turn(step)._replace(leads=is_lead)
        skips = step.is_old_pass
    return moved


def _in_turn(step: _Step) -> _Step:
    assert isinstance(step.line.event, Play)
    return _Step(step.line._replace(event=replace(step.line.event, player=_IN_TURN)))


def _added(sheet: Sheet, passes: list[Line], step: _Step, later: list[_Step]) -> Sheet:
    """The passes that still fit and then the step, or else the step without them."""
    before = list(sheet.lines)
    _add_passes(sheet, passes, implying=True)
    try:
        return _add(sheet, step, later)
    except Misfit as misfit:
        if passes:
            notes = [note for line in passes for note in _comment_of(line)]
            with suppress(Misfit):
                return _add(replayed(sheet, before + notes), step, later)
        if step.ruling is None or not isinstance(step.line.event, Play):
            raise misfit from None
        line = step.line._replace(event=replace(step.line.event, ruling=step.ruling))
        return _added(replayed(sheet, before), passes, step._replace(line=line, ruling=None), later)


def _add_passes(sheet: Sheet, passes: list[Line], *, implying: bool) -> None:
    for line in passes:
        assert isinstance(line.event, Pass)
        if implying or not sheet.game_to_record.passes_before(line.event):
            with suppress(Refusal):
                sheet.add(line, imply_passes=True)
                continue
        sheet.fill(_comment_of(line))


def _add(sheet: Sheet, step: _Step, later: list[_Step]) -> Sheet:
    line, game = step.line, sheet.table.game
    event = line.event
    if isinstance(event, Out) and not step.is_new and game and event.player in game.finish.went_out:
        # The plays that were missing have been put in.
        return sheet.fill(_comment_of(line))
    if step.leads:
        sheet.pass_to_the_lead()
    if isinstance(event, Play):
        line = line._replace(event=_filled_in(event, sheet, later))
    try:
        sheet.add(line, imply_passes=not step.ahead)
    except Refusal as refusal:
        raise Misfit(refusal, line, is_new=step.is_new, at=step.at) from None
    return sheet


def _filled_in(play: Play, sheet: Sheet, later: list[_Step]) -> Play:
    trick = sheet.game_to_record.trick
    if play.player == _IN_TURN:
        return replace(play, player=trick.turn or sheet.table.seats[0])
    if play.cards:
        return play
    if trick.top and not trick.lead_due and trick.top.player != play.player:
        count = len(trick.top.combination.cards)
    else:
        # Only its answer tells how many cards a missed lead had.
        plays = (step.line.event for step in later if isinstance(step.line.event, Play))
        answer = next(plays, play)
        count = 1 if answer.player == play.player else len(answer.cards)
    return replace(play, cards=(UNSEEN,) * count)


def _comment_of(line: Line) -> list[Line]:
    return [] if line.comment is None else [Line(None, line.comment)]
