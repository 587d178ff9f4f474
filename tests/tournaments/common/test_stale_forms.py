"""A page that was opened before somebody else's change shows it, and undoes none of it."""

import pytest
from django.urls import reverse

from tests.club import RESULT, exported, start
from tests.tournaments import days
from tests.tournaments.days import LAN
from tournaments.accounts.club import change_club, the_club
from tournaments.organising.setup import change_tournament
from tournaments.organising.stages import set_stages
from tournaments.players.adding import add_player
from tournaments.profiles.anonymising import anonymise_player
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db


def as_sent(*forms):
    fields = (field for form in forms for field in form)
    return {each.html_name: each.value() for each in fields if each.value() not in (None, False)}


def send_twice(client, address, name, typed, meanwhile, **button):
    """Returns the page that came back the first time."""
    opened = as_sent(client.get(address).context[name])
    meanwhile()
    page = client.post(address, opened | typed | button)
    assert page.status_code == 200
    assert client.post(address, as_sent(page.context[name]) | button).status_code == 302
    return page.text


def test_a_tournaments_settings(organiser):
    cup = days.new(4)
    page = send_twice(
        organiser,
        reverse("tournament-settings", args=[cup.pk]),
        "form",
        {"name": "Cup"},
        lambda: change_tournament(tournament=cup, entry_fee="10", shared=True, **LAN),
    )
    cup.refresh_from_db()
    assert ("Entry fee: 10" in page, cup.name, cup.entry_fee, cup.shared) == (True, "Cup", 10, True)


def test_a_tables_seats_and_rules(organiser):
    session, players = start(RESULT), ["An", "Bình", "Chi", "Dũng"]
    send_twice(
        organiser,
        reverse("change-table", args=[session.pk]),
        "form",
        {"seat5": "Em"},
        lambda: change_table(session=session, players=players, rules="pang", stake="5", **LAN),
    )
    assert exported(session).endswith(
        '[Rules "pang"]\n[Stake "5"]\nSeats An, Bình, Chi, Dũng, Em\n'
    )


def test_the_clubs_currency(organiser):
    def meanwhile():
        change_club(name="", currency="VND", **LAN)

    send_twice(
        organiser, reverse("club"), "settings", {"name": "Ours"}, meanwhile, action="settings"
    )
    assert (the_club().name, the_club().currency) == ("Ours", "VND")


def test_an_anonymised_name(organiser):
    player = add_player(name="Mật")
    address = reverse("edit-player", args=[player.pk])
    send_twice(
        organiser,
        address,
        "rename",
        {},
        lambda: anonymise_player(player=player, **LAN),
        action="rename",
    )
    player.refresh_from_db()
    assert player.name == f"*** {player.pk}"


def test_a_stage_that_was_added(organiser):
    cup = days.new(8)
    address = reverse("stages", args=[cup.pk])
    opened = organiser.get(address).context["forms"]
    sent = as_sent(opened.management_form, *opened) | {"form-0-games": 3}
    set_stages(tournament=cup, stages=[days.rotation(), days.FINAL], **LAN)
    shown = organiser.post(address, sent).context["forms"]
    organiser.post(address, as_sent(shown.management_form, *shown))
    assert list(cup.stages.values_list("kind", "games")) == [("rotation", 3), ("final", 1)]
