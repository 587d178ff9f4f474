"""Putting players in teams."""

from tests.club_machine.site import ORGANISER
from tests.club_machine.steps.catalogue import step

TEAMS = ("Huế", "Cà Mau", "Đà Lạt")


def form_teams(club, dice):
    cup, names = club.cup, TEAMS[: dice.choice([2, 2, 3])]
    entrants = dice.sample(list(cup.entrants.values()), len(cup.entrants))
    for n, team in enumerate(names):
        members = entrants[n :: len(names)]
        body = {"players": [each.player for each in members], "team": team}
        club.site.call(ORGANISER, f"{cup.path}entries/", body)
        for each in members:
            each.team = team


@step(3, lambda cup: any(cup.teams.values()))
def change_team(club, dice):
    """Even after the end. A team that has members keeps their spelling."""
    cup, team = club.cup, dice.choice([*TEAMS, ""])
    entry = dice.choice(list(cup.entrants))
    has_others = any(cup.teams[other] == team for other in cup.entrants if other != entry)
    body = {"team": team.upper() if has_others else team}
    club.site.call(ORGANISER, f"{cup.path}entries/{entry}/", body, method="PATCH")
    cup.entrants[entry].team = team
    cup.touch()
    club.reached["change of team"] += 1
