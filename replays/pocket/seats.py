"""The seats and the rules, on the phone."""

import json
from collections.abc import Mapping
from contextlib import suppress

from engine.notation.stakes import write_stake
from replays.amounts import stake_in_notation
from replays.errors import Declined, in_words
from replays.pocket.evening import Evening
from replays.pocket.home import home_of, house_rules
from replays.pocket.messages import Answer, Request, as_html, last_values, redirect
from replays.pocket.starting import read_rotation
from replays.reading.rule_names import by_changes, name_in_tag
from replays.recording.seats import move_player
from replays.recording.table import change_table
from replays.rotation.moving import Place
from replays.rotation.next_game import STYLE_NAMES, next_table
from replays.rotation.styles import Style
from replays.screens import rules_fields, seats
from replays.screens.forms import Filled, Problem, changed_meanwhile, overtaken


def move(request: Request, evening: Evening) -> Answer:
    posted, problems, recorder = last_values(request.posted), [], _recorder(request, evening)
    home = home_of(request, evening)
    if request.method == "POST":
        try:
            _move(evening, posted, request.posted.get("seen", []))
            return redirect(home.seats() + "?back=recorder" * bool(recorder))
        except Declined as declined:
            problems = [Problem(declined.message)]
    now, form = next_table(evening), Filled(posted, problems)
    return as_html(
        seats.seats_html(evening, now, form, home, known=evening.names, recorder=recorder)
    )


def table(request: Request, evening: Evening) -> Answer:
    now, recorder = next_table(evening), _recorder(request, evening)
    values = seats.table_values(now.players, now.rotation)
    values |= {"preset": str(now.rules), "stake": write_stake(now.stake)}
    form = Filled(values | {"shown": json.dumps(values)})
    if request.method == "POST":
        typed = last_values(request.posted)
        form = _if_stale(typed, values) or Filled(typed, _change(evening, typed))
        if not form.problems:
            return redirect(recorder or evening.address)
    offered = rules_fields.rules_to_offer(
        house_rules(request), by_changes, now.rules, form.value("preset")
    )
    html = seats.change_table_html(
        now,
        form,
        home_of(request, evening),
        known=evening.names,
        rules_fields=rules_fields.rules_fields_html(form, offered),
        recorder=recorder,
    )
    return as_html(html)


def _move(evening: Evening, posted: Mapping[str, str], seen: list[str]) -> None:
    if not (player := posted.get("name", "").strip() or posted.get("player")):
        raise Declined("invalid_move", str(seats.NOBODY_CHOSEN))
    to = next((place for place in Place if place == posted.get("to")), Place.SEAT)
    move_player(evening.keeper, player=player, to=to, seen=seen, other=posted.get("other", ""))


def _change(evening: Evening, typed: Mapping[str, str]) -> list[Problem]:
    try:
        with in_words():
            stake = stake_in_notation(typed.get("stake", ""), evening.currency)
    except Declined as declined:
        return [Problem(declined.message, "stake", str(rules_fields.LABELS["stake"]))]
    try:
        rotation = read_rotation(typed.get("style", ""), typed.get("every", ""))
        players, waiting = seats.names_in(typed, rotation.style)
        change_table(
            evening.keeper,
            players=players,
            rules=str(rules_fields.rules_in(typed)),
            stake=stake,
            rotation=rotation._replace(waiting=tuple(waiting)),
        )
    except Declined as declined:
        return [Problem(declined.message)]
    return []


def _if_stale(typed: dict[str, str], now: dict[str, str]) -> Filled | None:
    """Another tab, or a rotation, may have changed the table while the form was open."""
    shown = None
    with suppress(ValueError, RecursionError):
        shown = json.loads(typed.get("shown", ""))
    if not (isinstance(shown, dict) and (changed := overtaken(shown, now, typed))):
        return None
    labels = seats.seat_labels() | seats.LABELS | rules_fields.LABELS
    words = now | {
        "preset": name_in_tag(now["preset"]),
        "style": str(STYLE_NAMES[Style(now["style"])]),
    }
    message = changed_meanwhile((str(labels[field]), words[field]) for field in changed)
    return Filled(typed | changed | {"shown": json.dumps(now)}, [Problem(message)])


def _recorder(request: Request, evening: Evening) -> str:
    """These pages lead back to the recorder, if that is where they were opened."""
    is_from_there = last_values(request.query).get("back") == "recorder"
    return home_of(request, evening).recorder() if is_from_there else ""
