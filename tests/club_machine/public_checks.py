"""What a visitor is shown, and what Share says. Pages are slow, so this is a step of its own."""

import re
from fractions import Fraction
from html import unescape

from tests.club_machine.model import seasons, standings
from tests.club_machine.site import VISITOR

_SEASONS_ROW = re.compile(
    r'class="place"><span[^>]*>(\d+)<.*?/players/(\d+)/.*?class="number amount">([\d.,]+)<', re.S
)


def check(club):
    tournament(club)
    if club.season:
        season(club)
    for night in club.nights[-1:]:
        text = club.site.get(f"sessions/{night.session}/share/")["text"]
        _names_the_leaders(club, text, seasons.night_places(night), final=False)


def tournament(club):
    cup = club.cup
    places = {cup.entrants[entry].player: n for entry, n in standings.places(cup).items()}
    text = club.site.get(f"{cup.path}share/")["text"]
    _names_the_leaders(club, text, places, final=cup.finished)
    assert (f"/{cup.path}" in text) == cup.settings["shared"], "Whether the text has a link"
    table, share = (club.site.visit(VISITOR, f"/{cup.path}{at}/") for at in ("standings", "share"))
    if not cup.settings["shared"]:
        assert table.status_code == share.status_code == 302, "A private tournament is open"
    elif cup.settings["standings_hidden"]:
        told = [name for name in club.names.values() if name in table.text + share.text]
        assert not told, "Hidden standings name somebody"
        if any(cup.teams.values()):
            teams = club.site.visit(VISITOR, f"/{cup.path}teams/").text
            assert 'class="amount"' not in teams, "Hidden standings give the teams' scores"
        club.reached["standings kept from a visitor"] += bool(places)
    elif places:
        assert all(club.names[player] in table.text for player in places), "A visitor's standings"
        assert text in unescape(share.text), "A visitor's Share"
        club.reached["standings shown to a visitor"] += 1


def season(club):
    due = seasons.table(club.season, club.cups, club.nights, public=True)
    text = club.site.get(f"{club.season.path}share/")["text"]
    _names_the_leaders(club, text, {player: row[0] for player, row in due.items()}, final=False)
    page = club.site.visit(VISITOR, f"/{club.season.path}")
    assert (page.status_code == 200) == club.season.settings["shared"], "Who can read the season"
    if page.status_code == 200:
        rows = _SEASONS_ROW.findall(page.text)
        found = {int(pk): (int(n), Fraction(points.replace(",", ""))) for n, pk, points in rows}
        assert found == due, "A visitor's league table"
        club.reached["league table shown to a visitor"] += bool(due)


def _names_the_leaders(club, text, places, *, final):
    leaders = sorted(club.names[player] for player, place in places.items() if place == 1)
    said = re.search(r"(Winner|Joint winners|In the lead|Level at the top): (.*)", text)
    assert bool(said) == bool(leaders), f"Whether anybody leads in: {text}"
    if said:
        honours = ("Winner", "Joint winners") if final else ("In the lead", "Level at the top")
        assert said[1] == honours[len(leaders) > 1], "What the leaders are called"
        named = leaders if len(leaders) <= 3 else [f"{len(leaders)} players"]
        assert sorted(said[2].split(", ")) == named, "Who leads"
