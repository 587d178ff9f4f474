"""What a tournament asks of its tables' sessions."""

from random import Random

import pytest

from engine import Scoresheet
from tests.club import checked, edit_of, event, record, totals
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, new, rotation
from tournaments.corrections.previews import cuts_moved_by
from tournaments.demo.games import simulate
from tournaments.maintenance.club_audit import verify_club
from tournaments.organising.setup import finish_tournament
from tournaments.rounds.transitions import end_round
from tournaments.sessions.closing import reopen_session
from tournaments.sessions.sharing import open_table_link, revoke_table_link
from tournaments.standings.awards import update_all_awards
from tournaments.standings.exports import all_games

pytestmark = pytest.mark.django_db


def finished():
    tournament = new(4, rotation(1), entry_fee="10", prizes=["100%"])
    table = days.play_round(tournament).tables.get()
    finish_tournament(tournament=tournament, **LAN)
    return tournament, table.session


def test_a_preview_warns_of_the_cut_that_a_correction_would_move_and_saves_nothing():
    tournament = new(8, rotation(1), FINAL)
    table = days.play_round(tournament).tables.first()
    days.publish(tournament)
    first, second, third, last = sorted(str(seat.entry) for seat in table.seats.all())
    before = totals(table.session)

    def moved(*order):
        edit = edit_of(table.session, 1, result=event(f"Result {', '.join(order)}"))
        cuts = cuts_moved_by(session=table.session, number=1, edit=edit)
        return [(str(*cut.left_out), str(*cut.let_in)) for cut in cuts]

    assert moved(second, first, third, last) == []
    assert moved(first, third, second, last) == [(third, second)]
    assert totals(table.session) == before


def test_a_game_voided_after_the_end_moves_the_prize():
    tournament, session = finished()
    reopen_session(session=session, **LAN)
    record(session, 'Void "a marked deck"')
    assert {entry.prize for entry in tournament.entries.all()} == {0}


def test_a_void_game_is_played_again():
    table = days.play(days.publish(new(4))).tables.get()
    record(table.session, 'Void "misdeal"')
    days.play_table(table)
    assert table.session.log.games.count() == 2


def test_revoking_a_tables_link_stops_its_card_from_leading_to_the_next(outsider):
    round = days.publish(new(4))
    card, session = round.tournament.cards.get(), round.tables.get().session
    assert outsider.get(card.get_absolute_url()).status_code == 302
    revoke_table_link(session=session)
    open_table_link(session=session)
    assert outsider.get(card.get_absolute_url()).status_code == 403


def test_verify_finds_a_changed_prize_and_rebuild_mends_it():
    tournament, _session = finished()
    tournament.entries.filter(place=4).update(prize=40)
    assert f"prizes of tournament {tournament.pk} " in verify_club().later_fault
    update_all_awards()
    assert verify_club().later_fault is None


def test_in_the_export_no_table_owes_the_one_above_it_a_deal_a_lead_or_a_tribute():
    tournament, due = new(8, rotation(2, games=2), rules="san-jose"), []
    for seed in range(2):
        round = days.publish(tournament)
        for table in round.tables.all():
            simulate(table.session, Random(seed), games=2)
            due += checked(table.session)["games"]
        end_round(round=round, **LAN)
    games = Scoresheet("".join(all_games(tournament))).report()["games"]
    assert [(game["payouts"], game["findings"]) for game in games] == [
        (g["payouts"], []) for g in due
    ]
