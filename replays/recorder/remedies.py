"""What may have been missed or misread when a play is refused, as offers that put it right.

Each guess is tried with the refused play after it, and offered only if both then stand. All of it
works on the game face down, so that no offer tells of a hidden card.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations_with_replacement, islice
from typing import NamedTuple

from engine.cards import (
    SUITS,
    TWO,
    UNSEEN,
    Cards,
    blurred,
    could_be,
    in_order,
    is_exact,
    rank_alone,
    rank_label,
    rank_of,
    seen,
    without,
)
from engine.events import Line, Out, Pass, Play, Player
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import Wording
from engine.notation.names import write_name
from engine.play.narration import narrate
from engine.play.secrecy import face_down
from engine.play.trick import following
from engine.rules.rule_set import decks_for
from engine.scoring.report import Json
from replays.errors import Declined, Refused
from replays.language import gettext as _
from replays.language import ngettext
from replays.recorder.mend_taps import FORGET_SWAPS, NotMended, as_a_tap, in_full, told, written
from replays.recorder.mending import Mend, Misfit, leads, mended, replayed, swaps_unseen
from replays.store.sheets import Sheet

MOST_OFFERS = 3
_MOST_TRIED = 16
_LOOKED_BACK = 3
"""How many of a player's plays or passes, or of a trick's plays, are doubted."""

Step = Mend | Play | Pass | Out
"""A mend, or something to record at the end."""


class Remedy(NamedTuple):
    label: str
    steps: list[Step]
    bombs: bool = False
    """Whether it takes the refused play for a bomb."""


class Tapped(NamedTuple):
    """A play as it was meant, which stays the same whatever is mended before it."""

    play: Play
    leads: bool = False
    ahead: bool = False

    def add_to(self, sheet: Sheet) -> None:
        for player in sheet.game_to_record.trick.yet_to_answer() if self.leads else ():
            sheet.add(Line(Pass(player)))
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
        self.discreet_message = self._one_too_many() or in_full(refusal, wording)

    def offers(self) -> list[Json]:
        sheet = _face_down(self._sheet, self._lines)
        found = _offers(sheet, self._tapped, self._refusal, self._wording)
        if found is None and swaps_unseen(self._lines) != self._lines:
            said = _("Mended: the swapped cards are now unseen.")
            tap = {"kind": "mend", "at": 0, "line": FORGET_SWAPS, "said": said}
            return [{"label": _("A swap may be wrong: forget its cards"), "taps": [tap]}]
        return found or []

    def _one_too_many(self) -> str | None:
        wording, seats = self._wording, self._sheet.table.seats
        plays = [line.event for line in self._lines if isinstance(line.event, Play)]
        rank = _overdrawn(self._tapped.play, plays, len(seats))
        if rank is None or self._refusal.fault is not Fault.NO_SUITS_FIT:
            return None
        holders = (play for play in plays if rank in map(rank_of, play.cards))
        return _("That is more %(rank)ss than the pack has. Already played: %(plays)s.") % {
            "rank": rank_label(rank_alone(rank)),
            "plays": "; ".join(
                f"{wording.name(p.player)} {wording.cards(p.cards)}" for p in holders
            ),
        }


def _overdrawn(play: Play, earlier: list[Play], players: int) -> int | None:
    """A rank of this play that the pack has too few of."""
    ranks = [rank_of(card) for each in (*earlier, play) for card in each.cards]
    most = len(SUITS) * decks_for(players)
    return next((rank for rank in map(rank_of, seen(play.cards)) if ranks.count(rank) > most), None)


def offers_after(declined: Declined) -> list[Json]:
    if isinstance(declined, NotMended):
        return list(islice(_for_a_later_play(declined), 1))
    return declined.offers() if isinstance(declined, Mendable) else []


def _face_down(sheet: Sheet, lines: list[Line]) -> Sheet:
    start = sheet.start._replace(setup=replace(sheet.start.setup, face_down=True))
    return Sheet(sheet.number, sheet.first_line, start).fill(map(face_down, lines))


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
        return _Doubts(sheet, tapped, refused, wording).to_complete()
    try:
        tapped.add_to(replayed(sheet, sheet.lines))
    except Refusal as refusal:
        doubts = _Doubts(sheet, tapped, refusal, wording)
        tried = (doubts.offer(remedy) for remedy in islice(doubts.remedies(), _MOST_TRIED))
        return list(islice(_different(filter(None, tried)), MOST_OFFERS))
    return None


def _different(found: Iterator[Json]) -> Iterator[Json]:
    """Of those that read the same, the likeliest."""
    labels = set()
    for offer in found:
        if offer["label"] not in labels:
            labels.add(offer["label"])
            yield offer


def _after(sheet: Sheet, step: Step) -> Sheet:
    if isinstance(step, Mend):
        return mended(sheet, step)
    sheet = replayed(sheet, sheet.lines)
    sheet.add(Line(step), imply_passes=True)
    return sheet


def _unseen(player: Player, count: int) -> Play:
    return Play(player, (UNSEEN,) * count)


class _Doubts:
    """The guesses for one refusal, likeliest first."""

    def __init__(self, sheet: Sheet, tapped: Tapped, refusal: Refusal, wording: Wording) -> None:
        self.sheet, self.tapped, self.refusal, self.wording = sheet, tapped, refusal, wording
        self.play = play = tapped.play
        self.game = sheet.game_to_record
        self.trick = self.game.trick
        events = [(at, line.event) for at, line in enumerate(sheet.lines)][::-1]
        self.plays = [(at, event) for at, event in events if isinstance(event, Play)]
        """With their places, latest first."""
        self.own = [(at, e) for at, e in events if getattr(e, "player", None) == play.player]
        self.lead = max(leads(sheet), default=0)

    def remedies(self) -> Iterator[Remedy]:
        if self.refusal.fault is Fault.ALREADY_OUT:
            is_frozen = self.play.player in self.game.finish.frozen
            return self._not_frozen() if is_frozen else self._has_more_cards()
        if self.refusal.fault is Fault.HAND_FULL:
            return self._has_more_cards()
        if self.refusal.code == "card_not_held":
            return self._misread()
        if self.refusal.code in ("locked_out", "out_of_turn", "does_not_beat", "wrong_opening"):
            return chain(
                self._bombed_a_missed_play(),
                self._did_not_pass(),
                self._other_count(),
                self._just_missed(),
                self._was_a_new_trick(),
                self._misread(),
            )
        return iter(())

    def offer(self, remedy: Remedy) -> Json | None:
        sheet, taps = self.sheet, []
        tapped = self.tapped.as_a_bomb() if remedy.bombs else self.tapped
        try:
            for step in remedy.steps:
                taps.append(_tap(step, sheet, self.wording))
                sheet = _after(sheet, step)
            tapped.add_to(sheet)
        except (Refusal, Misfit):
            return None
        return {"label": remedy.label, "taps": taps, "line": tapped.line(self.wording)}

    def to_complete(self) -> list[Json]:
        """The 2s that the play can have been, of which none is the likeliest, or else the play."""
        for at, play in self._named():
            twos = filter(None, map(self.offer, self._which_twos(at, play)))
            label = self._say(_("Say which cards %(player)s played"), play)
            return [offer | {"even": True} for offer in twos] or [{"label": label, "complete": at}]
        return []

    def _which_twos(self, at: int, play: Play) -> Iterator[Remedy]:
        if len(play.cards) > 2 or set(map(rank_of, seen(play.cards))) - {TWO}:
            return
        for cards in combinations_with_replacement(could_be(rank_alone(TWO)), len(play.cards)):
            if not without(filter(is_exact, play.cards), cards):
                exact = Play(play.player, cards)
                yield Remedy(self._say(_("It was %(cards)s"), exact), [Mend(at, "to", exact)])

    def _bombed_a_missed_play(self) -> Iterator[Remedy]:
        cards, top = seen(self.play.cards), self.trick.top
        if not top or len(cards) < 4 or len(set(map(rank_of, cards))) == len(cards):
            return
        answers = [_unseen(p, len(top.combination.cards)) for p in self.trick.yet_to_answer()]
        for missed in (*answers, _unseen(top.player, 1)):
            if missed.player != self.play.player:
                label = self._say(_("It bombed a play by %(player)s that I missed"), missed)
                yield Remedy(label, [missed], bombs=True)

    def _say(self, label: str, play: Play | Out, other: Player | None = None) -> str:
        cards = self.wording.cards(play.cards) if isinstance(play, Play) else ""
        name = self.wording.name
        return label % {"player": name(play.player), "cards": cards, "other": other and name(other)}

    def _named(self) -> list[tuple[int, Play]]:
        """The earlier play that the refusal speaks of, if any."""
        since = self.refusal.facts.get("since")
        return [(at, play) for at, play in self.plays if at + self.sheet.first_line == since]

    def _did_not_pass(self) -> Iterator[Remedy]:
        """Once they are back in, a later play may imply another pass, which was no pass either."""
        player, sheet = self.play.player, self.sheet
        steps: list[Step] = []
        with suppress(Misfit):
            while (line := sheet.game_to_record.trick.passed.get(player)) and not sheet.over:
                steps = [*steps, Mend(line - sheet.first_line, "to", Play(player, ()))]
                if len(steps) > _LOOKED_BACK:
                    return
                sheet = _after(sheet, steps[-1])
            if steps:
                yield Remedy(_("They did play, and I missed it"), steps)

    def _other_count(self) -> Iterator[Remedy]:
        count = len(self.play.cards)
        for at, lead in self.plays[:1]:
            if at == self.lead and set(lead.cards) == {UNSEEN} and len(lead.cards) != count:
                label = ngettext(
                    "The lead that I missed was %(count)d card",
                    "The lead that I missed was %(count)d cards",
                    count,
                )
                yield Remedy(
                    label % {"count": count}, [Mend(at, "to", _unseen(lead.player, count))]
                )

    def _just_missed(self) -> Iterator[Remedy]:
        """Nothing that is recorded was wrong: one thing came between it and the refused play."""
        player, trick, top = self.play.player, self.trick, self.trick.top
        waiting, winner = trick.yet_to_answer(), trick.leader_if_all_pass()
        size = len(top.combination.cards) if top else 0
        if player in waiting:
            won = _unseen(player, size)
            yield Remedy(
                self._say(_("%(player)s won the trick with a play that I missed"), won), [won]
            )
        # Whoever inherits a lead could answer instead, so the passes are spelt out.
        passes: list[Step] = [Pass(waiting[-1])] if top and waiting and winner != top.player else []
        for leader in [winner] if winner else reversed(following(self.game.seats, player)):
            if leader != player:
                lead = _unseen(leader, len(self.play.cards))
                yield Remedy(self._say(_("%(player)s led, and I missed it"), lead), [*passes, lead])
        went_out = _("%(player)s went out with a play that I missed")
        if winner and winner != player:
            last = _unseen(winner, self.game.hands.count(winner))
            if len(last.cards) != len(self.play.cards):
                yield Remedy(self._say(went_out, last), [*passes, last])
        for other in waiting:
            if other != player and self.game.hands.count(other) == size:
                yield Remedy(self._say(went_out, Out(other)), [_unseen(other, size)])
        if top and top.player not in (player, *trick.out):
            out = Out(top.player)
            label = self._say(_("%(player)s has gone out"), out)
            yield Remedy(label, [Mend(self.plays[0][0], "after", out)])

    def _was_a_new_trick(self) -> Iterator[Remedy]:
        """A missed play made a later one look like part of this trick, or the wrong player's."""
        answers = [(at, play) for at, play in self.plays if at > self.lead][:_LOOKED_BACK]
        for (at, play), (_at, under) in zip(answers, self.plays[1:], strict=False):
            label = _("%(player)s won a trick that I missed, and then led %(cards)s")
            yield Remedy(self._say(label, play), [Mend(at, "before", Play(play.player, ()))])
            label = _("%(other)s led again before %(player)s’s %(cards)s, and I missed it")
            lead = Mend(at, "before", Play(under.player, ()))
            yield Remedy(self._say(label, play, under.player), [lead])
        for at, play in self.plays[:1]:
            label = _("I missed %(player)s’s play, and %(cards)s was the next player’s")
            yield Remedy(self._say(label, play), [Mend(at, "shift")])

    def _misread(self) -> Iterator[Remedy]:
        """Where a rank has run out, any of its plays may be the slip, and a short one likelier."""
        rank = _overdrawn(self.play, [play for _at, play in self.plays], len(self.game.seats))
        holders = [(at, play) for at, play in self.plays if rank in {*map(rank_of, play.cards)}]
        for at, play in sorted(holders, key=lambda each: len(each[1].cards)) or self._named():
            for cards, label in self._blurs(play.cards):
                if cards != play.cards:
                    mend = Mend(at, "to", Play(play.player, cards))
                    yield Remedy(self._say(label, play), [mend])

    def _blurs(self, cards: Cards) -> Iterator[tuple[Cards, str]]:
        others = without(cards, self.play.cards)
        clashing = tuple(without(cards, others))
        suits = _("I am not sure of the suit in %(player)s’s %(cards)s")
        yield in_order([*others, *blurred(clashing)]), suits
        yield blurred(cards), suits
        yield (UNSEEN,) * len(cards), _("I did not really see %(player)s’s %(cards)s")

    def _not_frozen(self) -> Iterator[Remedy]:
        for at in [at for at, event in self.own if isinstance(event, Pass)][:_LOOKED_BACK]:
            missed = Mend(at, "to", Play(self.play.player, ()))
            yield Remedy(_("They did play, and I missed it"), [missed])

    def _has_more_cards(self) -> Iterator[Remedy]:
        for at, event in self.own:
            if isinstance(event, Out):
                yield Remedy(self._say(_("%(player)s is not out"), event), [Mend(at, "remove")])
        plays = [(at, event) for at, event in self.own if isinstance(event, Play)]
        # A play that nobody saw is the likeliest not to have been made.
        for at, play in sorted(plays, key=lambda each: UNSEEN not in each[1].cards):
            label = _("%(player)s did not play %(cards)s")
            yield Remedy(self._say(label, play), [Mend(at, "remove")])
