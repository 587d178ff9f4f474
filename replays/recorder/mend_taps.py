"""A mend as a tap: `mend 12 "An: pass" to An: x`. It names a line, and what its sender saw."""

import re
from dataclasses import replace

from engine.events import Event, Line, Pass, Play, renamed
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import Wording
from engine.notation.lines import read_line
from engine.notation.names import read_name, write_name
from engine.notation.text import QUOTED, quote, unquote
from engine.notation.writer import write_line
from engine.play.narration import narrate
from engine.play.secrecy import face_down
from engine.scoring.report import Json
from replays.errors import Declined
from replays.language import gettext as _
from replays.recorder.mending import Act, Mend, Misfit, leads, mended, replayed, swaps_unseen
from replays.recording.writing import LogWriter
from replays.store.line_length import check_length
from replays.store.sheets import Sheet

FORGET_SWAPS = "mend swaps"
"""Makes every swapped card unseen. Naming one swap would tell which of them holds a card."""
_STARTS = re.compile(rf"mend\s+[0-9]+\s*\"|{FORGET_SWAPS}$", re.IGNORECASE)
_MEND = re.compile(
    rf"mend\s+([0-9]{{1,6}})\s*({QUOTED})\s*(?:(remove|shift)|(to|carry|before|after)\s+(.+))",
    re.IGNORECASE,
)
_UNSEEN = re.compile(r"(.+):\s*x", re.IGNORECASE)
_EXAMPLE = 'mend 12 "An: pass" to An: 9S'


class NotMended(Declined):
    def __init__(self, misfit: Misfit, mend: Mend, sheet: Sheet, wording: Wording) -> None:
        super().__init__(misfit.refusal.code, _why(misfit, wording))
        self.misfit, self.mend, self.sheet, self.wording = misfit, mend, sheet, wording


def moves(sheet: Sheet) -> Json:
    """What can be mended, for the phone to list: each with its place, its seat, and its cards."""
    seat = {player: n for n, player in enumerate(sheet.table.seats)}
    lines = [
        (at, seat[e.player], e.cards if type(e) is Play else "pass" if type(e) is Pass else "out")
        for at, (e, _comment) in enumerate(sheet.lines)
        if isinstance(e, Act)
    ]
    game = sheet.table.game
    return {"lines": lines, "leads": leads(sheet), "swapped": bool(game and game.deal.swapped)}


def is_mend(text: str) -> bool:
    return _STARTS.match(text) is not None


def write_mend(writer: LogWriter, text: str, *, by_official: bool, again: bool = False) -> None:
    """With `again`, a chop that the mend brings out is another than the one noted."""
    sheet, wording = writer.sheet, writer.roster.wording
    if text.lower() == FORGET_SWAPS:
        if (lines := swaps_unseen(sheet.lines)) == sheet.lines:
            raise Declined("no_change", _("Nothing was changed."))
        writer.mend(replayed(sheet, lines), by_official=by_official)
        return
    mend = _read(text, writer)
    try:
        new = mended(sheet, mend)
    except Misfit as misfit:
        raise NotMended(misfit, mend, sheet, wording) from None
    if new.lines == sheet.lines:
        if mend.how == "remove":
            message = _(
                "A later play shows that they passed. If they played, mend the pass to say so."
            )
            raise Declined("no_change", message)
        raise Declined("no_change", _("Nothing was changed."))
    if not again and _counted_twice(new) > _counted_twice(sheet):
        message = _(
            "This makes the plays count a chop that is noted already. If it is the same one, undo"
            " the note first."
        )
        raise Declined("counted", message)
    writer.mend(new, by_official=by_official)


def as_a_tap(mend: Mend, sheet: Sheet, wording: Wording) -> str:
    seen = sheet.lines[mend.at].event
    assert isinstance(seen, Act)
    act = [written(mend.act, wording)] if mend.act else []
    return " ".join(
        ["mend", str(mend.at), quote(written(_plain(seen) or seen, wording)), mend.how, *act]
    )


def written(act: Event, wording: Wording) -> str:
    if isinstance(act, Play) and not act.cards:
        return f"{write_name(wording.name(act.player))}: x"
    return write_line(Line(renamed(act, wording.name)))


def told(mend: Mend, sheet: Sheet, wording: Wording) -> str:
    """What the mend does, in the words that the phone has for its own."""
    act = mend.act or _plain(sheet.lines[mend.at].event)
    assert isinstance(act, Act)
    if mend.how == "shift" or (isinstance(act, Play) and not act.cards):
        what = _("{player} plays, unseen.").format(player=wording.name(act.player))
    else:
        what = wording.say(narrate(act))
    words = {"to": _("Mended: {what}"), "remove": _("Removed: {what}")}
    return words.get(mend.how, _("Put in: {what}")).format(what=what)


def in_full(refusal: Refusal, wording: Wording) -> str:
    """As the table may be told it, and with who played a card that is gone."""
    why, facts = wording.say(refusal.discreet), refusal.facts
    if refusal.fault is Fault.CARD_PLAYED and "since" in facts:
        play = {"player": wording.name(facts["other"]), "cards": wording.cards(facts["top"])}
        return " ".join([why, _("%(player)s played %(cards)s.") % play])
    return why


def _read(text: str, writer: LogWriter) -> Mend:
    if not (found := _MEND.fullmatch(text)):
        raise Refusal(Fault.BAD_FORM, example=_EXAMPLE)
    at, how = int(found[1]), (found[3] or found[4]).lower()
    seen, act = _act(unquote(found[2]), writer), found[5] and _act(found[5], writer)
    if how == "shift" and not isinstance(seen, Play):
        raise Refusal(Fault.BAD_FORM, example=_EXAMPLE)
    there = [_plain(line.event) for line in writer.sheet.lines[at : at + 1]]
    if there != [_plain(seen)]:
        message = _("The plays have changed since this mend was made. Look at them again.")
        raise Declined("changed", message)
    return Mend(at, how, act or None)  # type: ignore[arg-type]


def _act(text: str, writer: LogWriter) -> Act:
    unseen = _UNSEEN.fullmatch(text)
    event = Play(read_name(unseen[1]), ()) if unseen else read_line(text).event
    act = (
        event and isinstance(event, Act) and writer.roster.identify(event, writer.sheet.table.seats)
    )
    if not isinstance(act, Act):
        raise Refusal(Fault.BAD_FORM, example=_EXAMPLE)
    check_length(Line(act), writer.roster.name)
    return act


def _plain(event: Event | None) -> Event | None:
    """As the phone is told of it."""
    if isinstance(event, Play):
        return Play(event.player, event.cards)
    return replace(event, ruling=None) if isinstance(event, Pass) else event


def _why(misfit: Misfit, wording: Wording) -> str:
    why = in_full(misfit.refusal, wording)
    event = face_down(misfit.line).event
    if misfit.is_new or event is None:
        return why
    later = wording.say(narrate(_plain(event) or event)).removesuffix(".")
    return _("Then what came later cannot stand: “%(later)s”. %(why)s") % {
        "later": later,
        "why": why,
    }


def _counted_twice(sheet: Sheet) -> int:
    assert sheet.table.game is not None
    charges = sheet.table.game.charges
    noted = {(chop.bomber, chop.bombed) for chop in charges.noted_chops}
    return sum((chop.bomber, chop.bombed) in noted for chop in charges.counted_chops)
