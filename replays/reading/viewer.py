"""Every position of a game, worked out here so that the viewer only has to draw them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.cards import UNSEEN, Cards, without
from engine.events import Action, Event, Gives, Holds, Line, NewGame, Play, Player, Trades
from engine.messages.wording import Wording
from engine.play.game import Game
from engine.play.narration import narrate
from engine.play.secrecy import WITHHELD, face_down
from engine.play.setup import Setup
from engine.play.trick import Move
from engine.scoring.report import Json
from replays.language import gettext
from replays.reading.places import place_name
from replays.reading.short_names import short_names
from replays.reading.steps import shown, step_of
from replays.records import StoredGame
from replays.store.sheets import Sheet

_LETTERS_ON_A_SEAT = 12


class _Step(NamedTuple):
    event: Event | None
    hands: dict[Player, Cards]
    """As known at the time."""
    played: dict[Player, Cards]
    position: Json


def positions(game: StoredGame, wording: Wording, *, hide_cards: bool) -> Json:
    whole = Sheet.of(game, hide_cards=hide_cards)
    final = whole.table.game or whole.game_to_record
    seats = final.seats
    names = list(map(wording.name, seats))
    steps = list(_steps(final.setup, whole.portable_lines, whole.first_line, wording))
    known = _with_hindsight(steps, final)
    notes: dict[int, list[str]] = {}
    for finding in whole.outcome.findings if whole.outcome else ():
        at = step_of(finding.line or whole.first_line, whole.lines, whole.first_line)
        notes.setdefault(at, []).append(wording.say(finding))
    return {
        "number": game.number,
        "seats": names,
        "short": short_names(names, _LETTERS_ON_A_SEAT),
        "steps": [
            step.position | {"hands": [hands[p] for p in seats], "findings": notes.get(at, [])}
            for at, (step, hands) in enumerate(zip(steps, known, strict=True))
        ],
    }


def variation(game: StoredGame, line: int, moves: Sequence[Line], wording: Wording) -> list[Json]:
    """The position before a line of a finished game, then each of `moves` played in its place."""
    whole = Sheet.of(game)
    final = whole.table.game or whole.game_to_record
    lines = [*whole.portable_lines[: line - whole.first_line], *moves]
    steps = list(_steps(final.setup, lines, whole.first_line, wording))[-len(moves) - 1 :]
    dealt = {player: final.hands.at_start(player) for player in final.seats}
    return [
        step.position
        | {"hands": [without(dealt[p], step.played[p]) for p in final.seats], "findings": []}
        for step in steps
    ]


def _steps(
    setup: Setup, lines: Sequence[Line], first_line: int, wording: Wording
) -> Iterator[_Step]:
    game = Game(setup)
    yield _step(game, Line(NewGame()), first_line, wording)
    for number, line in enumerate(lines, first_line):
        if isinstance(line.event, Action):
            game.apply(line.event, number)
        if seen := shown(line):
            yield _step(game, seen, number, wording)


def _step(game: Game, line: Line, number: int, wording: Wording) -> _Step:
    event, seats = line.event, game.seats
    move = game.plays[-1].move if isinstance(event, Play) else None
    leads = [n for n, play in enumerate(game.plays) if play.move is Move.LEAD]
    pile = game.plays[leads[-1] :] if leads else game.plays
    places = game.finish.places if game.finish.by else {}
    places = places or {player: place for place, player in enumerate(game.finish.went_out, 1)}
    last = max(places.values()) if game.finish.by else None
    named = {player: place_name(place, last) for player, place in places.items()}
    position = {
        "line": number,
        "text": wording.say(narrate(event, bomb=move is Move.BOMB)) if event else "",
        "comment": gettext(WITHHELD) if line.comment == WITHHELD else line.comment or "",
        "lead": move is Move.LEAD,
        "bomb": bool(pile) and pile[-1].move is Move.BOMB,
        "pile": [play.cards for play in pile[-2:]],
        "turn": seats.index(game.trick.turn) if game.trick.turn and not game.over else None,
        "passed": [player in game.trick.passed and not game.over for player in seats],
        "places": [named.get(player, "") for player in seats],
        "shown": [game.shown.get(player, _claimed(game, player)) for player in seats],
    }
    if isinstance(event, Holds | Gives | Trades):
        position["secret"] = _secret(event, seats, wording)
    hands = {player: game.hands.held(player) for player in seats}
    return _Step(event, hands, {p: tuple(game.hands.played[p]) for p in seats}, position)


def _claimed(game: Game, player: Player) -> Cards:
    claim = game.deal.claim
    return claim.cards if claim and claim.player == player else ()


def _secret(event: Holds | Gives | Trades, seats: Sequence[Player], wording: Wording) -> Json:
    """Which seats saw the faces, and what the rest of the table saw."""
    if isinstance(event, Holds):
        saw, public = [event.player], Holds(event.player, (UNSEEN,) * len(event.cards))
        return {"seats": list(map(seats.index, saw)), "text": wording.say(narrate(public))}
    text = wording.say(narrate(face_down(Line(event)).event or event))
    return {"seats": [seats.index(event.player), seats.index(event.other)], "text": text}


def _with_hindsight(steps: list[_Step], final: Game) -> list[dict[Player, Cards]]:
    """The hands at each step with all that was learnt later, as far back as the swaps were seen."""
    at_start = {player: list(final.hands.at_start(player)) for player in final.seats}
    traceable = True
    known = []
    for step in reversed(steps):
        learnt = {p: tuple(sorted(without(at_start[p], step.played[p]))) for p in final.seats}
        known.append(learnt if traceable else step.hands)
        for giver, cards, receiver in _gifts(step.event):
            traceable &= UNSEEN not in cards
            at_start[receiver] = without(at_start[receiver], cards)
            at_start[giver] += cards
    return known[::-1]


def _gifts(event: Event | None) -> list[tuple[Player, Cards, Player]]:
    match event:
        case Gives(player, cards, other):
            return [(player, cards, other)]
        case Trades(player, cards, taken, other):
            return [(player, cards, other), (other, taken, player)]
    return []
