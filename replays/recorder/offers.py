"""The rarer things to record. Each is a line with gaps, and a question that fills each gap."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from engine.events import Player, Players
from engine.messages.wording import Wording
from engine.notation.names import write_name
from engine.play.game import Game
from engine.scoring.report import Json
from replays.store.sheets import Sheet


def offers(sheet: Sheet, wording: Wording) -> list[Json]:
    """Those that the rules have. `now` says whether each applies at this moment."""
    ask, game = _Questions(wording), sheet.game_to_record
    last = sheet.table.game or game
    return [*_extras(last, ask), *_before_play(game, ask), *_afterwards(last, ask)]


class _Questions:
    def __init__(self, wording: Wording) -> None:
        self._name = wording.name

    def player(self, prompt: str, among: Iterable[Player]) -> Json:
        return self.players(prompt, ((player,) for player in among))

    def one_of(self, prompt: str, likely: Iterable[Player], seats: Players) -> Json:
        """Not asked when only one player fits. Offline, it could be anybody."""
        return self.player(prompt, likely) | {"obvious": True, "everyone": self.player("", seats)}

    def players(self, prompt: str, groups: Iterable[Players]) -> Json:
        named = ([self._name(player) for player in group] for group in groups)
        choices = [(", ".join(names), ", ".join(map(write_name, names))) for names in named]
        return {"kind": "choice", "prompt": prompt, "choices": choices}

    def number(self, prompt: str, most: int) -> Json:
        choices = [(str(n), str(n)) for n in range(1, most + 1)]
        return {"kind": "choice", "prompt": prompt, "choices": choices}

    def valuables(self, prompt: str, among: Iterable[str]) -> Json:
        return {"kind": "several", "prompt": prompt, "choices": [(_(v), v) for v in among]}

    def cards(self, prompt: str, *, may_be_unseen: bool = False) -> Json:
        return {"kind": "cards", "prompt": prompt, "unseen": may_be_unseen}

    def reason(self) -> Json:
        return {"kind": "reason", "prompt": _("Why?")}


def _offer(label: str, line: str, *steps: Json, now: bool, quick: bool = False) -> Json:
    return {"label": label, "line": line, "steps": steps, "now": now, "quick": quick}


def _extras(game: Game, ask: _Questions) -> Iterator[Json]:
    rules, finish, seats = game.rules, game.finish, game.seats
    now = finish.by == "result" and game.voided is None
    if rules.pays_chops:
        yield _offer(
            _("Chop"),
            "{0}: chops {1} for {2}",
            ask.player(_("Who bombed last?"), seats),
            ask.player(_("Who was bombed last?"), seats),
            ask.valuables(_("Tap everything that was bombed in that trick"), rules.prices),
            now=now,
            quick=True,
        )
    if rules.pays_leftovers:
        holding = [player for player in seats if player not in finish.went_out] if now else seats
        yield _offer(
            _("Leftovers"),
            "{0}: stuck with {1}",
            ask.one_of(_("Who was left with them?"), holding, seats),
            ask.valuables(_("Tap each 2 and bomb left in the hand"), rules.prices),
            now=now,
            quick=True,
        )
    # Where a result counts the cards left, a full hand already says who was frozen.
    counted = rules.ending == "first_out" and not rules.opener_takes_last_card(len(seats))
    if rules.freezes and not counted:
        order = finish.ranking.order if now else ()
        tails = [order[start:] for start in reversed(range(1, len(order)))]
        frozen = ask.players(_("Who played no card?"), tails)
        everyone = ask.player("", seats) | {"kind": "several"}
        yield _offer(
            _("Frozen"),
            "Frozen {0}",
            frozen | {"everyone": everyone},
            now=now and not finish.frozen,
            quick=True,
        )


def _before_play(game: Game, ask: _Questions) -> Iterator[Json]:
    rules, deal, seats = game.rules, game.deal, game.seats
    fresh = not deal.opened and not deal.swapped
    if rules.has_instant_wins:
        who = ask.player(_("Who won at once?"), seats)
        yield _offer(_("Instant win"), "{0}: wins instantly", who, now=fresh, quick=True)
        cards = ask.cards(_("Tap the cards shown"))
        yield _offer(_("Instant win, with its cards"), "{0}: claims {1}", who, cards, now=fresh)
    if rules.swap == "tribute":
        yield _offer(
            _("Tribute or return"),
            "{0}: gives {2} to {1}",
            ask.player(_("Who gives?"), seats),
            ask.player(_("To whom?"), seats),
            ask.cards(_("Tap the cards given"), may_be_unseen=True),
            now=bool(deal.tributes.owed),
        )
    if rules.swap == "trade":
        yield _offer(
            _("Trade"),
            "{0}: trades {2} for {3} with {1}",
            ask.player(_("Who trades?"), seats),
            ask.player(_("With whom?"), seats),
            ask.cards(_("Tap the cards that the first player gives"), may_be_unseen=True),
            ask.cards(_("Tap the cards given in return"), may_be_unseen=True),
            now=not deal.opened,
        )
    yield _offer(_("Dealer"), "{0}: deals", ask.player(_("Who dealt?"), seats), now=not deal.dealer)
    who, cards = ask.player(_("Whose hand?"), seats), ask.cards(_("Tap the whole hand"))
    yield _offer(_("A hand as dealt"), "{0}: holds {1}", who, cards, now=fresh)


def _afterwards(game: Game, ask: _Questions) -> Iterator[Json]:
    seats = game.seats
    holding = [
        player for player in seats if game.finish.most_left(player) and game.hands.count(player)
    ]
    yield _offer(
        _("Cards left"),
        "{0}: left {1}",
        ask.one_of(_("Who shows their cards?"), holding, seats),
        ask.cards(_("Tap the cards left in the hand")),
        now=game.over,
        quick=game.finish.by == "play",
    )
    yield _offer(
        _("Penalty"),
        "{0}: penalty {1} {2}",
        ask.player(_("Who is penalised?"), seats),
        ask.number(_("How many stakes to each other player?"), 6),
        ask.reason(),
        now=True,
    )
    if game.over:
        yield _offer(_("Void the last game"), "Void {0}", ask.reason(), now=game.voided is None)
        yield _offer(_("Misdeal: void the new game"), "Misdeal {0}", ask.reason(), now=True)
    else:
        yield _offer(_("Void this game"), "Void {0}", ask.reason(), now=True)
