"""No dispute vanishes, and each gets an answer."""

import pytest
from django.urls import reverse

from tests.club import correct, event
from tests.tournaments import days
from tests.tournaments.days import LAN, declined, new
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import private_link
from tournaments.profiles.anonymising import anonymise_player
from tournaments.rounds.disputes import confirm_results, dispute_results, open_disputes
from tournaments.rounds.draws import draw_round
from tournaments.rounds.transitions import end_round, publish_round, take_back_round

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return days.play(days.publish(new(4))).tables.get()


def dispute(table, seat, reason):
    dispute_results(seat=table.seats.get(position=seat), reason=reason)
    return table.disputes.last()


def settle(client, table, dispute, answer, seq=None):
    table.session.log.refresh_from_db()
    address = reverse("accept-results", args=[table.round.tournament_id, table.round.number, 1])
    form = {"seq": seq or table.session.log.seq, "dispute": dispute.pk, "answer": answer}
    return client.post(address, form)


def still_open(table):
    return list(map(str, open_disputes(table.round.tournament)))


def test_each_dispute_reaches_today_for_referees_too_and_not_for_spectators(table, referee):
    dispute(table, 1, "I was first")
    dispute(table, 2, "I was second")
    today, phone = table.round.tournament.get_absolute_url(), days.phone_at(table)
    assert all(why in referee.get(today).text for why in ("I was first", "I was second"))
    assert "I was first" not in phone.get(today).text


def test_an_answer_settles_only_its_own_dispute_and_reaches_its_player(table, referee, outsider):
    first = dispute(table, 1, "I was first")
    dispute(table, 2, "I was second")
    settle(referee, table, first, "The sheet says third.")
    assert still_open(table) == ["I was second"]
    assert "khoa: The sheet says third." in outsider.get(private_link(first.entry.player)).text


def test_accepting_results_clears_no_dispute_that_came_meanwhile(table, referee):
    address = reverse("accept-results", args=[table.round.tournament_id, 1, 1])
    dispute(table, 1, "I was first")
    referee.post(address, {"seq": table.session.log.seq})
    assert still_open(table) == ["I was first"]


def test_the_api_settles_the_dispute_that_it_showed(table, api):
    dispute(table, 1, "I was first")
    dispute(table, 2, "I was second")
    here = f"/api/v1/tournaments/{table.round.tournament_id}/rounds/1/tables/1/"
    shown = api.get(here).json()
    after = api.post(f"{here}accept/", {"seq": shown["seq"]}, format="json").json()
    assert (shown["dispute"], after["dispute"]) == ("I was first", "I was second")


def test_an_answer_is_needed_and_is_kept_when_the_results_have_changed(table, referee):
    first, seq = dispute(table, 1, "I was first"), table.session.log.seq
    assert "Give the player an answer" in settle(referee, table, first, "").text
    correct(table.session, 1, result=event("Result P04, P03, P02, P01"))
    page = settle(referee, table, first, "Put right.", seq).text
    assert ('value="Put right."' in page, still_open(table)) == (True, ["I was first"])


def test_a_dispute_of_an_ended_round_holds_up_the_rest(table, referee):
    tournament = table.round.tournament
    draft = days.draw(tournament)
    late = dispute(table, 1, "I was first")
    assert declined(publish_round, round=draft).code == "disputed"
    assert declined(draw_round, tournament=tournament, number=2, again=True).code == "disputed"
    assert declined(finish_tournament, tournament=tournament).code == "disputed"
    settle(referee, table, late, "No.")
    publish_round(round=draft, **LAN)
    dispute(table, 2, "Nor I")
    assert declined(end_round, round=draft, early=True).code == "disputed"


def test_a_player_takes_back_only_their_own_and_it_stays_on_record(table):
    dispute(table, 1, "I was first")
    dispute(table, 2, "I was second")
    confirm_results(seat=table.seats.get(position=1), seq=table.session.log.seq)
    assert (still_open(table), table.disputes.count()) == (["I was second"], 2)


def test_a_disputed_round_is_not_taken_back():
    round = days.publish(new(4))
    dispute(round.tables.get(), 1, "The cards are marked")
    assert declined(take_back_round, round=round).code == "started"


def test_an_anonymised_name_leaves_disputes_and_open_pages(table, organiser):
    player, tournament = table.seats.first().entry.player, table.round.tournament
    name, phone = player.name, days.phone_at(table)
    dispute(table, 2, f"{name} was last")
    state = phone.get(f"{phone.url}state/").json()["state"]
    polls = [
        f"{phone.url}state/?seen={state['seq']}&version={state['version']}",
        organiser.get(table.session.get_absolute_url()).context["poll"],
        *(
            organiser.get(page).context["poll"]
            for page in (tournament.get_absolute_url(), reverse("screen", args=[tournament.pk]))
        ),
    ]
    assert {organiser.get(poll).status_code for poll in polls} == {204}
    anonymise_player(player=player, **LAN)
    for poll in polls:
        news = organiser.get(poll).text
        assert ("*** " in news, name in news) == (True, False)
