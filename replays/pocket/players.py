"""The phone has no list of players. A player is a name on the cards of its evenings."""

from collections.abc import Iterable

from engine.notation.names import tidy_name
from engine.scoring.report import Json
from engine.spelling import folded, tone_folded
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.near_names import are_near
from replays.pocket.evening import Evening
from replays.pocket.messages import Answer, Request, as_json, last_values


def match_names(request: Request) -> Answer:
    """Each `typed` name as it is already written, or else those that it may mean."""
    known = _known(request.sent["cards"])
    typed = {name: _written(name, known) for name in request.posted.get("typed", [])}
    others = [name for name in known if name not in typed.values()]
    return as_json(
        [
            {
                "typed": name,
                "name": written or name,
                "near": [] if written else [other for other in others if are_near(name, other)],
            }
            for name, written in typed.items()
        ]
    )


def plan_renaming(request: Request) -> Answer:
    """The evenings in which `old` is to become `new`, and whether that joins two players."""
    old, new = _old_and_new(request)
    own = [card for card in request.sent["cards"] if _written(old, _names_on(card))]
    others = [name for name in _known(request.sent["cards"]) if not _is_same(name, old)]
    for card in own:
        _check_apart(old, new, _names_on(card), card["title"], card["date"])
    joined = _written(new, others)
    evenings = [card["id"] for card in own]
    return as_json({"new": joined or new, "joins": bool(joined), "evenings": evenings})


def rename(request: Request, evening: Evening) -> Answer:
    """Sent again, it finds nobody of the old name and does nothing."""
    old, new = _old_and_new(request)
    if written := _written(old, evening.names):
        _check_apart(written, new, evening.names, evening.title, evening.date.isoformat())

        def renamed(name: str) -> str:
            return new if name == written else name

        evening.names = list(map(renamed, evening.names))
        evening.marks = [
            m._replace(payer=renamed(m.payer), payee=renamed(m.payee)) for m in evening.marks
        ]
    return Answer(204)


def _old_and_new(request: Request) -> tuple[str, str]:
    posted = last_values(request.posted)
    with in_words():
        return tidy_name(posted.get("old", "")), tidy_name(posted.get("new", ""))


def _check_apart(old: str, new: str, names: list[str], title: str, day: str) -> None:
    player = _written(old, names)
    if other := _written(new, [name for name in names if name != player]):
        message = _("%(old)s and %(new)s are two players in “%(title)s”, on %(day)s.")
        facts = {"old": old, "new": other, "title": title, "day": day}
        raise Declined("two_players", message % facts)


def _names_on(card: Json) -> list[str]:
    return list(dict.fromkeys([*card["players"], *card.get("figures", ())]))


def _known(cards: Iterable[Json]) -> list[str]:
    """Each as it was first spelt. The app has its cards with the latest first."""
    names: dict[str, str] = {}
    for card in reversed(list(cards)):
        for name in _names_on(card):
            names.setdefault(folded(name), name)
    return list(names.values())


def _written(name: str, known: Iterable[str]) -> str | None:
    """Where there are both Hòa and Hoà, each has their own spelling."""
    same = (other for other in known if _is_same(name, other))
    return min(same, key=lambda other: folded(other) != folded(name), default=None)


def _is_same(name: str, other: str) -> bool:
    return tone_folded(name) == tone_folded(other)
