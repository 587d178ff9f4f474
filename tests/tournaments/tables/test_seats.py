"""The round and the log agree on who sits where."""

from decimal import Decimal

import pytest
from django.urls import reverse

from replays.errors import Declined
from replays.recording.edits import Edit
from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from tests.club import checked, correct, exported, record, tap
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, declined, entry, new, rotation, seated
from tournaments.corrections.previews import cuts_moved_by
from tournaments.entries.entering import check_in
from tournaments.entries.lineups import seat_latecomer, substitute, withdraw
from tournaments.entries.penalties import penalise
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.rounds.moves import exchange_seats
from tournaments.rounds.tables import move_change
from tournaments.rounds.transitions import end_round, publish_round, take_back_round
from tournaments.sessions.recording import undo_last
from tournaments.sessions.setup import change_table
from tournaments.standings import reports
from tournaments.standings.results import results_of
from tournaments.tables.board import board

pytestmark = pytest.mark.django_db

KNOCKOUT = StagePlan("knockout", games=1)


@pytest.fixture
def table():
    """The first of two, with four games to play."""
    return days.publish(new(8, rotation(games=4))).tables.first()


def reseat(table, names, **more):
    change_table(session=table.session, players=names, rules="classic", stake="1", **more, **LAN)


def replace(tournament, name, other="Zed", **options):
    return substitute(entry=entry(tournament, name), player=player_called(other), **options, **LAN)


def winners(table):
    return [next(iter(game["places"])) for game in checked(table.session)["games"]]


def players_in(table):
    return [set(game["places"]) for game in checked(table.session)["games"]]


@pytest.mark.parametrize("door", ["seats and rules", "a line", "a queue", "a correction"])
@pytest.mark.parametrize("stranger", [False, True])
def test_no_door_seats_a_player_of_another_table_or_a_stranger(table, door, stranger):
    days.play_table(table)
    names = seated(table)
    other = "Nobody" if stranger else days.seating(table.round)[1][0]
    doors = {
        "seats and rules": lambda: reseat(table, [other, *names[1:]]),
        "a line": lambda: record(table.session, f"Seats {', '.join([other, *names[1:]])}"),
        "a queue": lambda: reseat(table, names, rotation=Choice(Style.QUEUE, 1, (other,))),
        "a correction": lambda: correct(table.session, 1, exchange=(names[0], other)),
    }
    with pytest.raises(Declined):
        doors[door]()
    assert seated(table) == names


@pytest.mark.parametrize("by_correction", [False, True])
def test_once_two_seats_are_exchanged_a_sheet_goes_by_the_new_order(table, by_correction):
    days.key(table, "1234")
    first, second, *rest = seated(table)
    if by_correction:
        correct(table.session, 1, exchange=(first, second), seats_only=True, onward=True)
    else:
        reseat(table, [second, first, *rest])
    assert seated(table) == [second, first, *rest]
    days.key(table, "1234")
    assert winners(table) == [first, second]


def test_the_order_can_be_changed_once_the_dealer_is_drawn(table):
    names, dealer = seated(table), exported(table.session).splitlines()[-1]
    reseat(table, names[::-1])
    assert (seated(table), exported(table.session).splitlines()[-1]) == (names[::-1], dealer)


def test_a_correction_can_seat_the_one_who_was_to_sit_out():
    tournament = new(5, rotation(games=2))
    round = days.publish(tournament)
    table, [resting] = round.tables.get(), board(round).sitting_out
    days.key(table, "1234")
    absent = seated(table)[0]
    correct(table.session, 1, exchange=(absent, str(resting.entry)), onward=True)
    assert (seated(table)[0], board(round).sitting_out) == (str(resting.entry), [])
    assert absent not in days.places(tournament)


def test_a_substitute_at_a_paper_table_gets_only_the_games_from_the_one_chosen(table):
    tournament, leaver = table.round.tournament, seated(table)[0]
    replace(tournament, leaver, from_game=3)
    days.key(table, "1234\n1234\n4321\n1234")
    assert (days.scores(tournament)[leaver], days.scores(tournament)["Zed"]) == (6, 3)


def test_after_a_withdrawal_a_sheet_has_four_players_and_then_three(table):
    tournament, (_first, leaver, third, _last) = table.round.tournament, seated(table)
    withdraw(entry=entry(tournament, leaver), from_game=3, **LAN)
    days.key(table, "2134\n2134\n213\n213")
    assert (days.scores(tournament)[leaver], days.scores(tournament)[third]) == (6, Decimal("7.5"))


@pytest.mark.parametrize("game", [1, 2])
def test_one_who_was_withdrawn_by_mistake_has_their_own_seat_again(table, game):
    names = seated(table)
    mistaken = entry(table.round.tournament, names[1])
    withdraw(entry=mistaken, from_game=game, **LAN)
    seat_latecomer(entry=mistaken, table=1, from_game=game, **LAN)
    days.key(table, "2134\n" * 3)
    assert (winners(table), seated(table)) == ([names[1]] * 3, names)


def test_the_preview_refuses_a_correction_that_could_not_be_saved(table):
    days.key(table, "1234")
    edit = Edit(exchange=(seated(table)[0], days.seating(table.round)[1][0]))
    with pytest.raises(Declined, match="already has a table"):
        cuts_moved_by(session=table.session, number=1, edit=edit)


def test_one_who_leaves_after_the_round_keeps_every_game_on_its_sheet(table):
    tournament, leaver = table.round.tournament, seated(table)[0]
    replace(tournament, leaver, from_game=5)
    days.key(table, "1234\n" * 4)
    assert winners(table) == [leaver] * 4


def test_the_game_of_a_change_can_be_put_right_until_it_is_recorded(table):
    tournament, names = table.round.tournament, seated(table)
    replace(tournament, names[1])
    assert seated(table)[1] == "Zed"
    move_change(change=table.changes.get(), from_game=2, **LAN)
    assert seated(table) == names
    days.key(table, "2134\n2134")
    assert winners(table) == [names[1], "Zed"]
    assert declined(move_change, change=table.changes.get(), from_game=3).code == "game_begun"


def test_nobody_is_given_a_recorded_game_or_leaves_before_they_came(table):
    tournament, names = table.round.tournament, seated(table)
    days.key(table, "1234")
    assert declined(withdraw, entry=entry(tournament, names[0]), from_game=1).code == "game_begun"
    replace(tournament, names[0], from_game=3)
    assert declined(withdraw, entry=entry(tournament, "Zed"), from_game=2).code == "invalid"


def test_a_seat_that_is_still_taken_is_not_free(table):
    tournament = table.round.tournament
    withdraw(entry=entry(tournament, seated(table)[0]), from_game=3, **LAN)
    [late] = days.enter(tournament, "Late")
    assert declined(seat_latecomer, entry=late, table=1, from_game=2).code == "full"
    seat_latecomer(entry=late, table=1, **LAN)
    days.key(table, "1234\n" * 4)
    assert ["Late" in game for game in players_in(table)] == [False, False, True, True]


def test_the_players_page_asks_from_which_game(table, organiser):
    leaver = entry(table.round.tournament, seated(table)[0])
    form = organiser.get(leaver.get_absolute_url()).context["substitute_form"]
    choices = [str(label) for _value, label in form.fields["from_game"].widget.choices[1:]]
    assert choices == ["Game 1", "Game 2", "Game 3", "Game 4", "After this round"]
    address = reverse("substitute", args=[leaver.tournament_id, leaver.pk])
    organiser.post(address, {"name": "Zed", "from_game": "3"})
    assert (
        f"From game 3: Zed takes the seat of {leaver}"
        in organiser.get(table.get_absolute_url()).text
    )


def test_a_phone_cannot_undo_a_substitution(table):
    phone = days.phone_at(table)
    tap(phone, table.session, days.result(table))
    replace(table.round.tournament, seated(table)[0])
    assert "Ask a referee" in tap(phone, table.session, "undo").json()["error"]["message"]
    assert seated(table)[0] == "Zed"


def test_a_referees_undo_takes_back_the_game_and_the_substitution_waits_for_it(table):
    days.key(table, "1234")
    names = seated(table)
    replace(table.round.tournament, names[0])
    undo_last(session=table.session, **LAN)
    assert seated(table) == names
    days.key(table, "1243\n1234")
    assert winners(table) == [names[0], "Zed"]


def test_a_sit_outs_credit_stays_with_the_player_who_sat_out():
    tournament = new(5, rotation(3))
    days.play_round(tournament)
    [resting] = board(days.publish(tournament)).sitting_out
    before = days.scores(tournament)
    replace(tournament, str(resting.entry))
    assert days.scores(tournament) == before | {"Zed": 0}


@pytest.mark.parametrize("when", ["table done", "round ended", "final drawn"])
def test_a_substitute_for_a_knockout_tables_winner_plays_the_final(when):
    tournament = new(8, KNOCKOUT, FINAL)
    round = days.play(days.publish(tournament))
    through = {name for names in days.seating(round) for name in sorted(names)[:2]}
    if when != "table done":
        end_round(round=round, **LAN)
    if when == "final drawn":
        days.draw(tournament)
    replace(tournament, "P01")
    assert set(days.seating(days.publish(tournament))[0]) == through - {"P01"} | {"Zed"}


def test_a_substitutes_substitute_holds_the_place_in_the_cut():
    tournament = new(8, KNOCKOUT, FINAL)
    days.play_round(tournament)
    replace(tournament, "P01")
    replace(tournament, "Zed", "Yến")
    assert "Yến" in days.seating(days.draw(tournament))[0]


def test_there_is_no_substitute_for_a_player_who_is_out():
    tournament = new(8, KNOCKOUT, FINAL)
    days.play_round(tournament)
    with pytest.raises(Declined, match="P08 has no game left"):
        replace(tournament, "P08")
    assert entry(tournament, "P08").status == "present"


def test_a_leaver_who_is_brought_back_has_their_own_place_in_the_cut_again():
    tournament = new(8, KNOCKOUT, FINAL)
    days.play_round(tournament)
    replace(tournament, "P01")
    check_in(entry=entry(tournament, "P01"), **LAN)
    [final] = days.seating(days.draw(tournament))
    assert ("P01" in final, "Zed" in final) == (True, False)


def test_nobody_walks_into_a_final_past_its_cut():
    tournament = new(8, rotation(1), FINAL)
    days.play_round(tournament)
    days.publish(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    assert declined(seat_latecomer, entry=entry(tournament, "P08"), table=1).code == "cut"
    seat_latecomer(entry=entry(tournament, "P01"), table=1, **LAN)


@pytest.mark.parametrize(("players", "size"), [(8, 2), (8, 3), (4, 2), (4, 3)])
def test_a_small_final_after_a_knockout_seats_only_the_best(players, size):
    tournament = new(players, KNOCKOUT, FINAL._replace(cut=size))
    table_winners = {min(names) for names in days.seating(days.play_round(tournament))}
    [final] = days.seating(days.play_round(tournament))
    assert (len(final), table_winners <= set(final)) == (size, True)
    assert reports.upsets(tournament, results_of(tournament)) == []


def test_after_a_play_off_the_cut_is_neither_by_lot_nor_upset(organiser):
    tournament = new(8, rotation(1), FINAL._replace(cut=3))
    days.play_round(tournament)
    draft = days.draw(tournament)
    lucky, unlucky = (tournament.entries.get(pk=pk) for pk in draft.cut["tied"])
    exchange_seats(round=draft, entry=lucky, other=unlucky, **LAN)
    assert "parted by lot" not in organiser.get(tournament.get_absolute_url()).text
    publish_round(round=draft, **LAN)
    penalise(entry=lucky, points="1", reason="late", **LAN)
    assert reports.upsets(tournament, results_of(tournament)) == []


def test_a_finalist_chosen_by_hand_is_no_change_of_the_figures():
    tournament = new(4, rotation(1), FINAL._replace(cut=2))
    days.play_round(tournament)
    draft = days.draw(tournament)
    exchange_seats(
        round=draft, entry=entry(tournament, "P02"), other=entry(tournament, "P04"), **LAN
    )
    publish_round(round=draft, **LAN)
    assert reports.upsets(tournament, results_of(tournament)) == []


def test_a_round_that_is_taken_back_is_not_published_without_a_leaver_who_is_back(table):
    round, leaver = table.round, table.seats.first().entry
    withdraw(entry=leaver, **LAN)
    take_back_round(round=round, **LAN)
    check_in(entry=leaver, **LAN)
    assert declined(publish_round, round=round).code == "out_of_date"
    assert days.publish(round.tournament).seats.count() == 8
