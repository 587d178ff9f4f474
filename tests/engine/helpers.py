"""Games written as lines. The first line given to `played` is line 1."""

from copy import deepcopy

import pytest

from engine import Refusal
from engine.cards import RANKS
from engine.messages.wording import Wording, plain
from engine.notation.cards import read_cards
from engine.notation.reader import Reader
from engine.play.half_seen.hands import HalfSeenHands
from engine.play.half_seen.record import Record

FOUR = "A, B, C, D"
FIVE = "A, B, C, D, E"

say = Wording(cite_lines=True).say


def played(*lines, seats="A, B, C", rules="classic", stake="1", after=None, implied=False):
    """A table after these lines. `after` is the result of a game played before them."""
    game = Reader()
    tags = [f'[Rules "{rules}"]', f'[Stake "{stake}"]', *['[Passes "implied"]'] * implied]
    for line in [*tags, f"Seats {seats}", *([f"Result {after}"] if after else []), "Game"]:
        game.accept(line, 0)
    return then(game, *lines)


def then(game, *lines):
    for line in lines:
        game.accept(line, game.line + 1)
    return game


def refusal(game, line):
    """Why the line is refused. Every use also proves that a refusal changes nothing."""
    before = state(game)
    with pytest.raises(Refusal) as refused:
        game.accept(line, game.line + 1)
    assert state(game) == before
    assert "{" not in str(refused.value).replace(line, "")
    assert "None" not in str(refused.value)
    assert refused.value.line == game.line + 1
    return refused.value


def allows(game, line):
    try:
        then(deepcopy(game), line)
    except Refusal:
        return False
    return True


def state(thing):
    """All that an object holds, as plain values. A cache is not state."""
    if isinstance(thing, Reader):
        return state([thing.table, thing.roster, thing.line, thing.warnings])
    if isinstance(thing, Record):
        return thing.entries
    if isinstance(thing, HalfSeenHands):
        return state(vars(thing) | {"_certain": None})
    if isinstance(thing, dict):
        return {key: state(value) for key, value in thing.items()}
    if isinstance(thing, list):
        return [state(value) for value in thing]
    if isinstance(thing, set):
        return set(thing)
    if type(thing).__hash__ in (object.__hash__, None) and thing is not None:
        names = getattr(thing, "__slots__", None) or vars(thing)
        return {name: state(getattr(thing, name)) for name in names}
    return thing


def outcome(game):
    return game.table.games[-1]


def turn(game):
    return game.table.game.trick.turn


def places(game):
    return outcome(game).places


def payouts(game):
    return outcome(game).payouts


def transfers(game):
    paid = outcome(game).transfers
    assert not any("None" in say(transfer.reason) for transfer in paid)
    return [(t.payer, t.payee, plain(t.amount), t.reason.code, t.reason.line) for t in paid]


def findings(game):
    assert not any("None" in sentence for sentence in evidence(game))
    return [(found.code, found.facts["player"], found.line) for found in outcome(game).findings]


def evidence(game):
    return [say(found) for found in outcome(game).findings]


def cards(text):
    return read_cards(text, half_seen=True)


def spread(low, high, suits):
    """Every rank from `low` to `high` in each suit: `spread("4", "6", "SC")` is 3 pairs."""
    ranks = RANKS[RANKS.index(low) : RANKS.index(high) + 1]
    return " ".join(rank + suit for rank in ranks for suit in suits)


def suit(letter):
    """A whole hand, which classic rules let go in one run."""
    return spread("3", "2", letter)


def dragon(letter):
    """Twelve cards in one run."""
    return spread("3", "A", letter)


def passes(players):
    return [f"{player}: pass" for player in players]


def read(source):
    reader = Reader()
    return reader, list(reader.read(source))


def refused_file(source):
    with pytest.raises(Refusal) as refused:
        read(source)
    return refused.value
