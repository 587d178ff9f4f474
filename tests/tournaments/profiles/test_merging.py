"""One person who is in the club twice, even within an evening or a tournament."""

from decimal import Decimal
from random import Random

import pytest

from replays.errors import Declined
from replays.models import Event
from replays.reading.history import history
from replays.rotation.next_game import Choice, next_table
from replays.rotation.styles import Style
from tests import club
from tests.club import RESULT, correct, event, record, start, totals
from tests.tournaments import days
from tests.tournaments.days import LAN
from tournaments.entries import entering, lineups, penalties
from tournaments.maintenance.club_audit import verify_club
from tournaments.models import Player, Rating
from tournaments.money.ledger import balances
from tournaments.money.payments import mark_paid
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import add_player, player_called
from tournaments.players.deleting import why_kept
from tournaments.profiles.merging import merge_players
from tournaments.ratings.upkeep import catch_up
from tournaments.rounds.transitions import end_round
from tournaments.sessions.recording import undo_last
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db
SECOND = ("Game", "Seats Dung, An, Bình, Chi", "Result Dung, An, Bình, Chi")


def merge(keep, duplicate):
    merge_players(keep=player_called(keep), duplicate=player_called(duplicate), **LAN)


def stored():
    return list(Event.objects.order_by("pk").values_list("line", "hash"))


def owed():
    return {str(party): amount for party, amount in balances("").items()}


def assert_sound():
    assert verify_club()[2:] == ([], None)
    catch_up()
    assert verify_club()[2:] == ([], None)


def test_within_an_evening_the_two_become_one_and_no_event_changes(organiser):
    session = start(RESULT, *SECOND, *("Game", "Result Chi, Dung, An, Bình"))
    catch_up()
    events, before = stored(), totals(session)
    organiser.get(session.get_absolute_url())

    merge("Dũng", "Dung")

    won = Decimal(before.pop("Dung")) + Decimal(before["Dũng"])
    assert totals(session) == before | {"Dũng": str(won)}
    assert (stored(), owed().get("Dũng", 0)) == (events, won)
    for page in (session.get_absolute_url(), f"/players/{player_called('Dũng').pk}/"):
        assert ">Dung<" not in organiser.get(page).text
    assert_sound()
    assert list(Rating.objects.values_list("games", flat=True)) == [3] * 4
    assert "Dung" not in str(history(session.log, session.log.events.all(), hide_cards=False))


def test_recording_undo_and_corrections_go_on_after_a_merge():
    session = start(RESULT, *SECOND)
    merge("Dũng", "Dung")
    undo_last(session=session, **LAN)
    record(session, "Result An, Dũng, Bình, Chi", "Game", "Seats Em, Dũng", "Result Em, Dũng")
    correct(session, 2, result=event("Result Dũng, Chi, Bình, An"))
    games = club.checked(session)["games"]
    assert [game["places"]["Dũng"] for game in games] == [4, 1, 2]
    assert set(totals(session)) == {*club.PLAYERS, "Em"}
    assert_sound()


def test_a_duplicate_who_waits_beside_the_seated_player_leaves_the_queue():
    session = start(rotation=Choice(Style.LOSER_LEAVES, 1, ("Dung", "Em")))
    merge("Dũng", "Dung")
    session.log.refresh_from_db()
    assert next_table(session.log).rotation.waiting == ("Em",)
    assert_sound()


def test_two_who_were_seated_together_only_before_the_deal_are_merged():
    session = start(players=["An", "Bình", "Dung", "Dũng"])
    with pytest.raises(Declined, match="seated together"):
        merge("Dũng", "Dung")
    change_table(session=session, players=club.PLAYERS, rules="classic", stake="1", **LAN)
    record(session, RESULT)
    merge("Dũng", "Dung")
    assert set(totals(session)) == set(club.PLAYERS)


def test_two_who_sat_in_one_game_stay_two():
    start(RESULT, name="Thứ Sáu")
    with pytest.raises(Declined, match="both sat in game 1 of “Thứ Sáu”"):
        merge("An", "Chi")


def test_a_merge_that_would_make_a_recorded_lead_illegal_says_what_to_do():
    session = start("Result An, Bình", players=["An", "Bình"])
    record(session, "Game", "Seats Anh, Bình", "Bình: 3S")
    with pytest.raises(Declined, match="Game 2 of"):
        merge("An", "Anh")
    assert set(totals(session)) == {"An", "Anh", "Bình"}


def test_a_second_entry_takes_its_fee_with_it_and_leaves_its_wishes_and_penalties():
    cup = days.new(5, entry_fee="10")
    first, second, other = (days.entry(cup, name) for name in ("P01", "P05", "P02"))
    entering.keep_apart(entry=second, other=other, **LAN)
    entering.keep_apart(entry=second, other=first, **LAN)
    penalties.penalise(entry=second, points="1", reason="late", **LAN)
    days.draw(cup)
    merge("P01", "P05")
    assert (owed()["P01"], owed()["None"], first.penalties.count()) == (-10, 40, 1)
    with pytest.raises(Declined, match="keep these apart: P01, P02"):
        days.draw(cup)
    entering.keep_apart(entry=first, other=other, apart=False, **LAN)
    assert [sorted(table) for table in days.seating(days.publish(cup))] == [days.names(4)]


def test_a_substitute_who_is_the_same_person_has_one_row_one_fee_and_every_game():
    cup = days.new(4, days.rotation(1, games=2), entry_fee="10", prizes=["100%"])
    table = days.publish(cup).tables.get()
    days.play_table(table)
    lineups.substitute(entry=days.entry(cup, "P01"), player=add_player(name="P00"), **LAN)
    days.play_table(table)
    merge("P00", "P01")
    end_round(round=cup.rounds.get(), **LAN)
    finish_tournament(tournament=cup, **LAN)
    assert days.scores(cup) == {"P00": 6, "P02": 4, "P03": 2, "P04": 0}
    assert owed()["P00"] == 30
    assert_sound()


def test_a_duplicate_who_was_drawn_at_another_table_gives_up_that_seat():
    cup = days.new(8)
    round = days.publish(cup)
    (real, *_), (ghost, *rest) = days.seating(round)
    days.play_table(days.table_of(round, real))
    merge(ghost, real)
    assert days.seated(round.tables.get(number=2)) == rest
    days.play_table(round.tables.get(number=2))
    end_round(round=round, **LAN)
    assert len(days.scores(cup)) == 7
    assert sum(map(len, days.seating(days.play_round(cup)))) == 7
    assert_sound()


def test_games_at_two_tables_of_a_finished_tournament_all_count(organiser):
    cup = days.new(8, days.rotation(1), days.FINAL, entry_fee="10", prizes=["100%"])
    one, two = map(sorted, days.seating(days.play_round(cup)))
    days.play_round(cup)
    finish_tournament(tournament=cup, **LAN)
    before = days.scores(cup)
    merge(one[2], two[0])
    assert days.scores(cup)[one[2]] == before[one[2]] + before[two[0]]
    assert sum(entry.prize for entry in cup.entries.all()) == 70
    page = organiser.get(days.entry(cup, one[2]).get_absolute_url())
    assert [len(round.games) for round in page.context["record"].rounds] == [2, 1]
    assert organiser.get(f"{cup.get_absolute_url()}standings/").status_code == 200
    assert_sound()


def test_a_name_that_was_mistyped_and_never_played_is_deleted_for_good(organiser):
    session = start(players=["An", "Bình", "Chi", "Dugn"], draw_dealer=True)
    typo = player_called("Dugn")
    edit, sent = f"/players/{typo.pk}/edit/", {"action": "delete", "delete-sure": "on"}
    assert "has a seat in" in organiser.post(edit, sent).text
    change_table(session=session, players=club.PLAYERS, rules="classic", stake="1", **LAN)
    assert organiser.post(edit, sent).status_code == 302
    record(session, RESULT, "Game", "Seats An, Em", "Result Em, An")
    assert sorted(map(str, Player.objects.all())) == [*club.PLAYERS, "Em"]
    assert "Dugn" not in club.exported(session)
    assert history(session.log, session.log.events.all(), hide_cards=False)
    assert_sound()


def test_only_a_player_with_no_games_or_money_can_be_deleted(api):
    start(RESULT)
    cup = days.new(5, entry_fee="10")
    days.draw(cup)
    mark_paid(
        payer=player_called("P01"), payee=None, amount=Decimal(10), currency="", key="k", **LAN
    )
    answers = [
        api.delete(f"/api/v1/players/{player_called(name).pk}/") for name in ("An", "P01", "P02")
    ]
    assert [answer.status_code for answer in answers] == [422, 422, 204]
    assert (cup.entries.count(), "P02" in owed()) == (4, False)
    assert len(days.seating(days.publish(cup))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_any_evening_keeps_its_money_through_two_merges(seed):
    random, others = Random(seed), ["Bình", "Chi", "Dũng", "Em"]
    session = start(players=["An", "Bình"], rules=random.choice(["classic", "san-jose"]))
    for number, name in enumerate(random.sample(["An", "Anh", "Ân"] * 2, 6), 1):
        seats = [name, *random.sample(others, random.randint(1, 3))]
        lines = f"Seats {', '.join(seats)}", f"Result {', '.join(random.sample(seats, len(seats)))}"
        record(session, *["Game"] * (number > 1), *lines)
        if random.random() < 0.3:
            undo_last(session=session, **LAN)
            record(session, lines[1])
        if number > 1 and random.random() < 0.3:
            correct(session, number, added=[event(f'{name}: pays {seats[1]} 1 "a bet"')])
    before = {name: Decimal(total) for name, total in totals(session).items()}
    merge("Anh", "An")
    merge("Ân", "Anh")
    before["Ân"] += before.pop("An") + before.pop("Anh")
    assert {name: Decimal(total) for name, total in totals(session).items()} == before
    assert history(session.log, session.log.events.all(), hide_cards=False)
    assert_sound()


def test_a_seated_player_is_not_offered_for_deletion():
    start()
    assert "has a seat" in why_kept(player_called("An"))
