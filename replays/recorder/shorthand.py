"""Plays as the pad of ranks sends them and a fast typist writes them: `99`, `345`, `x`, `to 9`.

They leave the player, the passes and at times the shape to the game. The engine then judges the
play like any other.
"""

import re
from typing import Literal

from engine.cards import (
    SUIT_SYMBOLS,
    UNSEEN,
    Cards,
    all_exact,
    card_of,
    in_order,
    rank_alone,
    rank_of,
)
from engine.combinations import IRREGULAR, Combination, Shape, classify
from engine.events import Pass, Play, Player
from engine.notation.actions import read_reason
from engine.notation.cards import read_cards
from engine.notation.text import QUOTED, QUOTES
from engine.play.game import Game
from engine.play.half_seen.judge import HalfSeenTrick
from engine.play.ranks import rank_answers
from engine.play.trick import Move
from replays.errors import Declined
from replays.language import gettext as _

_RANK = "(?:10|[2-9tjqka])"
_SUIT = f"[scdh?{SUIT_SYMBOLS}]"
_SHORTHAND = re.compile(
    rf"(?:(?P<verb>leads|answers|stacks|bombs)\s+)?(?P<to>to\s+)?"
    rf"(?P<cards>(?>(?:(?:{_RANK}(?>{_SUIT}?)|x|\?\?)[\s,-]*+)+))"
    rf"(?:stands\s*(?P<ruling>{QUOTED}))?",
    re.IGNORECASE,
)
_BARE = re.compile(rf"{_RANK}(?!{_SUIT})|x", re.IGNORECASE)
_NAMED = re.compile(rf"({QUOTED}\s*|[^:{QUOTES}]+):\s*(.*)")
_MARKS: dict[str, Literal["stacks", "bombs"]] = {"stacks": "stacks", "bombs": "bombs"}


def split_name(text: str) -> tuple[str | None, str]:
    """The name as written before a colon, if there is one, and the rest."""
    named = _NAMED.fullmatch(text)
    return (named[1].strip(), named[2]) if named else (None, text)


def is_shorthand(text: str) -> bool:
    return _match(text) is not None


def read_ranks(text: str) -> Cards | None:
    """Cards alone, of which any may lack its suit or be an `x`."""
    found = _SHORTHAND.fullmatch(text.strip())
    return _cards(found[0]) if found and found[0] == found["cards"] else None


def expand(text: str, game: Game, player: Player | None = None) -> list[Play | Pass] | None:
    """The passes that it implies, and then the play. None if the text is not shorthand."""
    if (found := _match(text)) is None:
        return None
    verb, given = (found["verb"] or "").lower(), _cards(found["cards"])
    ruling = found["ruling"] and read_reason(found["ruling"])
    trick, mark = game.trick, _MARKS.get(verb)
    if verb == "leads" and player and _is_a_bomb(given, game, player):
        verb, mark = "bombs", "bombs"
    answers = verb != "leads" and trick.top is not None and (bool(mark) or not trick.lead_due)
    leaves_shape = bool(found["to"]) or found["cards"].strip().lower() == "x"
    cards = _in_shape_of_top(given, game) if answers and leaves_shape else given

    if answers and trick.top:
        answerer = trick.top.player if mark == "stacks" else _answerer(cards, game)
        leads = player == trick.top.player or (
            verb != "answers" and answerer is None and player in (None, trick.leader_if_all_pass())
        )
        if mark or not leads:
            play = Play(
                named_player(player or answerer or trick.turn), cards or given, mark, ruling
            )
            return [*game.passes_before(play), play]
    lead = Play(named_player(player or trick.leader_if_all_pass()), given, mark, ruling)
    return [*(map(Pass, trick.yet_to_answer()) if trick.top else game.passes_before(lead)), lead]


def top_shapes(game: Game) -> list[Shape]:
    """One, unless the trick has only unseen plays, or one that a ruling let stand."""
    assert game.trick.top
    top = game.trick.top.combination
    if top.shape != IRREGULAR:
        return [top.shape]
    return sorted(shape for shape in game.rules.shapes if shape.size == len(top.cards))


def top_rank(game: Game) -> int | None:
    """The last rank that was seen in the run of like plays on top."""
    assert game.trick.top
    if (high := game.trick.top.combination.cards[-1]) != UNSEEN:
        return rank_of(high)
    for play in reversed(game.plays):
        if play.cards[-1] != UNSEEN:
            return rank_of(play.cards[-1])
        if play.move in (Move.LEAD, Move.BOMB):
            break
    return None


def _match(text: str) -> re.Match[str] | None:
    """What the notation can read by itself is left to it."""
    found = _SHORTHAND.fullmatch(text.strip())
    if found and (found["to"] or _BARE.search(found["cards"])):
        return found
    return found if found and (found["verb"] or "").lower() in ("leads", "answers") else None


def _cards(text: str) -> Cards:
    spelt = _BARE.sub(lambda bare: "??" if bare[0] in "xX" else f"{bare[0]}?", text)
    return read_cards(spelt, half_seen=True)


def named_player(player: Player | None) -> Player:
    if player is None:
        message = _("Say who opens, as in “An: 345”: the lowest card decides.")
        raise Declined("unknown_player", message)
    return player


def _is_a_bomb(cards: Cards, game: Game, player: Player) -> bool:
    """Whether what was tapped as a lead cannot be this player's lead, and may bomb the top."""
    if player == game.trick.leader_if_all_pass():
        return False
    return HalfSeenTrick.of(game.trick).is_bomb(Combination(IRREGULAR, cards))


def _in_shape_of_top(highest: Cards, game: Game) -> Cards:
    """The play that ends in these cards. Empty if no such play has the top's shape."""
    assert game.trick.top
    if highest[-1] == UNSEEN:
        return highest + (UNSEEN,) * (len(game.trick.top.combination.cards) - len(highest))
    shapes, rank = top_shapes(game), rank_of(highest[-1])
    if len(shapes) > 1:
        raise Declined("shape_unseen", _("Nobody saw this trick’s shape. Give every rank."))
    if not shapes or shapes[0].length > rank + 1:
        return ()
    [(width, length)] = shapes
    lower = [rank - length + 1 + n // width for n in range(width * length - len(highest))]
    cards = in_order([*map(rank_alone, lower), *highest])
    barred = classify(_as_spades(cards)).ends_in_two and not game.rules.may_end_in_two(shapes[0])
    return () if barred else cards


def _answerer(cards: Cards, game: Game) -> Player | None:
    """The first in turn who has enough cards, if they may beat the top.

    Recorded hands are not asked who holds them, since the table would learn it.
    """
    able = [p for p in game.trick.yet_to_answer() if game.hands.count(p) >= len(cards)]
    return able[0] if cards and able and _may_beat(cards, game, able) else None


def _may_beat(cards: Cards, game: Game, players: list[Player]) -> bool:
    assert game.trick.top
    top = game.trick.top.combination
    answers = (answer for player in players for answer in rank_answers(game, player))
    if UNSEEN in cards:
        return len(cards) == len(top.cards) and any(a.shape.size == len(cards) for a in answers)
    shape, rank, last = classify(_as_spades(cards)).shape, rank_of(cards[-1]), top_rank(game)
    # A higher rank is meant as an answer even if it is all played: that slip must be refused.
    if shape in top_shapes(game) and last is not None and rank > last:
        return True
    if all_exact(cards + top.cards):
        return game.trick.is_beaten_by(classify(cards))
    return any((answer.shape, answer.rank) == (shape, rank) for answer in answers)


def _as_spades(cards: Cards) -> Cards:
    return tuple(card_of(rank_of(card), 0) for card in cards)
