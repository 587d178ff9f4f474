"""Setting a tournament up, changing its settings, and its end."""

from datetime import date

from tests.club_machine import checks, public_checks
from tests.club_machine.model import draws, money
from tests.club_machine.model.cups import EXPECTED, PRESENT, Cup
from tests.club_machine.model.games import LOSER_PAYS, PER_CARD
from tests.club_machine.site import ORGANISER, REFEREE
from tests.club_machine.steps.catalogue import published, step, unfinished
from tests.club_machine.steps.entries import enter
from tests.club_machine.steps.rounds import end_in_model, held_up
from tests.club_machine.steps.sign_ups import set_page
from tests.club_machine.steps.teams import form_teams

# Kind, rounds and cut. A final shrinks to fit a smaller table.
_PLANS = (
    [("rotation", 2, None)],
    [("swiss", 2, None), ("final", 1, 4)],
    [("rotation", 1, None), ("swiss", 1, None), ("final", 2, 3)],
    [("rotation", 1, None), ("swiss", 2, 6)],
    [("rotation", 1, None), ("knockout", 1, 8), ("final", 1, 2)],
    [("rotation", 1, None), ("knockout", 1, None), ("final", 1, 4)],
    [("knockout", 1, None), ("final", 1, 3)],
)
# Games and minutes.
_LENGTHS = ((1, None), (2, None), (3, None), (2, 30), (3, 30), (None, 30))
_CHOICES = {
    "scoring": ["places", "places", "payouts"],
    "place_points": [[3, 2, 1, 0], [5, 2, 1, 0]],
    "tie_breaks": [
        [],
        ["wins"],
        ["head_to_head", "payouts"],
        ["opponents", "head_to_head"],
        ["wins", "head_to_head", "opponents", "payouts"],
    ],
    "rules": [LOSER_PAYS, PER_CARD],
    "stake": ["1", "2", "0.5"],
    "for_stakes": [False, True],
    "currency": list(money.UNITS),
    "entry_fee": ["0", "10", "20"],
    "prizes": [["50%", "30%", "20%"], ["100", "50%"], ["40", "25", "10", "5", "5", "1"]],
    "withdrawn_take_prizes": [False, False, True],
    "remainder": ["threes", "sit_outs"],
    "needs_check_in": [False, False, True],
    "needs_confirmation": [False, False, False, True],
    "shared": [False, True, True],
    "standings_hidden": [False, False, True],
}


@step(12, lambda cup: cup.finished)
def new_tournament(club, dice):
    settings = {name: dice.choice(values) for name, values in _CHOICES.items()}
    fields = ("kind", "length", "cut", "games", "minutes")
    settings["stages"] = [
        dict(zip(fields, (*stage, *dice.choice(_LENGTHS)), strict=True))
        for stage in dice.choice(_PLANS)
    ]
    size = settings["table_size"] = dice.choice([2, 2, 3, 4, 4, 4])
    if (last := settings["stages"][-1])["kind"] == "final":
        last["cut"] = min(last["cut"], size)
    if dice.random() < 0.7:
        settings["place_points"] = settings["place_points"][-size:]
    body = {"name": "Week 1", "seed": dice.randrange(1000), **settings}
    made = club.site.call(ORGANISER, "tournaments/", body)
    club.cups.append(Cup(made["id"], settings, date.fromisoformat(made["date"])))
    enter(club, dice, dice.randint(4, 2 * size + 3))
    if dice.random() < 0.45:
        form_teams(club, dice)
    if dice.random() < 0.4:
        set_page(club, dice)


@step(5)
def change_setting(club, dice):
    cup, name = club.cup, dice.choice(list(_CHOICES))
    value = dice.choice([each for each in _CHOICES[name] if each != cup.settings[name]])
    counted = cup.rounds or any(money.fees(cup).values())
    expected = {
        "refused": name == "currency" and counted,
        "unsure": name in ("for_stakes", "currency") and club.payments,
    }
    if club.site.call(ORGANISER, cup.path, {name: value}, method="PATCH", **expected):
        cup.settings[name] = value
        cup.touch()
        if name == "needs_check_in" and not cup.rounds:
            for entry in cup.having(PRESENT, EXPECTED):
                cup.entrants[entry].status = EXPECTED if value else PRESENT


@step(1, published)
def change_table_size(club, dice):
    body = {"table_size": dice.choice([size for size in (2, 3, 4) if size != club.cup.size])}
    club.site.call(ORGANISER, club.cup.path, body, method="PATCH", refused=True)


@step(1, unfinished)
def finish(club, dice):
    cup = club.cup
    early = draws.due(cup) is not None
    if early and dice.random() < 0.5:
        return
    expected = {"refused": held_up(club), "unsure": early}
    if dice.random() < 0.3:
        answer = club.site.press(ORGANISER, f"/{cup.path}finish/", **expected)
    else:
        answer = club.site.call(ORGANISER, f"{cup.path}finish/", **expected)
    if answer is not None:
        end_in_model(cup)
        cup.finished, cup.draft = True, None
        club.reached["finish"] += 1
        club.reached["prize"] += any(money.prizes(cup).values())
        public_checks.check(club)
        checks.whole_club(club)


@step(14, lambda cup: cup.finished)
def reopen(club, dice):
    club.site.call(ORGANISER, f"{club.cup.path}reopen/")
    club.cup.finished = False
    club.reached["reopening"] += 1


@step(1)
def referee_oversteps(club, dice):
    number, entry = len(club.cup.rounds), dice.choice(list(club.cup.entrants))
    paths = ["finish/", "reopen/", "check-in/", f"entries/{entry}/withdraw/"]
    paths += [f"rounds/{number}/take-back/", f"rounds/{number + 1}/publish/"]
    club.site.call(REFEREE, club.cup.path + dice.choice(paths), refused=True)
