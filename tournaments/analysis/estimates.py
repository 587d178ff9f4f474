"""The model's part of a stored review, in words and by the viewer's steps."""

from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from engine.cards import without
from engine.events import Pass, Play, Players
from engine.messages.remarks import remark
from engine.messages.wording import Wording
from engine.play.narration import narrate
from engine.review.choices import cards_of
from engine.review.reasons import Why
from engine.scoring.report import Json
from replays.store.sheets import read_stored
from tournaments.analysis.games import Place


def player_shown(stored: Json, seats: Players, places: Sequence[Place], wording: Wording) -> Json:
    by_step = {places[line].step: points for line, points in stored["expected"]}
    expected, latest = [], None
    for step in range(places[-1].step + 1):
        latest = by_step.get(step, latest)
        expected.append(None if latest is None else round(len(seats) - latest, 2))
    # Rounded so that the two parts still add up.
    deal, result = round(stored["deal"], 2), round(stored["deal"] + stored["play"], 2)
    return {
        "name": wording.name(stored["player"]),
        "seat": seats.index(stored["player"]),
        "places": expected,
        "deal": deal,
        "play": round(result - deal, 2),
        "result": result,
    }


def mark_shown(stored: Json, seats: Players, places: Sequence[Place], wording: Wording) -> Json:
    line, step, _event = places[stored["line"]]
    played, better = move_in(stored["played"]), move_in(stored["choices"][0][0])
    name, (why, facts) = wording.name(played.player), stored["reason"]
    loss = floatformat(round(stored["loss"], 2), 1)
    return {
        "line": line,
        "step": step,
        "seat": seats.index(played.player),
        "player": name,
        # It stands beside “Try it yourself”, so it does not say what the choice was.
        "mark": _("This choice cost {player} about {loss} places.").format(player=name, loss=loss),
        "loss": round(stored["loss"], 2),
        "error": round(stored["error"], 2),
        "hand": stored["hand"],
        "played": _described(played, wording),
        "better": _described(better, wording)
        | {
            "kept": without(stored["hand"], cards_of(better)),
            "lead": stored["leading"] and isinstance(better, Play) and not better.mark,
        },
        "reason": wording.say(remark(Why[why], **facts)),
        "choices": [
            {"cards": cards_of(move_in(move)), "loss": loss, "verdict": verdict}
            for move, loss, verdict in stored["choices"]
        ],
    }


def move_in(written: str) -> Play | Pass:
    move = read_stored(written).event
    assert isinstance(move, Play | Pass)
    return move


def _described(move: Play | Pass, wording: Wording) -> Json:
    return {"cards": cards_of(move), "text": wording.say(narrate(move))}
