"""A finished game's result as HTML, which is shown again and again while later games are played."""

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.translation import get_language

from replays.models import Game
from replays.reading.summaries import summarise
from replays.store.roster import LogRoster


def result_panel(template: str, game: Game, roster: LogRoster, **context: int) -> str | None:
    """It is kept under all that it rests on, so it cannot be stale."""

    def render() -> str:
        [summary] = summarise([game], roster.wording, hide_cards=True)
        return render_to_string(template, {"game": summary, **context})

    rests_on = [game.number, game.outcome, game.end, roster.names, context, get_language()]
    return caches["results"].get_or_set(make_template_fragment_key(template, rests_on), render)
