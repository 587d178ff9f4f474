"""What an organiser is told when a change reaches further than it looks, or less far."""

import re

import pytest
from django.urls import reverse

from tests.tournaments import days
from tests.tournaments.common.test_stale_forms import as_sent
from tests.tournaments.days import LAN, entry, new, rotation
from tournaments.common import versions
from tournaments.entries.lineups import withdraw
from tournaments.models import Dispute, Session
from tournaments.organising.setup import change_tournament, finish_tournament, reopen_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import private_link
from tournaments.rounds.moves import move_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("fee", "moved"), [("10", False), ("20", True)])
def test_settings_say_when_they_move_a_finished_tournaments_prizes(organiser, fee, moved):
    tournament = new(4, rotation(1), entry_fee="10", prizes=["100%"])
    days.play_round(tournament)
    finish_tournament(tournament=tournament, **LAN)
    path = reverse("tournament-settings", args=[tournament.pk])
    page = organiser.get(path)
    assert "This tournament is over." in page.text
    answer = organiser.post(path, as_sent(page.context["form"]) | {"entry_fee": fee}, follow=True)
    assert "Saved." in answer.text
    assert ("changed the final places or prizes" in answer.text) == moved


def test_bringing_a_player_back_says_that_they_have_no_seat_yet(organiser):
    days.publish(tournament := new(4))
    withdraw(entry=(leaver := entry(tournament, "P01")), **LAN)
    answer = organiser.post(reverse("check-in", args=[tournament.pk, leaver.pk]), follow=True)
    assert "P01 is back for the next draw. To play in this round, they need a seat." in answer.text


def test_a_new_name_reaches_the_tables():
    days.publish(tournament := new(4))
    change_tournament(tournament=tournament, name="Spring Cup", **LAN)
    assert Session.objects.get().name == "Spring Cup · Round 1 · Table 1"


def test_a_player_can_dispute_from_their_page_after_the_round_has_ended(client):
    days.play_round(tournament := new(4))
    page = client.get(private_link(entry(tournament, "P04").player))
    action = re.search(r'Something is wrong</summary>\s*<form [^>]*action="([^"]+)"', page.text)[1]
    client.post(action, {"reason": "I was second"})
    assert Dispute.objects.get().reason == "I was second"


def test_a_reopened_tournament_comes_back_to_the_page_of_a_player_who_is_in_another(client):
    days.play_round(tournament := new(4, rotation(1)))
    finish_tournament(tournament=tournament, **LAN)
    new(4, name="Spring Cup")
    link = private_link(entry(tournament, "P04").player)
    shown = versions.parts_of(client.get(link).context["version"])
    read = versions.reader_of(map(versions.subject_of, shown))
    assert read() >= set(shown)
    reopen_tournament(tournament=tournament, **LAN)
    assert not read() >= set(shown)


def test_signing_in_after_a_stale_button_leads_to_a_page(client):
    for button in (reverse("finish-tournament", args=[new(4).pk]), "/audit/"):
        assert client.post(button).url == "/sign-in/?next=/"


def test_nobody_is_moved_to_sit_out_an_opening_knockout():
    draft = days.draw(tournament := new(8, StagePlan("knockout", games=1), days.FINAL))
    refusal = days.declined(move_player, round=draft, entry=entry(tournament, "P01"), table=None)
    assert refusal.message == "Nobody sits out in a knockout, or after a cut."
