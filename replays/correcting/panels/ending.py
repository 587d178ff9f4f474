"""How a game ended: its winner, the cards left, or plain numbers."""

from decimal import Decimal

from engine import events
from engine.notation.stakes import write_amount
from engine.scoring.payouts import Reason, net
from replays.correcting import rewriting
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.panel import Given, Panel, Questions, Wrong
from replays.correcting.questions import (
    Buttons,
    Stepper,
    last,
)
from replays.language import gettext as _
from replays.language import gettext_lazy


class Winner(Panel):
    """Starts a result, whose other places are then tapped into order."""

    title = gettext_lazy("Give the result")

    def ask(self) -> Questions:
        return {"player": Buttons(_("Who won?"), self.draft.seats)}

    def answer(self, given: Given) -> Fields:
        draft = self.draft
        result = rewriting.likely_result(draft.lines, draft.seats, draft.rules, given["player"])
        return draft.written(rewriting.added(draft.lines, result))


class Count(Panel):
    """The cards left of the player in seat `at`."""

    title = gettext_lazy("Cards left")

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        end = rewriting.ending(draft.lines)
        return bool(end and at is not None and at < len(draft.seats))

    @property
    def _player(self) -> str:
        return self.draft.seats[self.at or 0]

    def ask(self) -> Questions:
        players, rules = len(self.draft.seats), self.draft.rules
        most = rules.hand_size(players) + rules.opener_takes_last_card(players)
        label = _("How many cards did %(player)s have left?") % {"player": self._player}
        return {"count": Buttons(label, map(str, range(1, most + 1)))}

    def answer(self, given: Given) -> Fields:
        lines = rewriting.with_cards_left(self.draft.lines, self._player, int(given["count"]))
        return self.draft.written(lines)


class Numbers(Panel):
    title = gettext_lazy("Plain numbers")

    def ask(self) -> Questions:
        amounts, rest = self._so_far(), last(self.sent("rest"))
        questions: Questions = {
            f"seat{seat}": Stepper(
                player,
                write_amount(amounts.get(player, Decimal(0))),
                meaning=(lambda _typed: None) if str(seat) == rest else self.read_stakes,
                required=False,
            )
            for seat, player in enumerate(self.draft.seats)
        }
        if not self.draft.rules.in_points:
            seats = {str(seat): player for seat, player in enumerate(self.draft.seats)}
            label = _("Make them add up, by filling in the number of")
            questions["rest"] = Buttons(label, seats, required=False)
        return questions

    def _so_far(self) -> dict[str, Decimal]:
        """Side payments and penalties stay as lines of their own, so the numbers leave them out."""
        if isinstance(end := rewriting.ending(self.draft.lines), events.Scores):
            return dict(zip(end.players, end.amounts, strict=True))
        outcome, name = self.draft.outcome, self.draft.roster.name
        if outcome is None:
            return {}
        apart = (Reason.SIDE_PAYMENT, Reason.PENALTY)
        paid = net(
            outcome.setup.seats, (t for t in outcome.transfers if t.reason.phrase not in apart)
        )
        return {name(p): n / outcome.setup.stake for p, n in (outcome.points or paid).items()}

    def notes(self) -> list[str]:
        return [_("In stakes, with chops and leftovers included.")]

    def answer(self, given: Given) -> Fields:
        seats = {f"seat{seat}": player for seat, player in enumerate(self.draft.seats)}
        amounts = {player: given[seat] for seat, player in seats.items() if given[seat] is not None}
        missing = [seat for seat in seats if given[seat] is None]
        if len(missing) == 1 and not self.draft.rules.in_points:
            amounts[seats[missing.pop()]] = -sum(amounts.values(), Decimal(0))
        if missing:
            self.errors |= dict.fromkeys(missing, _("Give a number."))
            raise Wrong(missing[0], _("Give a number."))
        return self.draft.written(rewriting.with_amounts(self.draft.lines, amounts))
