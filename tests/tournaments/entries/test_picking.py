"""Members are picked from a list."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.tournaments.days import LAN, names, new
from tournaments.models import Tournament
from tournaments.players.adding import player_called
from tournaments.players.deleting import delete_player
from tournaments.profiles.anonymising import anonymise_player


def entered(tournament):
    return sorted(map(str, tournament.entries.all()))


def test_a_new_tournament_takes_ticked_and_pasted_players_once_each(organiser):
    an, binh, _ = map(player_called, ["An", "Bình", "Chi"])
    form = organiser.get(reverse("new-tournament")).context["form"]
    sent = {field.name: field.value() for field in form if field.value()}
    sent |= {"kind": "rotation", "members": [an.pk, binh.pk], "names": "Bình\nDũng"}
    organiser.post(reverse("new-tournament"), sent)
    assert entered(Tournament.objects.get()) == ["An", "Bình", "Dũng"]


def test_ticking_somebody_who_is_entered_already_does_no_harm(organiser):
    tournament = new(1)
    ticked = [player_called(name).pk for name in ("P01", "An")]
    organiser.post(reverse("pick-members", args=[tournament.pk]), {"players": ticked})
    assert entered(tournament) == ["An", "P01"]


def test_a_ticked_player_who_has_gone_is_said_and_the_other_ticks_stay(organiser):
    tournament, (an, gone) = new(0), map(player_called, ["An", "Bình"])
    sent = {"players": [an.pk, gone.pk]}
    delete_player(player=gone, **LAN)
    page = organiser.post(reverse("pick-members", args=[tournament.pk]), sent).text
    assert "no longer in this list" in page
    assert f'value="{an.pk}" checked' in page
    assert entered(tournament) == []


def test_the_anonymised_are_not_offered(organiser):
    anonymise_player(player=player_called("An"), **LAN)
    assert "***" not in organiser.get(reverse("pick-members", args=[new(1).pk])).text


def test_a_longer_list_takes_no_more_queries(organiser):
    url = reverse("pick-members", args=[new(1).pk])

    def queries():
        with CaptureQueriesContext(connection) as made:
            organiser.get(url)
        return len(made)

    few = queries()
    for name in names(20):
        player_called(name)
    assert queries() <= few
