"""A game's outcome with names put in and remarks worded, ready for a page."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from engine.cards import Cards
from engine.events import Deals, Line, NewGame
from engine.messages.remarks import Remark
from engine.messages.wording import Wording
from engine.play.deal import Deal
from engine.play.narration import duties, narrate
from engine.play.secrecy import face_down
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from replays.language import gettext as _
from replays.language import ngettext
from replays.reading.games import outcome_of
from replays.reading.places import place_names
from replays.reading.steps import step_of
from replays.records import StoredGame
from replays.rotation.next_game import NextSeats, as_the_table_sees, moves
from replays.store.sheets import Sheet, stored_lines
from replays.store.totals import totals_after


class Note(NamedTuple):
    code: str
    text: str
    line: int | None
    evidence: int | None
    """The later line that proves it, if there is one."""
    step: int | None = None
    evidence_step: int | None = None
    """Where the viewer shows those two lines."""


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal
    why: Note


class Row(NamedTuple):
    name: str
    place: int | None
    payout: Decimal
    total: Decimal
    place_name: str


class Summary(NamedTuple):
    number: int
    setup: Setup
    over: bool
    voided: str | None
    rows: list[Row]
    payments: list[Payment]
    findings: list[Note]
    unchecked: list[Note]


class Seat(NamedTuple):
    name: str
    cards: int
    to_play: bool
    passed: bool

    @property
    def holding(self) -> str:
        """A template's own translation takes several times as long, after every play."""
        cards = ngettext("%(cards)s card", "%(cards)s cards", self.cards) % {"cards": self.cards}
        doing = _("to play") if self.to_play else _("passed") if self.passed else None
        return f"{cards} · {doing}" if doing else cards


class TableNow(NamedTuple):
    between_games: bool
    setup: Setup
    seats: list[Seat]
    duties: list[Note]
    """What is still to be done before the first play."""
    top: Cards
    last_said: str
    moves: list[str]
    """Who has to change seats first."""
    reseated: bool
    """Whether the game to come has other seats than the one just over."""
    waiting: list[str]


def table_now(stored: StoredGame, wording: Wording) -> TableNow:
    """The game in progress or the one to come, as anybody at the table sees it."""
    with as_the_table_sees(stored) as (sheet, seated):
        return _table_now(sheet, seated, wording)


def _table_now(sheet: Sheet, seated: NextSeats, wording: Wording) -> TableNow:
    game = sheet.game_to_record
    trick, top = game.trick, game.trick.top
    owed = [] if game.deal.opened else _still_owed(game.deal)
    last = next(line.event for line in reversed([Line(NewGame()), *sheet.lines]) if line.event)
    return TableNow(
        between_games=sheet.over,
        setup=game.setup,
        seats=[
            Seat(wording.name(p), game.hands.count(p), p == trick.turn, p in trick.passed)
            for p in game.seats
        ],
        duties=[_note(duty, wording) for duty in owed],
        top=top.combination.cards if top else (),
        last_said=wording.say(narrate(last)) if game.deal.opened else "",
        moves=list(moves(sheet.table.setup.seats, seated.seats, wording)),
        reseated=game.seats != sheet.table.seats,
        waiting=list(map(wording.name, seated.waiting)),
    )


def _still_owed(deal: Deal) -> list[Remark]:
    dealer, *others = duties(deal.setup, owed=deal.tributes.owed)
    return [narrate(Deals(deal.dealer)) if deal.dealer else dealer, *others]


def summarise(games: Iterable[StoredGame], wording: Wording, *, hide_cards: bool) -> list[Summary]:
    outcomes = ((game, outcome_of(game, hide_cards=hide_cards)) for game in games)
    return [_summary(game, outcome, wording, hide_cards) for game, outcome in outcomes if outcome]


def _summary(game: StoredGame, outcome: Outcome, wording: Wording, hide_cards: bool) -> Summary:
    lines = stored_lines(game.text)
    if hide_cards and not game.over:
        lines = list(map(face_down, lines))

    def linked(remark: Remark) -> Note:
        note = _note(remark, wording)
        step, evidence = (
            n and step_of(n, lines, game.first_line) for n in (note.line, note.evidence)
        )
        return note._replace(step=step, evidence_step=evidence)

    places, payouts = outcome.places or {}, outcome.payouts or {}
    sums, called = totals_after(game, outcome.setup.seats), place_names(places)
    return Summary(
        number=game.number,
        setup=outcome.setup,
        over=outcome.over,
        voided=outcome.voided,
        rows=[
            Row(
                wording.name(p),
                places.get(p),
                payouts.get(p, Decimal(0)),
                sums.get(p, Decimal(0)),
                called.get(p, ""),
            )
            for p in places or outcome.setup.seats
        ],
        payments=[
            Payment(wording.name(payer), wording.name(payee), amount, linked(why))
            for payer, payee, amount, why in outcome.transfers
        ],
        findings=list(map(linked, outcome.findings)),
        unchecked=list(map(linked, outcome.unchecked)),
    )


def _note(remark: Remark, wording: Wording) -> Note:
    return Note(remark.code, wording.say(remark), remark.line, remark.facts.get("shown"))
