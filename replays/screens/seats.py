"""The two pages on which a table changes between games: one move, or all its seats and rules."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from engine.notation.limits import MAX_NAME
from engine.rules.rule_set import MAX_SEATS
from replays.language import gettext
from replays.language import gettext_lazy as _
from replays.records import StoredLog
from replays.rotation.next_game import STYLE_NAMES, Choice, NextTable
from replays.rotation.styles import MAX_EVERY, Style
from replays.screens.environment import render
from replays.screens.forms import Filled
from replays.screens.home import Home

LABELS = {
    "style": _("Between games"),
    "every": _("Games between changes"),
    "waiting": _("Waiting for a seat"),
    "name": _("A latecomer’s name"),
}
NOBODY_CHOSEN = _("First tap a player, or type a latecomer’s name.")
LONGEST_QUEUE = 4000
"""In characters."""
_USUAL_SEATS = 4
_SHORT_NAME = 12
_STYLE_SUMMARIES = {
    Style.FIXED: _("Everybody stays put."),
    Style.ORDERS: _("Players move, so that each follows each of the others equally often."),
    Style.LOSER_LEAVES: _("After every game, the last player gives way to the first in line."),
    Style.QUEUE: _("Whoever has sat longest gives way to the first in line."),
}


def seat_labels() -> dict[str, str]:
    """By the name of each seat's field."""
    numbers = range(1, MAX_SEATS + 1)
    return {f"seat{n}": gettext("Seat %(number)d") % {"number": n} for n in numbers}


def table_values(seats: Sequence[str], rotation: Choice) -> dict[str, str]:
    """What the fields hold before anything is typed."""
    style, every, waiting = rotation
    seated = dict.fromkeys(seat_labels(), "") | dict(zip(seat_labels(), seats, strict=False))
    return seated | {"style": style.value, "every": str(every), "waiting": "\n".join(waiting)}


def names_in(values: Mapping[str, str], style: Style) -> tuple[list[str], list[str]]:
    """Those seated, and those waiting. The page shows the list only beside a style with a queue."""
    rows = values.get("waiting", "").splitlines() if style.has_queue else []
    seats = (values.get(seat, "") for seat in seat_labels())
    return list(filter(None, map(str.strip, seats))), list(filter(None, map(str.strip, rows)))


def has_long_names(form: Filled) -> bool:
    """Half a phone's width would hide the given name, which comes last."""
    return any(len(form.value(seat)) > _SHORT_NAME for seat in seat_labels())


def seat_fields_html(form: Filled, known: Iterable[str]) -> Markup:
    """`known` are the names to suggest."""
    seats = list(seat_labels().items())
    usual, extra = seats[:_USUAL_SEATS], seats[_USUAL_SEATS:]
    return render(
        "seat_fields",
        form=form,
        usual=usual,
        extra=extra,
        uses_extra=any(form.value(seat) for seat, _label in extra),
        known=known,
        longest=MAX_NAME,
    )


def rotation_fields_html(form: Filled) -> Markup:
    return render(
        "rotation_fields",
        form=form,
        styles=[(style.value, STYLE_NAMES[style], _STYLE_SUMMARIES[style]) for style in Style],
        labels=LABELS,
        most_games=MAX_EVERY,
        longest=LONGEST_QUEUE,
    )


def seats_html(
    log: StoredLog,
    now: NextTable,
    form: Filled,
    home: Home,
    *,
    known: Iterable[str],
    recorder: str = "",
    top: str = "",
) -> Markup:
    """`recorder` is its address, if the page leads back there. `top` is HTML for the form."""
    here = {*now.players, *now.rotation.waiting}
    return render(
        "seats",
        now=now,
        gone=[name for _label, name, _id in log.players() if name not in here],
        form=form,
        home=home,
        known=known,
        recorder=recorder,
        top=top,
        labels=LABELS,
        longest=MAX_NAME,
    )


def change_table_html(
    now: NextTable,
    form: Filled,
    home: Home,
    *,
    known: Iterable[str],
    rules_fields: str,
    in_a_round: bool = False,
    recorder: str = "",
    top: str = "",
) -> Markup:
    """`rules_fields` is HTML, and empty for somebody who may change only the seats."""
    return render(
        "change_table",
        now=now,
        form=form,
        home=home,
        long_names=has_long_names(form),
        seat_fields=seat_fields_html(form, known),
        rotation_fields="" if in_a_round else rotation_fields_html(form),
        rules_fields=rules_fields,
        in_a_round=in_a_round,
        recorder=recorder,
        top=top,
    )
