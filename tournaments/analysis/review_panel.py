"""What the viewer says of a game's review, and the winning lines that it steps through."""

from django.utils.translation import gettext as _

from engine.events import Pass, Play
from engine.messages.wording import Wording
from engine.scoring.report import Json
from replays.errors import Declined
from replays.models import Game
from replays.reading.viewer import variation
from replays.store.sheets import Sheet, read_stored
from tournaments.analysis.games import hindsight_of, located, review_of


def review_panel(game: Game, wording: Wording) -> Json:
    """`state` is "impossible", "possible", "working" or "done"."""
    review = review_of(game)
    if review and review.result:
        slips = [_slip(game, slip, wording) for slip in review.result["slips"]]
        return {"state": "done", "summary": _summary(game, review.result), "slips": slips}
    if review and review.under_way:
        return _without_slips("working", _("Searching the ending. You can leave this page."))
    try:
        hindsight_of(game)
    except Declined as declined:
        return _without_slips("impossible", declined.message)
    if review:
        return _without_slips("possible", _("The last search failed. It can be asked for again."))
    return _without_slips(
        "possible",
        _(
            "This game has not been reviewed. An official or the table’s recorder can ask whether"
            " anybody could have forced going out next."
        ),
    )


def _without_slips(state: str, summary: str) -> Json:
    return {"state": state, "summary": [summary], "slips": []}


def _summary(game: Game, result: Json) -> list[str]:
    if result["not_solved"] is None:
        reach = _("Every position after the opening was solved.")
    else:
        reach = _(
            "Not solved: line {line} and earlier, where the search ran out of budget. Every later"
            " position was solved."
        ).format(line=located(game, result["not_solved"]).line)
    if result["slips"]:
        return [reach]
    return [_("In the positions solved, nobody let a forced win slip."), reach]


def _slip(game: Game, slip: Json, wording: Wording) -> Json:
    line, step, played = located(game, slip["line"])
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
