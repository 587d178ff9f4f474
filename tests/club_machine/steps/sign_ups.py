"""Signing up on the public page, the private link's buttons, and what the organiser decides."""

from urllib.parse import urlsplit

from tests.club_machine.model import sign_ups
from tests.club_machine.model.cups import WITHDRAWN, Entrant
from tests.club_machine.model.sign_ups import SignUp
from tests.club_machine.site import ORGANISER, VISITOR
from tests.club_machine.steps.catalogue import step
from tests.club_machine.steps.teams import TEAMS


def move_up(club):
    """After every step, since any may free a place."""
    cup = club.cup
    for each in cup.sign_ups:
        each.waits = each in sign_ups.waiting(cup)
    while first := sign_ups.next_in(cup):
        _give_place(club, first)
        club.reached["moved up"] += 1


def _give_place(club, sign_up):
    """The site says only which numbers it gave the player and the entry."""
    cup = club.cup
    sign_up.waits, sign_up.kept = False, bool(sign_up.namesake)
    if sign_up.kept or sign_ups.is_entered(cup, sign_up):
        return
    row = club.site.get(_path(cup, sign_up))
    assert row["state"] == "entered", f"Sign-up {sign_up.id} is due a place"
    if not sign_up.player:
        assert row["player"]["id"] not in club.names, "A typed name became a member's"
        sign_up.player = row["player"]["id"]
        club.names[sign_up.player] = row["player"]["called"]
    entrant = cup.entrants.setdefault(row["entry"], Entrant(sign_up.player, WITHDRAWN))
    entrant.team = entrant.team or sign_up.team
    cup.bring_back(row["entry"], sign_ups.first_status(cup, row["entry"]))


def _path(cup, sign_up):
    return f"{cup.path}sign-ups/{sign_up.id}/"


def _in_state(cup, *states):
    return [each for each in cup.sign_ups if sign_ups.standing(cup, each)[0] in states]


def _in_doubt(cup):
    return [each for each in _in_state(cup, "waiting", "to_confirm") if each.namesake]


@step(2, lambda cup: cup.page)
def set_page(club, dice):
    cup = club.cup
    cup.page = {
        "cap": max(1, sign_ups.taken(cup) + dice.choice([-1, 1, 1, 2])),
        "status": dice.choice(["open", "open", "open", "closed"]) if cup.page else "open",
        "asks_team": any(cup.teams.values()),
    }
    club.site.call(ORGANISER, f"{cup.path}sign-up-page/", cup.page, method="PATCH")


@step(14, lambda cup: cup.page and sign_ups.is_open(cup))
def sign_up(club, dice):
    """As a newcomer, or under the name of a member who has no sign-up yet."""
    cup = club.cup
    known = {player for each in cup.sign_ups for player in (each.player, each.namesake)}
    members = [player for player in club.names if player not in known]
    namesake = dice.choice(members) if members and dice.random() < 0.4 else None
    name = club.names[namesake] if namesake else f"Khách {club.site.key()}"
    team = dice.choice(TEAMS[:2]) if cup.page["asks_team"] else ""
    address = club.site.get(f"{cup.path}sign-up-page/")["url"]
    link = club.site.submit(VISITOR, urlsplit(address).path, {"name": name, "team": team})
    [pk] = [row["id"] for row in club.site.get(f"{cup.path}sign-ups/") if link in row["url"]]
    cup.sign_ups.append(new := SignUp(pk, link, team, namesake=namesake))
    if sign_ups.next_in(cup):
        _give_place(club, new)
    club.reached["waiting list" if new.waits else "sign-up"] += 1


@step(1, lambda cup: cup.page and not sign_ups.is_open(cup))
def sign_up_too_late(club, dice):
    club.site.call(ORGANISER, f"{club.cup.path}sign-ups/", {"name": "Muộn"}, refused=True)


@step(10, _in_doubt)
def confirm_name(club, dice):
    cup = club.cup
    sign_up = dice.choice(_in_doubt(cup))
    member, is_member = sign_up.namesake, dice.random() < 0.7
    body = {"player": member} if is_member else {"player": None, "nickname": club.site.key()}
    if club.site.call(ORGANISER, f"{_path(cup, sign_up)}confirm/", body, refused=cup.finished):
        sign_up.player, sign_up.namesake = body["player"], None
        if sign_up.kept:
            _give_place(club, sign_up)
        club.reached["member confirmed" if is_member else "namesake confirmed"] += 1
    private = urlsplit(club.site.get(f"players/{member}/link/")["url"]).path
    assert private not in club.site.visit(VISITOR, sign_up.link).text, "A member's link got out"


@step(7, lambda cup: _in_state(cup, "entered", "waiting", "to_confirm"))
def withdraw_by_link(club, dice):
    cup = club.cup
    # Mostly one who has a place, which is what moves the list.
    holders = _in_state(cup, "entered", "to_confirm")
    sign_up = dice.choice(holders * 3 + _in_state(cup, "waiting"))
    entry = cup.entry_of(sign_up.player)
    refused = cup.finished or (cup.in_play and cup.in_play.table_of(entry))
    if club.site.press(VISITOR, f"{sign_up.link}withdraw/", refused=refused) is not None:
        sign_up.waits = sign_up.kept = False
        if entry:
            cup.entrants[entry].status = WITHDRAWN
            cup.touch()
        club.reached["withdrawal by link"] += 1


@step(7, lambda cup: _in_state(cup, "withdrawn"))
def sign_up_again(club, dice):
    cup = club.cup
    sign_up = dice.choice(_in_state(cup, "withdrawn"))
    entry = cup.entry_of(sign_up.player)
    expected = {"refused": not sign_ups.is_open(cup) or cup.latest_round(entry)}
    expected["unsure"] = any(entry in each.players for each in cup.rounds)
    if club.site.press(VISITOR, sign_up.link, **expected) is not None:
        cup.sign_ups.remove(sign_up)
        cup.sign_ups.append(sign_up)
        sign_up.waits = True
        club.reached["sign-up again"] += 1


@step(2, lambda cup: sign_ups.waiting(cup) and not sign_ups.too_late(cup))
def let_in_or_remove(club, dice):
    cup = club.cup
    sign_up = dice.choice(sign_ups.waiting(cup))
    if sign_up.player or dice.random() < 0.5:
        club.site.call(ORGANISER, f"{_path(cup, sign_up)}let-in/")
        _give_place(club, sign_up)
    else:
        club.site.call(ORGANISER, _path(cup, sign_up), method="DELETE")
        cup.sign_ups.remove(sign_up)
