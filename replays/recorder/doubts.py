"""Guesses at what was missed or misread, when a play is refused. `remedies` tries them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations_with_replacement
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
    rank_of,
    seen,
    without,
)
from engine.events import Line, Out, Pass, Play, Player
from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import Wording
from engine.play.trick import following
from engine.rules.rule_set import decks_for
from replays.language import gettext as _
from replays.language import ngettext
from replays.recorder.mending import Mend, Misfit, leads, mended, replayed
from replays.store.sheets import Sheet

_LOOKED_BACK = 3
"""How many of a player's plays or passes, or of a trick's plays, are doubted."""

Step = Mend | Play | Pass | Out
"""A mend, or something to record at the end."""


class Remedy(NamedTuple):
    label: str
    steps: list[Step]
    bombs: bool = False
    """Whether it takes the refused play for a bomb."""


def overdrawn(play: Play, earlier: list[Play], players: int) -> int | None:
    """A rank of this play that the pack has too few of."""
    ranks = [rank_of(card) for each in (*earlier, play) for card in each.cards]
    most = len(SUITS) * decks_for(players)
    return next((rank for rank in map(rank_of, seen(play.cards)) if ranks.count(rank) > most), None)


def after_step(sheet: Sheet, step: Step) -> Sheet:
    if isinstance(step, Mend):
        return mended(sheet, step)
    sheet = replayed(sheet, sheet.lines)
    sheet.add(Line(step), imply_passes=True)
    return sheet


def _unseen(player: Player, count: int) -> Play:
    return Play(player, (UNSEEN,) * count)


class Doubts:
    """The guesses for one refusal, likeliest first."""

    def __init__(self, sheet: Sheet, play: Play, refusal: Refusal, wording: Wording) -> None:
        self.sheet, self.play, self.refusal, self.wording = sheet, play, refusal, wording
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

    def which_twos(self, at: int, play: Play) -> Iterator[Remedy]:
        """The 2s that an earlier play can have been, of which none is the likeliest."""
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

    def named(self) -> list[tuple[int, Play]]:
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
                sheet = after_step(sheet, steps[-1])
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
        rank = overdrawn(self.play, [play for _at, play in self.plays], len(self.game.seats))
        holders = [(at, play) for at, play in self.plays if rank in {*map(rank_of, play.cards)}]
        for at, play in sorted(holders, key=lambda each: len(each[1].cards)) or self.named():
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
