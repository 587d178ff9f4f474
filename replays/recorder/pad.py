"""What the recorder shows. It holds no hidden card, since anybody at the table can see it."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from engine.cards import DECK, RANKS, SUITS, UNSEEN, Card, rank_of
from engine.events import Pass, Play, Player
from engine.messages.wording import Wording
from engine.notation.names import write_name
from engine.play.game import Game
from engine.play.narration import duty_to_give, narrate
from engine.play.plays import usable_cards
from engine.play.secrecy import face_down
from engine.play.trick import Move
from engine.rules.extras import Extras
from engine.rules.rule_set import decks_for
from engine.scoring.report import Json
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.places import place_name
from replays.reading.short_names import short_names
from replays.recorder.extras import extras
from replays.recorder.handover import handover
from replays.recorder.mend_taps import moves
from replays.recorder.offers import Money
from replays.recorder.shapes import described, pad_rules
from replays.recorder.shorthand import top_rank, top_shapes
from replays.recording.last_tap import LastTap, reopens
from replays.records import StoredGame
from replays.rotation.next_game import NextSeats, as_the_table_sees
from replays.store.sheets import Sheet, read_stored

_LETTERS_ON_A_SEAT = 9


def pad(
    stored: StoredGame,
    wording: Wording,
    money: Money,
    last_tap: Callable[[StoredGame], LastTap],
    *,
    by_ranks: bool = False,
) -> Json:
    """Only the full pad dims cards, so a phone that shows the ranks is spared that work."""
    with as_the_table_sees(stored) as (sheet, seated):
        table = _table(sheet, seated, wording, money, by_ranks=by_ranks)
        named = sheet.game_rules.extras
    try:
        tap = last_tap(stored)
    except Declined as declined:
        why = None if declined.code == "nothing_to_undo" else declined.message
        return table | {"undo": None, "no_undo": why}
    said = _mend_said(tap, stored, wording) if tap.is_mend else _said(tap, stored, wording, named)
    return table | {
        "undo": said,
        "undo_reopens": stored.over and reopens(stored, tap),
        "no_undo": None,
        "redo": table["top"] and _redo(tap, leads=table["top"]["leads"]),
    }


def without_the_rules(state: Json) -> Json:
    """Half of a state follows from the rules, stake and seats alone. `outbox.js` puts it back."""
    kept = {key: value for key, value in state.items() if key not in ("pad", "handover")}
    return kept | {"extras": state["extras"] | {"offers": None}}


def _table(
    sheet: Sheet, seated: NextSeats, wording: Wording, money: Money, *, by_ranks: bool
) -> Json:
    game = sheet.game_to_record
    trick, seats, plays = game.trick, game.seats, game.plays
    played = Counter(card for play in plays for card in play.cards)
    decks, leader = decks_for(len(seats)), trick.leader_if_all_pass()
    usable = None if by_ranks else usable_cards(game)
    ended = sheet.table.game if sheet.over else None
    named = _named([*seats, *seated.waiting, *(ended.seats if ended else ())], wording)
    return {
        "game": sheet.number + sheet.over,
        "finished": sheet.number - (not sheet.over),
        "under_way": game.deal.opened or game.deal.swapped,
        "prompt": _prompt(game, named),
        "seats": [named[player] | _seat(game, player, usable) for player in seats],
        "waiting": [named[player] for player in seated.waiting],
        "turn": seats.index(trick.turn) if trick.turn else None,
        "leader": seats.index(leader) if leader else None,
        "top": trick.top and _top(game, leads=plays[-1].move is Move.LEAD),
        "decks": decks,
        "copies": [decks - played[card] for card in DECK],
        "ranks": _unplayed(played, decks),
        "pad": pad_rules(game.rules, len(seats)),
        "moves": moves(sheet),
        "buttons": _buttons(game),
        "ahead": _ahead(game),
        "swaps": _swaps(game, wording),
        "result": _result(game, money),
        "handover": handover(game.rules, len(seats)),
        "extras": extras(game, wording, money),
        "ended": ended
        and {"seats": [named[p] for p in ended.seats], "extras": extras(ended, wording, money)},
    }


def _top(game: Game, *, leads: bool) -> Json:
    top, rules = game.trick.top, game.rules
    assert top
    return {
        "seat": game.seats.index(top.player),
        "cards": top.combination.cards,
        "shapes": [described(shape, rules) for shape in top_shapes(game)],
        "rank": top_rank(game),
        "leads": leads,
        "closed": game.trick.lead_due,
        "bomb": top.is_bomb or top.combination.shape in rules.bomb_table.even_when_led,
    }


def _unplayed(played: Counter[Card], decks: int) -> list[int]:
    """How many of each rank nobody was seen to play."""
    left = [len(SUITS) * decks] * len(RANKS)
    for card, copies in played.items():
        if card != UNSEEN:
            left[rank_of(card)] -= copies
    return left


def _redo(tap: LastTap, *, leads: bool) -> Json | None:
    """How to tap the top play again after an undo, if that is all that an undo takes back."""
    if tap.is_mend:
        return None
    *before, (play, comment) = map(read_stored, tap.undone)
    if not isinstance(play, Play) or play.ruling or comment:
        return None
    passed = any(isinstance(line.event, Pass) for line in before)
    return {"verb": play.mark or ("leads" if leads else ""), "ahead": not passed}


def _named(players: list[Player], wording: Wording) -> dict[Player, Json]:
    names = {player: wording.name(player) for player in players}
    return dict(zip(names, _spellings(*names.values()), strict=True))


@lru_cache(maxsize=512)
def _spellings(*names: str) -> list[Json]:
    return [
        {"name": name, "written": write_name(name), "short": short}
        for name, short in zip(names, short_names(names, _LETTERS_ON_A_SEAT), strict=True)
    ]


def _seat(game: Game, player: Player, usable: dict[Player, set[Card]] | None) -> Json:
    return {
        "cards": game.hands.count(player),
        "passed": player in game.trick.passed,
        "out": player in game.trick.out,
        "usable": None if usable is None else sorted(usable.get(player, ())),
    }


def _prompt(game: Game, named: dict[Player, Json]) -> str:
    turn = game.trick.turn
    if turn is None:
        return _("Tap the opening cards, then who played them")
    words = _("%(player)s leads") if game.trick.lead_due else _("%(player)s to play")
    return words % {"player": named[turn]["short"]}


def _buttons(game: Game) -> Json:
    """Null for a button that these rules never need, else whether it applies now."""
    rules, trick, top = game.rules, game.trick, game.trick.top
    opens_by_pass = trick.turn is None and rules.opening == "lowest_or_pass"
    leader_left = top is not None and top.player in trick.out
    return {
        "pass": not trick.lead_due or opens_by_pass,
        "all_pass": not trick.lead_due,
        "stack": (top is not None and not leader_left) if rules.stacking == "yes" else None,
        # Only the player who inherits a lead has to say that a play is a bomb.
        "bomb": leader_left and trick.lead_due,
    }


def _ahead(game: Game) -> Json:
    """Who could play ahead of turn now, and with how many cards."""
    rules = game.rules
    any_size = rules.shapes if rules.out_of_turn == "tolerate" else rules.bomb_table.ahead_of_turn
    return {
        "seats": [game.seats.index(player) for player in game.trick.yet_to_answer()[1:]],
        "sizes": sorted({shape.size for shape in any_size}),
    }


def _swaps(game: Game, wording: Wording) -> list[Json]:
    return [
        {
            "prompt": wording.say(duty_to_give(swap)),
            "count": swap.cards,
            "giver": wording.name(swap.giver),
            "receiver": wording.name(swap.receiver),
        }
        for swap in game.deal.tributes.owed
    ]


def _result(game: Game, money: Money) -> Json:
    """The places that the plays have already settled, and how to ask for the rest."""
    index = game.seats.index
    return {
        "first": [index(player) for player in game.finish.went_out],
        "last": [index(player) for player in game.finish.frozen],
        "most_left": game.hands.dealt_each if game.rules.ending == "first_out" else None,
        "places": [place_name(n + 1, len(game.seats)) for n in range(len(game.seats))],
        "balanced": not game.rules.in_points,
        "stake": money(game.setup.stake) if game.setup.stake != 1 else None,
    }


def _mend_said(tap: LastTap, stored: StoredGame, wording: Wording) -> str:
    """By the first thing that it put in, or else took out. Most passes only followed from that."""
    changes = [(sign, face_down(told.line).event) for sign, told in tap.changes(stored, str)]
    changes.sort(key=lambda change: (isinstance(change[1], Pass), change[0] == "+"))
    for sign, event in changes:
        if event:
            words = _("The mend “%(what)s”.") if sign == "-" else _("The removal of “%(what)s”.")
            return words % {"what": wording.say(narrate(event)).removesuffix(".")}
    return _("The mend.")


def _said(tap: LastTap, stored: StoredGame, wording: Wording, own_extras: Extras) -> str:
    undone = map(read_stored, tap.undone)
    lines = [line if stored.over else face_down(line, own_extras) for line in undone]
    if lines and isinstance(lines[-1].event, Play):
        # Nobody tapped the passes that it implied.
        lines = [line for line in lines if not isinstance(line.event, Pass)]
    return " ".join(wording.say(narrate(line.event)) if line.event else "…" for line in lines)
