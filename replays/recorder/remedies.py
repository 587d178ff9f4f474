"""The offers that put a refused play right.

Each guess is tried with the refused play after it, and offered only if both then stand. All of it
works on the game face down, so that no offer tells of a hidden card.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from engine.cards import blurred, rank_alone, rank_label, rank_of
from engine.events import Line, Play
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import Wording
from engine.notation.names import write_name
from engine.play.narration import narrate
from engine.scoring.report import Json
from replays.errors import Declined, Refused
from replays.language import gettext as _
from replays.language import ngettext
from replays.recorder.doubts import Doubts, Remedy, Step, after_step, overdrawn
from replays.recorder.mend_taps import FORGET_SWAPS, NotMended, as_a_tap, in_full, told, written
from replays.recorder.mending import Mend, Misfit, leads, mended, replayed, swaps_unseen
from replays.store.sheets import Sheet

MOST_OFFERS = 3
_MOST_TRIED = 16


class Tapped(NamedTuple):
    """A play as it was meant, which stays the same whatever is mended before it."""

    play: Play
    leads: bool = False
    ahead: bool = False

    def add_to(self, sheet: Sheet) -> None:
        if self.leads:
            sheet.pass_to_the_lead()
        sheet.add(Line(self.play), imply_passes=not self.ahead)

    def as_a_bomb(self) -> "Tapped":
        return Tapped(replace(self.play, mark="bombs"), ahead=self.ahead)

    def line(self, wording: Wording) -> str:
        name = write_name(wording.name(self.play.player))
        line = written(self.play, wording)
        return line.replace(f"{name}:", f"{name}: leads", 1) if self.leads else line


class Mendable(Refused):
    """A refused play. Its offers take some replaying, which can wait until the log is unlocked."""

    def __init__(
        self, refusal: Refusal, wording: Wording, sheet: Sheet, before: int, tapped: Tapped
    ) -> None:
        """The sheet had `before` lines until the play's passes were written."""
        super().__init__(refusal, wording)
        self._refusal, self._wording, self._tapped = refusal, wording, tapped
        self._sheet, self._lines = sheet, sheet.lines[:before]
        self.discreet_message = self._too_few() or self._one_too_many() or in_full(refusal, wording)

    def offers(self) -> list[Json]:
        sheet = _face_down(self._sheet, self._lines)
        found = _offers(sheet, self._tapped, self._refusal, self._wording)
        if found is None and swaps_unseen(self._lines) != self._lines:
            said = _("Mended: the swapped cards are now unseen.")
            tap = {"kind": "mend", "at": 0, "line": FORGET_SWAPS, "said": said}
            return [{"label": _("A swap may be wrong: forget its cards"), "taps": [tap]}]
        return found or []

    def _too_few(self) -> str | None:
        """How many cards a player holds is no secret."""
        if self._refusal.fault is not Fault.HAND_FULL:
            return None
        play, hands = self._tapped.play, self._sheet.game_to_record.hands
        count = hands.count(play.player) + hands.last_card_waits
        if count >= len(play.cards):
            return None
        return ngettext(
            "The record gives %(player)s only %(count)d card.",
            "The record gives %(player)s only %(count)d cards.",
            count,
        ) % {"player": self._wording.name(play.player), "count": count}

    def _one_too_many(self) -> str | None:
        wording, seats = self._wording, self._sheet.table.seats
        plays = [line.event for line in self._lines if isinstance(line.event, Play)]
        rank = overdrawn(self._tapped.play, plays, len(seats))
        if rank is None or self._refusal.fault is not Fault.NO_SUITS_FIT:
            return None
        holders = (play for play in plays if rank in map(rank_of, play.cards))
        return _("That is more %(rank)ss than the pack has. Already played: %(plays)s.") % {
            "rank": rank_label(rank_alone(rank)),
            "plays": "; ".join(
                f"{wording.name(p.player)} {wording.cards(p.cards)}" for p in holders
            ),
        }


def offers_after(declined: Declined) -> list[Json]:
    if isinstance(declined, NotMended):
        return [*_moved_round(declined), *_for_a_later_play(declined)]
    return declined.offers() if isinstance(declined, Mendable) else []


def _face_down(sheet: Sheet, lines: list[Line]) -> Sheet:
    start = sheet.start._replace(setup=replace(sheet.start.setup, face_down=True))
    return Sheet(sheet.number, sheet.first_line, start).fill_face_down(lines)


def _moved_round(declined: NotMended) -> Iterator[Json]:
    """The pad gives plays out in turn, so one wrong player makes the next ones wrong."""
    (at, how, act), wording = declined.mend, declined.wording
    sheet = _face_down(declined.sheet, declined.sheet.lines)
    plays = {at: e for at, (e, _comment) in enumerate(sheet.lines) if isinstance(e, Play)}
    if how != "to" or at not in plays or not isinstance(act, Play):
        return
    if act.player == plays[at].player:
        return
    if at in leads(sheet)[1:]:
        # Whoever led had won the trick before.
        at = max(earlier for earlier in plays if earlier < at)
        act = Play(act.player, plays[at].cards)
    with suppress(Misfit):
        mended(sheet, carried := Mend(at, "carry", act))
        label = _("%(player)s played %(cards)s, and the later plays move round too")
        label %= {"player": wording.name(act.player), "cards": wording.cards(act.cards)}
        yield {"label": label, "taps": [], "line": as_a_tap(carried, sheet, wording)}


def _for_a_later_play(declined: NotMended) -> Iterator[Json]:
    """A second mend, which makes room for the refused one and leaves it in its place."""
    at, play, wording = declined.misfit.at, declined.misfit.line.event, declined.wording
    if at is None or not isinstance(play, Play):
        return
    if declined.code == "card_not_held":
        label = _("I am not sure of the suit in %(player)s’s %(cards)s")
        first = Mend(at, "to", Play(play.player, blurred(play.cards)))
    elif at in leads(declined.sheet):
        label = _("%(player)s won a trick that I missed, and then led %(cards)s")
        first = Mend(at, "before", Play(play.player, ()))
    else:
        return
    sheet = _face_down(declined.sheet, declined.sheet.lines)
    with suppress(Misfit):
        room, mend = mended(sheet, first), declined.mend
        mended(room, mend)
        label %= {"player": wording.name(play.player), "cards": wording.cards(play.cards)}
        tap = _tap(first, sheet, wording)
        yield {"label": label, "taps": [tap], "line": as_a_tap(mend, room, wording)}


def _tap(step: Step, sheet: Sheet, wording: Wording) -> Json:
    if isinstance(step, Mend):
        line, said = as_a_tap(step, sheet, wording), told(step, sheet, wording)
        return {"kind": "mend", "at": step.at, "line": line, "said": said}
    return {"kind": "play", "line": written(step, wording), "said": wording.say(narrate(step))}


def _offers(sheet: Sheet, tapped: Tapped, refused: Refusal, wording: Wording) -> list[Json] | None:
    """`sheet` is the game without the refused play. None if only a hidden card is in its way."""
    if refused.fault is Fault.PRICE_UNSEEN:
        return _to_complete(sheet, tapped, refused, wording)
    try:
        tapped.add_to(replayed(sheet, sheet.lines))
    except Refusal as refusal:
        remedies = islice(Doubts(sheet, tapped.play, refusal, wording).remedies(), _MOST_TRIED)
        return list(islice(_different(_tried(remedies, sheet, tapped, wording)), MOST_OFFERS))
    return None


def _to_complete(sheet: Sheet, tapped: Tapped, refusal: Refusal, wording: Wording) -> list[Json]:
    """For a play whose price is not known: the 2s that it can have been, or else the play."""
    doubts = Doubts(sheet, tapped.play, refusal, wording)
    for at, play in doubts.named():
        twos = _tried(doubts.which_twos(at, play), sheet, tapped, wording)
        label = _("Say which cards %(player)s played") % {"player": wording.name(play.player)}
        return [offer | {"even": True} for offer in twos] or [{"label": label, "complete": at}]
    return []


def _tried(
    remedies: Iterable[Remedy], sheet: Sheet, tapped: Tapped, wording: Wording
) -> Iterator[Json]:
    """As offers, those after which the refused play stands."""
    for remedy in remedies:
        trial, taps = sheet, []
        meant = tapped.as_a_bomb() if remedy.bombs else tapped
        try:
            for step in remedy.steps:
                taps.append(_tap(step, trial, wording))
                trial = after_step(trial, step)
            meant.add_to(trial)
        except (Refusal, Misfit):
            continue
        yield {"label": remedy.label, "taps": taps, "line": meant.line(wording)}


def _different(found: Iterator[Json]) -> Iterator[Json]:
    """Of those that read the same, the likeliest."""
    labels = set()
    for offer in found:
        if offer["label"] not in labels:
            labels.add(offer["label"])
            yield offer
