"""The rarer things to record. Each is a line with gaps, and a question that fills each gap.

They depend on the rules alone, so a phone with no network can offer them for any game.
"""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Literal, TypeAlias

from engine.notation.text import quote
from engine.rules.extras import FROM_EACH, TO_EACH, TO_WINNER
from engine.rules.rule_set import Rules
from engine.rules.valuables import Valuables, price
from engine.scoring.extras import possible_chops
from engine.scoring.report import Json
from replays.language import get_language
from replays.language import gettext as _
from replays.reading.reasons import FOR_A_PENALTY, FOR_A_VOID_GAME
from replays.reading.sentences import extra_with_gaps

Money: TypeAlias = Callable[[Decimal], str]
"""Writes an amount for the reader."""

_MOST_STAKES = 6


def offers(rules: Rules, stake: Decimal, players: int, money: Money) -> list[Json]:
    return _offers(rules, stake, players, money, get_language())


@lru_cache(maxsize=256)
def _offers(rules: Rules, stake: Decimal, players: int, money: Money, _language: str) -> list[Json]:
    def worth(stakes: int) -> str:
        return money(stakes * stake)

    charges = _charges(rules, players, worth)
    return [*charges, *_before_play(rules), *_own_extras(rules, worth), *_rulings(worth)]


def _offer(
    name: str,
    label: str,
    line: str,
    said: str,
    *steps: Json,
    when: Literal["during", "after", "either"],
    quick: bool = False,
    ends: bool = False,
    noted: bool = False,
) -> Json:
    """`said` is the line as a sentence. `when` is whether its game is in hand, or over.

    One that is `noted` stays on the screen until its game reaches the sheet.
    """
    facts = {"name": name, "label": label, "line": line, "said": said, "steps": steps}
    return facts | {"when": when, "quick": quick, "ends": ends, "noted": noted}


def _player(prompt: str) -> Json:
    return {"kind": "player", "prompt": prompt}


def _pair(prompt: str, row: str) -> Json:
    """Two players in one tap. It fills two gaps."""
    return {"kind": "pair", "prompt": prompt, "row": row}


def _cards(prompt: str, *, may_be_unseen: bool = False) -> Json:
    return {"kind": "cards", "prompt": prompt, "unseen": may_be_unseen}


def _reason(offered: Iterable[str]) -> Json:
    choices = [{"said": reason, "written": quote(reason)} for reason in map(_, offered)]
    return {"kind": "reason", "prompt": _("Why?"), "choices": choices, "hint": _("Another reason")}


def _priced(lots: Iterable[Valuables], rules: Rules, worth: Callable[[int], str]) -> list[Json]:
    return [
        {
            "said": " + ".join(map(_, lot)),
            "written": ", ".join(lot),
            "price": worth(price(lot, rules.prices)),
        }
        for lot in lots
    ]


def _charges(rules: Rules, players: int, worth: Callable[[int], str]) -> Iterator[Json]:
    each = _priced(((valuable,) for valuable in rules.prices), rules, worth)
    if rules.pays_chops:
        single = _priced((chop.valuables for chop in possible_chops(rules)), rules, worth)
        prompt = _("Tap everything that was bombed in that trick. Only its last chop is noted.")
        several = {"kind": "several", "prompt": prompt, "choices": each}
        yield _offer(
            "chop",
            _("Chop"),
            "{0}: chops {1} for {2}",
            _("{0} chopped {1}: {2}."),
            _pair(_("Who chopped whom?"), _("{0} chopped")),
            {
                "kind": "choice",
                "prompt": _("What was chopped?"),
                "choices": single,
                "otherwise": several | {"label": _("Several, one on another")},
            },
            when="either",
            quick=True,
            noted=True,
        )
    if rules.pays_leftovers:
        prompt = _("Tap each 2 and bomb left in the hand")
        yield _offer(
            "leftovers",
            _("Leftovers"),
            "{0}: stuck with {1}",
            _("{0} was left with {1}."),
            _player(_("Who was left with them?")),
            {"kind": "several", "prompt": prompt, "choices": each},
            when="after",
            quick=True,
        )
    # Where a result counts the cards left, a full hand already says who was frozen.
    counted = rules.ending == "first_out" and not rules.opener_takes_last_card(players)
    if rules.freezes and not counted:
        who = {"kind": "players", "prompt": _("Who played no card?")}
        said = _("Frozen: {0}.")
        yield _offer("frozen", _("Frozen"), "Frozen {0}", said, who, when="after", quick=True)


def _before_play(rules: Rules) -> Iterator[Json]:
    if rules.has_instant_wins:
        who = _player(_("Who won at once?"))
        yield _offer(
            "instant",
            _("Instant win"),
            "{0}: wins instantly",
            _("{0} wins at once."),
            who,
            when="during",
            quick=True,
            ends=True,
        )
        yield _offer(
            "claim",
            _("Instant win, with its cards"),
            "{0}: claims {1}",
            _("{0} wins at once with {1}."),
            who,
            _cards(_("Tap the cards shown")),
            when="during",
            ends=True,
        )
    if rules.swap == "tribute":
        yield _offer(
            "gift",
            _("Tribute or return"),
            "{0}: gives {2} to {1}",
            _("{0} gives {2} to {1}."),
            _player(_("Who gives?")),
            _player(_("To whom?")),
            _cards(_("Tap the cards given"), may_be_unseen=True),
            when="during",
        )
    if rules.swap == "trade":
        yield _offer(
            "trade",
            _("Trade"),
            "{0}: trades {2} for {3} with {1}",
            _("{0} trades {2} for {3} with {1}."),
            _player(_("Who trades?")),
            _player(_("With whom?")),
            _cards(_("Tap the cards that the first player gives"), may_be_unseen=True),
            _cards(_("Tap the cards given in return"), may_be_unseen=True),
            when="during",
        )
    who = _player(_("Who dealt?"))
    yield _offer("dealer", _("Dealer"), "{0}: deals", _("{0} deals."), who, when="during")
    yield _offer(
        "hand",
        _("A hand as dealt"),
        "{0}: holds {1}",
        _("{0} is dealt {1}."),
        _player(_("Whose hand?")),
        _cards(_("Tap the whole hand")),
        when="during",
    )


def _own_extras(rules: Rules, worth: Callable[[int], str]) -> Iterator[Json]:
    """A club's name for one may hold braces, so it fills a gap of its own."""
    prompts = {
        FROM_EACH: _("Who gets {amount} from each?"),
        TO_EACH: _("Who pays {amount} to each?"),
        TO_WINNER: _("Who pays the winner {amount}?"),
    }
    for name, stakes, way in rules.extras:
        words = prompts[way], extra_with_gaps(way)
        prompt, said = (each.replace("{amount}", worth(stakes)) for each in words)
        offer = _offer(
            f"extra {name}",
            name,
            "Extra {extra} {0}",
            said,
            _player(prompt),
            when="after" if way == TO_WINNER else "either",
            quick=True,
            noted=True,
        )
        yield offer | {"extra": {"said": name, "written": quote(name)}}


def _rulings(worth: Callable[[int], str]) -> Iterator[Json]:
    yield _offer(
        "left",
        _("Cards left"),
        "{0}: left {1}",
        _("{0} was left with {1}."),
        _player(_("Who shows their cards?")),
        _cards(_("Tap the cards left in the hand")),
        when="after",
    )
    amounts = [{"said": worth(n), "written": str(n)} for n in range(1, _MOST_STAKES + 1)]
    yield _offer(
        "penalty",
        _("Penalty"),
        "{0}: penalty {1} {2}",
        _("{0} pays each player a penalty of {1}: “{2}”."),
        _player(_("Who is penalised?")),
        {"kind": "choice", "prompt": _("How much to each other player?"), "choices": amounts},
        _reason(FOR_A_PENALTY),
        when="either",
        noted=True,
    )
    said = _("The game is void: “{0}”.")
    yield _offer(
        "void",
        _("Void or misdeal"),
        "Void {0}",
        said,
        _reason(FOR_A_VOID_GAME),
        when="either",
        ends=True,
    )
