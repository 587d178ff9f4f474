"""What the Correct page shows of a draft, and which buttons it offers."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from engine import events
from engine.events import Event, Result, Scores
from replays.correcting import rewriting, taps
from replays.correcting.draft import Draft
from replays.correcting.named_extras import noted_at
from replays.correcting.questions import with_price
from replays.errors import Declined
from replays.formats import format_amount
from replays.reading.places import place_name
from replays.reading.rule_names import name_in_tag
from replays.reading.sentences import Told, in_context
from replays.recording.effects import GameChange, Placing, placings
from replays.recording.revising import Misfit
from replays.screens.sentences import said

_NOT_LISTED = (events.Tag, events.NewGame, events.Seats, Result, Scores, type(None))
_OF_PLAY = (
    *(events.Deals, events.Holds, events.Gives, events.Trades, events.Play, events.Pass),
    *(events.Out, events.AsPlayed, events.PlayedAfter),
)


class Finisher(NamedTuple):
    seat: int
    name: str
    place: str
    cards_left: int | None
    payout: Decimal | None
    """Unknown while the draft is illegal."""


class Row(NamedTuple):
    told: Told
    tap: str
    is_refused: bool
    words: str = ""
    """For a row that stands for more than its line."""

    @property
    def html(self) -> str:
        return self.words or said(self.told, name_in_tag)


class Offer(NamedTuple):
    label: str
    tap: str


class Page:
    def __init__(
        self,
        draft: Draft,
        preview: list[GameChange],
        problem: Declined | None,
        *,
        may_set_rules: bool,
    ) -> None:
        self.draft, self.preview, self.problem = draft, preview, problem
        self.ending = rewriting.ending(draft.lines)
        self._may_set_rules = may_set_rules
        sheet = draft.sheet
        changed = [change.placings for change in preview if change.number == sheet.number]
        recorded = placings(sheet.outcome, draft.roster)
        self._placings: list[Placing] = [] if problem else changed[0] if changed else recorded

    @property
    def finishers(self) -> list[Finisher]:
        if self.is_void:
            return []
        seats, end = self.draft.seats, self.ending
        known = {placing.name: placing for placing in self._placings if placing.place}
        order = [name for name in known or (end.players if end else ()) if name in seats]
        left = (
            dict(zip(end.players, end.cards_left, strict=True)) if isinstance(end, Result) else {}
        )
        places = {name: known[name].place if known else n for n, name in enumerate(order, 1)}
        last = max(filter(None, places.values()), default=0)
        return [
            Finisher(
                seats.index(name),
                name,
                place_name(places[name], last),
                left.get(name),
                known[name].payout if known else None,
            )
            for name in order
        ]

    @property
    def is_void(self) -> bool:
        return self._has(events.Void)

    @property
    def is_instant_win(self) -> bool:
        return self._has(events.Claims)

    @property
    def extras(self) -> list[Row]:
        return [row for row in self._rows() if not isinstance(row.told.line.event, _OF_PLAY)]

    @property
    def plays(self) -> list[Row]:
        return [row for row in self._rows() if isinstance(row.told.line.event, _OF_PLAY)]

    @property
    def a_play_is_refused(self) -> bool:
        return any(row.is_refused for row in self.plays)

    @property
    def money_moved(self) -> list[tuple[str, Decimal]]:
        """What each player's total would gain or lose, over all the games."""
        moved: dict[str, Decimal] = {}
        for name, before, after in (each for game in self.preview for each in game.payouts):
            moved[name] = moved.get(name, Decimal(0)) + after - before
        return sorted((each for each in moved.items() if each[1]), key=lambda each: -each[1])

    @property
    def may_reach_later_games(self) -> bool:
        """Whether the game's rules, stake or seats are not those of the next."""
        draft, sheet = self.draft, self.draft.sheet
        handed_on = sheet.table.setup
        seats = tuple(map(draft.roster.name, handed_on.seats))
        edit = draft.edit
        settings = (draft.rules, draft.stake) != (handed_on.rules, handed_on.stake)
        return bool(
            edit.onward
            or edit.exchange
            or (settings and self._may_set_rules)
            or (draft.seats != draft.recorded.seated and draft.seats != seats)
            or (self.problem and self.problem.code == "reaches_later_games")
            or any(told.for_later_games for game in self.preview for _sign, told in game.changes)
        )

    @property
    def additions(self) -> Iterator[Offer]:
        rules, by_places = self.draft.rules, isinstance(self.ending, Result)
        counted = rules.ending == "first_out" and not rules.opener_takes_last_card(
            len(self.draft.seats)
        )
        yield from _offers(
            chop=rules.pays_chops and (by_places or not self.finishers),
            leftovers=rules.pays_leftovers and by_places,
            frozen=rules.freezes and by_places and not counted and not self._has(events.Frozen),
        )
        yield from (
            Offer(
                with_price(extra.name, format_amount(extra.stakes * self.draft.stake)), f"extra {n}"
            )
            for n, extra in enumerate(rules.extras)
        )
        yield from _offers(payment=True, penalty=True, void=not self.is_void)

    @property
    def additions_to_play(self) -> Iterator[Offer]:
        rules = self.draft.rules
        return _offers(
            missed=True,
            out=self._has(events.Play),
            dealer=not self._has(events.Deals),
            gift=rules.swap == "tribute",
            trade=rules.swap == "trade",
            hand=True,
            shown=True,
        )

    @property
    def tools(self) -> Iterator[Offer]:
        return _offers(
            winner=not isinstance(self.ending, Result) and bool(self.finishers),
            numbers=True,
            claim=self.draft.rules.has_instant_wins and not self.is_instant_win,
            exchange=True,
            players=True,
            rules=self._may_set_rules,
            type=True,
        )

    def _has(self, kind: type[Event]) -> bool:
        return any(isinstance(line.event, kind) for line in self.draft.lines)

    def _rows(self) -> Iterator[Row]:
        lines, misfit, refused = self.draft.lines, self.problem, []
        if isinstance(misfit, Misfit) and misfit.game == self.draft.sheet.number:
            refused = [n for n, line in enumerate(lines) if line == misfit.line][misfit.earlier :]
        told_already = range(0)
        for at, told in enumerate(in_context(lines)):
            if at in told_already or isinstance(told.line.event, _NOT_LISTED):
                continue
            if noted := noted_at(self.draft, at):
                told_already = noted.lines
                yield Row(
                    told, f"noted {at}", any(n in noted.lines for n in refused[:1]), noted.words
                )
            else:
                yield Row(told, taps.to_change(told.line, at), at in refused[:1])


def _offers(**wanted: bool) -> Iterator[Offer]:
    return (Offer(str(taps.PANELS[word].title), word) for word, is_on in wanted.items() if is_on)
