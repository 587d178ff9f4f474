"""A round's status, and the steps that pages and the API take alike."""

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from tests.club import correct, event, record
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, declined, entry, new, rotation
from tournaments.common.limits import MAX_ENTRIES
from tournaments.entries import entering
from tournaments.entries.lineups import substitute, withdraw
from tournaments.entries.penalties import penalise
from tournaments.models import Round
from tournaments.organising.agenda import Step, agenda
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.organising.stages import StagePlan, set_stages
from tournaments.players.adding import player_called
from tournaments.rounds import transitions
from tournaments.rounds.draws import draw_round
from tournaments.sessions.recording import undo_last

pytestmark = pytest.mark.django_db


def statuses(tournament):
    return list(tournament.rounds.values_list("status", flat=True))


@pytest.fixture(params=["page", "api"])
def draw(request, organiser, api):
    def by_page(tournament, number):
        organiser.post(reverse("draw", args=[tournament.pk]), {"number": number})

    def by_api(tournament, number):
        api.post(f"/api/v1/tournaments/{tournament.pk}/rounds/", {"number": number})

    return by_page if request.param == "page" else by_api


def test_a_draw_ends_the_round_before(draw):
    tournament = new()
    days.play(days.publish(tournament))
    draw(tournament, 2)
    assert statuses(tournament) == ["ended", "draft"]


def test_a_draw_waits_for_every_table(draw):
    tournament = new()
    days.play_table(days.publish(tournament).tables.first())
    draw(tournament, 2)
    assert statuses(tournament) == ["in_play"]


def test_a_refused_draw_leaves_the_round_in_play(draw):
    tournament = new(4)
    table = days.play(days.publish(tournament)).tables.get()
    entering.keep_apart(entry=entry(tournament, "P01"), other=entry(tournament, "P02"), **LAN)
    draw(tournament, 2)
    table.session.log.refresh_from_db()
    assert (statuses(tournament), table.session.log.closed) == (["in_play"], False)


@pytest.mark.parametrize(
    "change", [{"status": "ended"}, {"status": "draft"}, {"status": "lost"}, {"published_at": None}]
)
def test_the_database_refuses_a_status_that_its_times_do_not_fit(change):
    days.publish(new(4))
    with pytest.raises(IntegrityError), transaction.atomic():
        Round.objects.update(**change)


def test_the_database_refuses_a_second_open_round():
    round = days.publish(new(4))
    with pytest.raises(IntegrityError), transaction.atomic():
        round.tournament.rounds.create(stage=round.stage, number=2)


def test_ending_a_round_early_asks_first_and_names_the_tables(organiser):
    tournament = new(8)
    round = days.publish(tournament)
    days.play_table(round.tables.first())
    address = reverse("end-round", args=[tournament.pk, 1])
    asked = organiser.post(address, {"early": ""}).text
    assert ("Table 2" in asked, "Table 1" in asked, statuses(tournament)) == (
        True,
        False,
        ["in_play"],
    )
    organiser.post(address, {"stopping": "2"})
    assert statuses(tournament) == ["ended"]


def test_a_sheet_can_be_keyed_in_after_its_round_was_ended():
    tournament = new(4, rotation(games=2))
    round = days.publish(tournament)
    transitions.end_round(round=round, early=True, **LAN)
    table = round.tables.get()
    days.key(table, "1234\n1234")
    assert [days.scores(tournament)[name] for name in days.seated(table)] == [6, 4, 2, 0]
    assert table.session.log.closed


def test_a_result_that_came_by_a_correction_keeps_the_round_from_being_taken_back():
    round = days.publish(new(4))
    table = round.tables.get()
    correct(table.session, 1, added=(event(days.result(table)),))
    assert declined(transitions.take_back_round, round=round).code == "started"


def test_so_does_a_result_that_was_undone():
    round = days.play(days.publish(new(4)))
    undo_last(session=round.tables.get().session, **LAN)
    assert declined(transitions.take_back_round, round=round).code == "started"


def test_a_round_in_which_only_seats_were_changed_can_be_taken_back():
    tournament = new(4)
    round = days.publish(tournament)
    substitute(entry=entry(tournament, "P01"), player=player_called("Zed"), **LAN)
    record(round.tables.get().session, '[Stake "2"]')
    transitions.take_back_round(round=round, **LAN)
    assert sorted(days.seating(round)[0]) == ["P02", "P03", "P04", "Zed"]


@pytest.mark.parametrize("second", [rotation(1), FINAL])
def test_a_penalty_outlasts_the_round_that_is_taken_back(second):
    tournament = new(4, rotation(1), second, prizes=["10"])
    days.play_round(tournament)
    round = days.publish(tournament)
    penalise(entry=entry(tournament, "P01"), points="10", reason="cheated", **LAN)
    transitions.take_back_round(round=round, **LAN)
    finish_tournament(tournament=tournament, **LAN)
    assert (days.scores(tournament)["P01"], days.prizes(tournament)) == (-7, {"P02": 10})


def test_a_penalty_outlasts_a_seat_in_the_final():
    tournament = new(4, rotation(1), FINAL)
    days.play_round(tournament)
    days.publish(tournament)
    penalise(entry=entry(tournament, "P01"), points="10", reason="cheated", **LAN)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    assert days.scores(tournament)["P01"] == -7


def test_a_final_drawn_without_the_leader_is_out_of_date_once_they_are_back():
    tournament = new(8, rotation(1), FINAL)
    days.play_round(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    draft = days.draw(tournament)
    entering.check_in(entry=entry(tournament, "P01"), **LAN)
    assert declined(transitions.publish_round, round=draft).code == "out_of_date"
    assert "P01" in days.seating(days.publish(tournament))[0]


CHANGES = {
    "sit-outs": lambda t: change_tournament(tournament=t, remainder="sit_outs", **LAN),
    "seed": lambda t: change_tournament(tournament=t, seed=14, **LAN),
    "apart": lambda t: entering.keep_apart(entry=entry(t, "P01"), other=entry(t, "P02"), **LAN),
    "fixed": lambda t: entering.change_entry(
        entry=entry(t, "P01"), fixed_table=2, pays_fee=True, **LAN
    ),
    "games": lambda t: set_stages(tournament=t, stages=[rotation(games=3)], **LAN),
    "entry": lambda t: days.enter(t, "Late"),
    "check-in taken back": lambda t: entering.undo_check_in(entry=entry(t, "P01"), **LAN),
}


@pytest.mark.parametrize("change", CHANGES)
def test_whatever_a_draft_rests_on_makes_it_out_of_date(change, organiser):
    tournament = new(9)
    draft = days.draw(tournament)
    CHANGES[change](tournament)
    for page in (tournament, draft):
        assert "Draw it again" in organiser.get(page.get_absolute_url()).text
    draw_round(tournament=tournament, number=1, **LAN)
    assert agenda(tournament).step is Step.PUBLISH


def test_a_new_name_or_prize_leaves_a_draft_alone():
    tournament = new(9)
    days.draw(tournament)
    change_tournament(tournament=tournament, name="Cup", prizes=["5"], **LAN)
    assert agenda(tournament).step is Step.PUBLISH


def test_a_swiss_draft_rests_on_the_standings():
    tournament = new(8, StagePlan("swiss", 2, games=1))
    days.play_round(tournament)
    days.draw(tournament)
    penalise(entry=entry(tournament, "P01"), points="10", reason="cheated", **LAN)
    assert agenda(tournament).step is Step.DRAW_AGAIN


def test_switching_check_in_on_waits_for_the_players_and_off_seats_them():
    tournament = new(8)
    draft = days.draw(tournament)
    change_tournament(tournament=tournament, needs_check_in=True, **LAN)
    assert (agenda(tournament).step, agenda(tournament).expected) == (Step.CHECK_IN, 8)
    assert declined(transitions.publish_round, round=draft).code == "out_of_date"
    change_tournament(tournament=tournament, needs_check_in=False, **LAN)
    assert agenda(tournament).present == 8


def test_a_check_in_is_taken_back_only_until_the_player_has_a_seat():
    tournament = new(5, entry_fee="5")
    entering.undo_check_in(entry=entry(tournament, "P05"), **LAN)
    days.publish(tournament)
    assert (entry(tournament, "P05").status, entry(tournament, "P05").fee) == ("expected", 0)
    assert declined(entering.undo_check_in, entry=entry(tournament, "P01")).code == "seated"


def test_the_doors_list_keeps_every_name_in_its_place(outsider):
    tournament = new(3, needs_check_in=True)
    door = reverse("door", args=[tournament.door_secret])
    page = outsider.post(door, {"entry": entry(tournament, "P01").pk}, follow=True)
    assert list(map(str, page.context["page"])) == days.names(3)
    assert "✓ P01" in page.text


@pytest.mark.slow
def test_the_largest_field_can_be_published():
    assert days.publish(new(MAX_ENTRIES)).tables.exclude(session=None).count() == 250
