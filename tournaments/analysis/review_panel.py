"""What the viewer says of a game's review, and the winning lines that it steps through."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.events import Pass, Play
from engine.messages.wording import Wording
from engine.scoring.report import Json
from replays.errors import Declined
from replays.models import Game, Log
from replays.reading.places import place_name
from replays.reading.viewer import variation
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, read_stored
from tournaments.analysis.estimates import mark_shown, move_in, player_shown
from tournaments.analysis.games import (
    Place,
    as_it_stands,
    check_reviewable,
    is_whole,
    places_of,
    review_of,
)
from tournaments.models import Review

_NOTHING: Json = {
    "percent": 0,
    "can_ask": False,
    "players": [],
    "marks": [],
    "slips": [],
    "ending": [],
}


class Listed(NamedTuple):
    number: int
    words: str


def review_panel(game: Game, wording: Wording) -> Json:
    """`state` is "impossible", "possible", "working" or "done". `summary` includes `ending`."""
    try:
        check_reviewable(game)
    except Declined as declined:
        return _NOTHING | {"state": "impossible", "summary": [declined.message]}
    review = review_of(game)
    if review.percent or review.wanted == Review.Wanted.BY_ITSELF:
        words = _("Reviewing the game. You can leave this page.") if review.percent else _waits()
        return _NOTHING | {"state": "working", "percent": review.percent, "summary": [words]}
    if not review.result:
        return _NOTHING | {"state": "possible", "can_ask": True, "summary": [_not_yet(review)]}
    result, places, seats = review.result, places_of(game), tuple(game.seats.split())
    ending = _ending(result, places) if result.get("searched", True) else []
    return {
        "state": "done",
        "percent": 100,
        "can_ask": not is_whole(review),
        "summary": [*_summary(review, len(seats)), *ending],
        "players": [player_shown(p, seats, places, wording) for p in result.get("players", ())],
        "place_names": [place_name(n + 1, len(seats)) for n in range(len(seats))],
        "marks": [mark_shown(mark, seats, places, wording) for mark in result.get("marks", ())],
        "slips": [_slip(game, slip, places[slip["line"]], wording) for slip in result["slips"]],
        "ending": ending,
    }


def listed(log: Log, games: Iterable[Game]) -> list[Listed]:
    """For a page of a session's finished games."""
    by_number, roster = {game.number: game for game in games}, LogRoster(log)
    stored = {each.number: each for each in Review.objects.filter(log=log, number__in=by_number)}
    return [
        Listed(number, _in_brief(as_it_stands(stored.get(number), game), roster))
        for number, game in by_number.items()
    ]


def _in_brief(review: Review, roster: LogRoster) -> str:
    if review.wanted:
        return _("Waiting")
    if not review.result or not is_whole(review):
        return _("Not reviewed")
    if not review.result["players"]:
        return _("No player’s hand is known")
    marked = Counter(move_in(mark["played"]).player for mark in review.result["marks"])
    counts = ", ".join(f"{roster.name(player)} ({n})" for player, n in marked.most_common())
    return _("Costly plays: {counts}").format(counts=counts) if marked else _unmarked(review.result)


def _unmarked(result: Json) -> str:
    if result.get("plays_missing"):
        return _("Plays are missing from the record, so none is judged.")
    return _("No play is marked.")


def _waits() -> str:
    return _(
        "Waiting for the worker, which sees to tables and draws first. You can leave this page."
    )


def _not_yet(review: Review) -> str:
    if review.wanted:
        return _("This game will be reviewed when no table is being recorded.")
    if review.digest:
        return _("The last review failed. It can be asked for again.")
    return _("This game has not been reviewed. An official or the table’s recorder can ask for it.")


def _summary(review: Review, seats: int) -> list[str]:
    if not review.result or not is_whole(review):
        return [_("Only the ending of this game has been reviewed.")]
    lines = [
        _(
            "These are a model’s estimates, made from what each player could see. A play is marked"
            " only if it cost clearly more than their error."
        )
    ]
    if len(review.result["players"]) < seats:
        lines.append(_("Players whose hand is not known are left out."))
    if review.result["guessed"]:
        lines.append(_("Some suits were not noted. Nothing that depends on them is marked."))
    if not review.result["marks"]:
        lines.append(_unmarked(review.result))
    return lines


def _ending(result: Json, places: Sequence[Place]) -> list[str]:
    if result["not_solved"] is None:
        reach = _("Every position after the opening was solved.")
    else:
        reach = _(
            "Not solved: step {step} and earlier, where the search ran out of budget. Every later"
            " position was solved."
        ).format(step=places[result["not_solved"]].step)
    if result["slips"]:
        return [reach]
    return [_("In the positions solved, nobody let a forced win slip."), reach]


def _slip(game: Game, slip: Json, place: Place, wording: Wording) -> Json:
    line, step, played = place
    assert isinstance(played, Play | Pass)
    if played.player == slip["player"]:
        mark = _("{player} could have forced going out next, and let it slip.")
    else:
        mark = _("{player} could have forced going out next by bombing before this.")
    if slip["costly"]:
        cost = _("Somebody else went out next.")
    else:
        cost = _("{player} went out next all the same.")
    name, winning_line = wording.name(slip["player"]), list(map(read_stored, slip["winning_line"]))
    return {
        "line": line,
        "step": step,
        "mark": mark.format(player=name),
        "cost": cost.format(player=name),
        "title": _("How {player} could have gone out next").format(player=name),
        "steps": variation(Sheet.of(game), line, winning_line, wording),
    }
