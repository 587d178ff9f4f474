"""The club's season, hidden standings, and a visitor who looks at both."""

from fractions import Fraction

from tests.club_machine import public_checks
from tests.club_machine.model.seasons import Season
from tests.club_machine.site import ORGANISER
from tests.club_machine.steps.catalogue import published, step

_CHOICES = {
    # The earlier leaves out every copied week.
    "last_day": ["2031-02-06", "2031-12-31", "2031-12-31"],
    "best": [None, None, 1, 2],
    "minimum_games": [1, 2, 3],
    "shared": [False, True, True],
}


@step(3)
def plan_season(club, dice):
    settings = {name: dice.choice(values) for name, values in _CHOICES.items()}
    body = {"name": "League", "first_day": "2031-01-01", **settings}
    if club.season:
        club.site.call(ORGANISER, club.season.path, body, method="PUT")
        club.season.settings = settings
    else:
        club.season = Season(club.site.call(ORGANISER, "seasons/", body)["id"], settings)
    public_checks.season(club)


@step(4)
def weigh_or_leave_out(club, dice):
    events = [("tournament", cup.id, cup) for cup in club.cups if cup.finished]
    events += [("session", night.session, None) for night in club.nights]
    if not events:
        return
    if not club.season:
        plan_season(club, dice)
    season, (kind, pk, cup) = club.season, dice.choice(events)
    body = {"kind": kind, "id": pk, "left_out": dice.random() < 0.2}
    body["weight"] = dice.choice(["0.5", "1", "1.25", "3", "11"])
    refused = body["weight"] == "11" or (cup and not season.holds(cup))
    if club.site.call(ORGANISER, f"{season.path}events/", body, refused=refused) is not None:
        season.weights[kind, pk] = Fraction(body["weight"])
        (season.left_out.add if body["left_out"] else season.left_out.discard)((kind, pk))
        club.reached["weight"] += 1


@step(3, published)
def hide_or_show_standings(club, dice):
    cup = club.cup
    if cup.settings["standings_hidden"]:
        club.site.press(ORGANISER, f"/{cup.path}standings/show/")
    else:
        club.site.call(ORGANISER, cup.path, {"standings_hidden": True}, method="PATCH")
    cup.settings["standings_hidden"] ^= True
    cup.touch()
    public_checks.check(club)


@step(3, published)
def look_as_a_visitor(club, dice):
    public_checks.check(club)
