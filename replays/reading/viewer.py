"""Every position of a game, worked out here so that the viewer only has to draw them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.cards import UNSEEN, Card, Cards, without
from engine.events import Action, Event, Gives, Holds, Line, NewGame, Out, Play, Player, Trades
from engine.messages.wording import Wording
from engine.notation.writer import write_line
from engine.play.game import Game, Played
from engine.play.hand_between import hand_between
from engine.play.narration import narrate
from engine.play.secrecy import WITHHELD, face_down
from engine.play.setup import Setup
from engine.play.trick import Move
from engine.scoring.report import Json
from replays.language import gettext
from replays.reading.places import place_name
from replays.reading.short_names import short_names
from replays.reading.steps import shown, step_of
from replays.store.sheets import Sheet

_LETTERS_ON_A_SEAT = 12


class _Step(NamedTuple):
    event: Event | None
    plays: int
    """How many have been made."""
    out: frozenset[Player]
    """Who has gone out although the record gives them cards."""
    hands: dict[Player, Cards]
    """As known at the time. It is needed only until the swaps are over."""
    position: Json


def viewer_page(sheet: Sheet, wording: Wording, *, prefix: str, last: int, direction: str) -> Json:
    """What static/viewer/ draws. `prefix` is the session's address, and `last` its last game."""

    def source(number: int) -> str | None:
        return f"{prefix}games/{number}/positions/" if 1 <= number <= last else None

    address = f"{prefix}games/{sheet.number}/"
    return positions(sheet, wording) | {
        "direction": direction,
        "address": address,
        "audit": f"{address}audit/",
        "source": source(sheet.number),
        "previous": source(sheet.number - 1),
        "next": source(sheet.number + 1),
    }


def positions(sheet: Sheet, wording: Wording) -> Json:
    """It shows all that the sheet knows, so a spectator's must be made with `hide_cards`."""
    final = sheet.table.game or sheet.game_to_record
    names = list(map(wording.name, final.seats))
    plays = final.certain_plays
    steps = list(_steps(final.setup, sheet.portable_lines, sheet.first_line, plays, wording))
    notes: dict[int, list[str]] = {}
    for finding in sheet.outcome.findings if sheet.outcome else ():
        at = step_of(finding.line or sheet.first_line, sheet.lines, sheet.first_line)
        notes.setdefault(at, []).append(wording.say(finding))
    known = _with_hindsight(steps, final, plays)
    return {
        "number": sheet.number,
        "over": sheet.over,
        "seats": names,
        "short": short_names(names, _LETTERS_ON_A_SEAT),
        "steps": [
            step.position | {"hands": hands, "findings": notes.get(at, [])}
            for at, (step, hands) in enumerate(zip(steps, known, strict=True))
        ],
    }


def variation(sheet: Sheet, line: int, moves: Sequence[Line], wording: Wording) -> list[Json]:
    """The position before a line of a game whose cards are all certain, then each of `moves`."""
    final = sheet.table.game or sheet.game_to_record
    certain = iter(final.certain_plays)
    lines = [
        Line(replace(event, cards=next(certain).cards) if isinstance(event, Play) else event, said)
        for event, said in sheet.portable_lines[: line - sheet.first_line]
    ]
    lines += moves
    supposed = Game(final.setup)
    for number, (event, _said) in enumerate(lines, sheet.first_line):
        if isinstance(event, Action):
            supposed.apply(event, number)
    plays = supposed.plays
    steps = list(_steps(final.setup, lines, sheet.first_line, plays, wording))[-len(moves) - 1 :]

    def hands(step: _Step) -> list[list[Card]]:
        so_far = plays[: step.plays]
        return [without(final.hands.at_start(p), _cards_of(p, so_far)) for p in final.seats]

    return [step.position | {"hands": hands(step), "findings": []} for step in steps]


def _steps(
    setup: Setup, lines: Sequence[Line], first_line: int, plays: list[Played], wording: Wording
) -> Iterator[_Step]:
    """`plays` are those of the lines, with what became certain filled in."""
    game, made = Game(setup), 0
    yield _step(game, Line(NewGame()), first_line, [], wording)
    for number, line in enumerate(lines, first_line):
        if isinstance(line.event, Action):
            game.apply(line.event, number)
        made += isinstance(line.event, Play)
        if seen := shown(line):
            yield _step(game, seen, number, plays[:made], wording)


def _step(game: Game, line: Line, number: int, plays: list[Played], wording: Wording) -> _Step:
    event, seats, move, recorded = line.event, game.seats, None, ""
    if isinstance(event, Play):
        if plays[-1].cards != event.cards:
            recorded = gettext("Recorded as {cards}.").format(cards=wording.cards(event.cards))
        event, move = replace(event, cards=plays[-1].cards), plays[-1].move
    leads = [n for n, play in enumerate(plays) if play.move is Move.LEAD]
    pile = plays[leads[-1] :] if leads else plays
    places = game.finish.places if game.finish.by else {}
    places = places or {player: place for place, player in enumerate(game.finish.went_out, 1)}
    last = max(places.values()) if game.finish.by else None
    named = {player: place_name(place, last) for player, place in places.items()}
    position = {
        "line": number,
        # The viewer finds its step again by this, when a live game has changed.
        "key": write_line(line),
        "text": wording.say(narrate(event, bomb=move is Move.BOMB)) if event else "",
        "recorded": recorded,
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
    hands = {} if plays else {player: game.hands.held(player) for player in seats}
    return _Step(event, len(plays), frozenset(game.missing), hands, position)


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


def _with_hindsight(steps: list[_Step], final: Game, plays: list[Played]) -> list[list[Cards]]:
    """The hands at each step with all that was learnt later, as far back as the swaps were seen."""
    at_start = {player: list(final.hands.at_start(player)) for player in final.seats}
    kept = {player: final.hands.held(player) for player in final.seats}

    def hand(player: Player, step: _Step) -> Cards:
        if player in step.out:
            return ()
        later = [*_cards_of(player, plays[step.plays :]), *kept[player]]
        return hand_between(at_start[player], _cards_of(player, plays[: step.plays]), later)

    traceable, stale = True, final.seats
    known: list[list[Cards]] = []
    hands: dict[Player, Cards] = {}
    for step in reversed(steps):
        hands |= {player: hand(player, step) for player in stale} if traceable else step.hands
        known.append([hands[player] for player in final.seats])
        stale = _whose_hands_change(step.event)
        for giver, cards, receiver in _gifts(step.event):
            traceable &= UNSEEN not in cards
            at_start[receiver] = without(at_start[receiver], cards)
            at_start[giver] += cards
    return known[::-1]


def _whose_hands_change(event: Event | None) -> tuple[Player, ...]:
    if isinstance(event, Gives | Trades):
        return event.player, event.other
    return (event.player,) if isinstance(event, Play | Out) else ()


def _cards_of(player: Player, plays: Iterable[Played]) -> list[Card]:
    return [card for play in plays if play.player == player for card in play.cards]


def _gifts(event: Event | None) -> list[tuple[Player, Cards, Player]]:
    match event:
        case Gives(player, cards, other):
            return [(player, cards, other)]
        case Trades(player, cards, taken, other):
            return [(player, cards, other), (other, taken, player)]
    return []
