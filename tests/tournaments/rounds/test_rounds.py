"""Drawing, publishing, timing and ending rounds."""

from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

from replays.errors import Behind, Declined
from tests.club import record
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, at, declined, entry, new, rotation, seating
from tournaments import tasks
from tournaments.entries import entering
from tournaments.entries.lineups import withdraw
from tournaments.models import Job, Session, Tournament
from tournaments.organising.agenda import Step, agenda
from tournaments.organising.setup import delete_tournament, finish_tournament
from tournaments.organising.stages import StagePlan, set_stages
from tournaments.rounds import disputes, draws, moves, tables, transitions
from tournaments.rounds.score_sheets import key_in
from tournaments.tables.board import board, state_of

pytestmark = pytest.mark.django_db


def test_the_next_step_is_plain_from_an_empty_tournament_to_its_end():
    tournament, steps = new(0, rotation(1), FINAL, needs_check_in=True), []

    def note(_=None):
        steps.append(agenda(tournament).step)

    note()
    note(days.enter(tournament, *days.names(5)))
    note(entering.check_everybody_in(tournament=tournament, **LAN))
    note(days.draw(tournament))
    note(days.enter(tournament, "Late"))
    note(days.draw(tournament, again=True))
    note(round := days.publish(tournament))
    note(days.play(round))
    note(transitions.end_round(round=round, **LAN))
    note(days.play_round(tournament))
    note(finish_tournament(tournament=tournament, **LAN))
    assert " ".join(steps) == (
        "add_players check_in draw publish draw_again publish play end_round draw finish done"
    )


def test_sixteen_players_meet_everybody_once_in_five_rounds():
    tournament = new(16, rotation(5))
    tables = [table for _ in range(5) for table in seating(days.play_round(tournament))]
    assert len({pair for table in tables for pair in combinations(sorted(table), 2)}) == 120


def test_a_swiss_round_seats_the_winners_together():
    tournament = new(16, rotation(1), StagePlan("swiss", games=1))
    winners = {min(table) for table in seating(days.play_round(tournament))}
    assert set(seating(days.draw(tournament))[0]) == winners


@pytest.mark.parametrize(("remainder", "sizes"), [("threes", [3, 3, 4]), ("sit_outs", [4, 4])])
def test_a_remainder_makes_tables_of_three_or_sit_outs(remainder, sizes):
    round = days.draw(new(10, remainder=remainder))
    assert sorted(map(len, seating(round))) == sizes
    assert len(board(round).sitting_out) == 10 - sum(sizes)


def test_a_double_click_draws_and_publishes_one_round():
    tournament = new()
    first, second = (draws.draw_round(tournament=tournament, number=1, **LAN) for _ in range(2))
    for round in (first, second):
        transitions.publish_round(round=round, **LAN)
    assert (first, tournament.rounds.count(), Session.objects.count()) == (second, 1, 2)
    assert declined(draws.draw_round, tournament=tournament, number=2).code == "round_in_play"


def test_a_large_field_is_drawn_once_by_the_worker(monkeypatch):
    monkeypatch.setattr(draws, "LARGE_FIELD", 7)
    tournament = new()
    job, again = (draws.request_draw(tournament=tournament, number=1, **LAN) for _ in range(2))
    assert (job, tournament.rounds.count()) == (again, 0)
    tasks.run(job.pk)
    assert Job.objects.get().state == "done"
    assert len(seating(tournament.rounds.get())) == 2


def test_wishes_are_met_in_every_round():
    tournament = new(12, rotation(3))
    one, two, three = (entry(tournament, name) for name in days.names(3))
    entering.keep_apart(entry=one, other=two, **LAN)
    entering.change_entry(entry=three, fixed_table=2, pays_fee=True, **LAN)
    for _ in range(3):
        tables = seating(days.play_round(tournament))
        assert "P03" in tables[1]
        assert not any({"P01", "P02"} <= set(table) for table in tables)


def test_an_impossible_wish_gets_a_message_that_names_the_players():
    tournament = new(4)
    entering.keep_apart(entry=entry(tournament, "P01"), other=entry(tournament, "P03"), **LAN)
    assert "P01, P03" in declined(draws.draw_round, tournament=tournament, number=1).message


def test_the_final_comes_to_a_player_who_cannot_move():
    tournament = new(12, rotation(1), FINAL)
    entering.change_entry(entry=entry(tournament, "P01"), fixed_table=3, pays_fee=True, **LAN)
    days.play_round(tournament)
    assert days.draw(tournament).tables.get().number == 3


def test_a_move_by_hand_shows_its_effect_on_repeats():
    tournament = new(16)
    first, draft = seating(days.play_round(tournament)), days.draw(tournament)
    assert moves.flaws_of(draft).repeats == []
    mover, met = first[0][:2]
    neighbour = next(n for table in seating(draft) if met in table for n in table if n != met)
    moves.exchange_seats(
        round=draft, entry=entry(tournament, mover), other=entry(tournament, neighbour), **LAN
    )
    pairs = [set(repeat[:2]) for repeat in moves.flaws_of(draft).repeats]
    assert {entry(tournament, mover).pk, entry(tournament, met).pk} in pairs


def test_a_player_moves_only_to_a_free_seat_and_only_in_a_draft():
    tournament = new(7)
    draft = days.draw(tournament)
    full, short = sorted(board(draft).tables, key=lambda state: -len(state.seats))
    asked = {"round": draft, "entry": short.seats[0].entry, "table": full.table.number}
    assert declined(moves.move_player, **asked).code == "full"
    moves.move_player(round=draft, entry=full.seats[0].entry, table=short.table.number, **LAN)
    assert len(state_of(short.table).seats) == 4
    transitions.publish_round(round=draft, **LAN)
    assert declined(moves.move_player, **asked).code == "published"


def test_a_draft_with_a_withdrawn_player_is_not_published():
    tournament = new()
    draft = days.draw(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    assert declined(transitions.publish_round, round=draft).code == "out_of_date"


def test_a_round_can_be_taken_back_only_until_something_is_recorded():
    tournament = new()
    transitions.take_back_round(round=days.publish(tournament), **LAN)
    assert (agenda(tournament).step, Session.objects.count()) == (Step.PUBLISH, 0)
    round = days.publish(tournament)
    days.open_with_a_play(round.tables.first())
    assert declined(transitions.take_back_round, round=round).code == "started"


def test_a_round_ended_early_scales_a_short_table_and_gives_nothing_to_one_that_never_played():
    tournament = new(8, rotation(games=4))
    round = days.publish(tournament)
    played, idle = seating(round)
    days.play_table(round.tables.first(), 2)
    assert "Table 1" in declined(transitions.end_round, round=round).message
    transitions.end_round(round=round, early=True, **LAN)
    scores = days.scores(tournament)
    assert [scores[name] for name in sorted(played)] == [12, 8, 4, 0]
    assert {scores[name] for name in idle} == {0}
    assert set(days.places(tournament)) == set(played)


def test_a_table_takes_no_game_after_its_last():
    table = days.play(days.publish(new(4))).tables.get()
    with pytest.raises(Declined, match="has played"):
        days.play_table(table)


def test_on_the_clock_a_table_finishes_the_game_in_hand_and_can_get_extra_time():
    round = days.publish(new(8, rotation(games=None, minutes=30)))
    transitions.start_clock(round=round, **LAN)
    _first, second = round.tables.all()
    tables.give_extra_time(table=second, minutes=10, **LAN)
    with at(round.clock_started_at + timedelta(minutes=35)):
        assert len(board(round).playing) == 2
        days.play(round)
    assert [state.table for state in board(round).playing] == [second]


def test_a_round_keeps_its_length_across_a_clock_change(organiser):
    tournament = new(4, rotation(games=None, minutes=60), time_zone="America/Los_Angeles")
    round = days.publish(tournament)
    with at(datetime(2026, 11, 1, 8, 30, tzinfo=UTC)):  # 01:30 PDT
        transitions.start_clock(round=round, **LAN)
    assert "Ends at 01:30 PST" in organiser.get(tournament.get_absolute_url()).text


@pytest.fixture
def to_confirm():
    table = days.play(days.publish(new(4, needs_confirmation=True))).tables.get()
    return table, list(table.seats.all()), state_of(table).session.log.seq


def test_results_need_a_second_player(to_confirm):
    table, seats, seq = to_confirm
    for _ in range(2):
        disputes.confirm_results(seat=seats[0], seq=seq)
    assert declined(transitions.end_round, round=table.round).code == "unconfirmed"
    disputes.confirm_results(seat=seats[1], seq=seq)
    assert state_of(table).confirmed


def test_a_change_to_the_log_asks_the_players_again(to_confirm):
    table, seats, seq = to_confirm
    for seat in seats[:2]:
        disputes.confirm_results(seat=seat, seq=seq)
    record(table.session, 'P01: penalty 1 "late"')
    assert not state_of(table).confirmed
    with pytest.raises(Behind):
        disputes.confirm_results(seat=seats[2], seq=seq)


def test_a_dispute_holds_the_round_until_an_official_accepts_the_results(to_confirm):
    table, seats, seq = to_confirm
    disputes.dispute_results(seat=seats[3], reason="I was third")
    assert agenda(table.round.tournament).step is Step.SETTLE_DISPUTE
    assert declined(transitions.end_round, round=table.round, early=True).code == "disputed"
    disputes.accept_results(table=table, seq=seq, disputes=[table.disputes.get().pk], **LAN)
    assert agenda(table.round.tournament).step is Step.END_ROUND


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("classic", "2413\n\n 2, 4, 1, 3 ", [4, 0, 6, 2]),
        ("lu", "3 0 12 3\n1 2 0 4", [3.5, 4, 3, 1.5]),
    ],
)
def test_a_paper_sheet_is_keyed_in_by_seat(rules, text, expected):
    tournament = new(4, rotation(games=2), rules=rules)
    round = days.publish(tournament)
    session = round.tables.get().session
    key_in(session=session, text=text, seq=session.log.seq, **LAN)
    assert [days.scores(tournament)[name] for name in seating(round)[0]] == expected


@pytest.mark.parametrize("wrong", ["1223", "123", "0123", "An: pass"])
def test_a_sheet_with_a_slip_names_its_line_and_records_nothing(wrong):
    table = days.publish(new(4, rotation(games=2))).tables.get()
    asked = {"session": table.session, "text": f"1234\n{wrong}", "seq": table.session.log.seq}
    assert declined(key_in, **asked).message.startswith(f"Line 2, game 2, “{wrong}”")
    assert state_of(table).played == 0


@pytest.mark.parametrize(
    "stages",
    [
        [],
        [FINAL],
        [rotation(cut=4)],
        [rotation(games=None)],
        [rotation(), FINAL, rotation()],
        [rotation(), StagePlan("knockout", cut=8, games=1)],
        [rotation(), StagePlan("knockout", cut=4, games=1), FINAL],
        [rotation(), StagePlan("final", cut=5, games=1)],
        [rotation(51)],
    ],
)
def test_stages_that_cannot_be_played_are_refused(stages):
    tournament = new(0)
    declined(set_stages, tournament=tournament, stages=stages)
    assert [stage.length for stage in tournament.stages.all()] == [2]


def test_later_rounds_can_be_shortened_and_played_ones_stay():
    tournament = new(4, rotation(3, games=2))
    days.play_round(tournament)
    before = days.scores(tournament)
    set_stages(tournament=tournament, stages=[rotation(2, games=1)], **LAN)
    assert (days.scores(tournament), days.draw(tournament).games) == (before, 1)
    assert "begun" in str(
        declined(set_stages, tournament=tournament, stages=[FINAL._replace(kind="swiss", cut=None)])
    )


def test_only_a_tournament_that_has_not_begun_is_deleted():
    begun, mistake = new(), new()
    days.publish(begun)
    days.draw(mistake)
    delete_tournament(tournament=mistake, **LAN)
    assert declined(delete_tournament, tournament=begun).code == "started"
    assert list(Tournament.objects.all()) == [begun]
