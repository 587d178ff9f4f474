"""Same as last week."""

from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.tournaments.days import FINAL, LAN, declined, entry, names, new, play_round, rotation
from tournaments.entries import entering, lineups
from tournaments.models import KeptApart, Player, Tournament
from tournaments.organising import setup
from tournaments.organising.copying import copy_tournament, regulars
from tournaments.organising.next_week import next_date, next_name
from tournaments.players.adding import player_called
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.merging import merge_players
from tournaments.sign_up.pages import page_for, set_page


def copy(tournament, without=None, **options):
    if without:
        options["players"] = [p for p in regulars(tournament) if p.name not in without]
    return copy_tournament(tournament=tournament, **options, **LAN)


def entered(tournament):
    return sorted(map(str, tournament.entries.all()))


def wishes(tournament):
    pairs = KeptApart.objects.filter(first__tournament=tournament)
    return [sorted([str(pair.first), str(pair.second)]) for pair in pairs]


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Week 2", "Week 3"),
        ("Tuần 09", "Tuần 10"),
        ("Tuần thứ 2", "Tuần thứ 3"),
        ("Week 9 of 12, 2026", "Week 10 of 12, 2026"),
        ("League #99", "League #100"),
        ("League 4", "League 5"),
        ("Cúp Tết 2026", "Cúp Tết 2026 (2)"),
        ("Cúp Tết 2026 (2)", "Cúp Tết 2026 (3)"),
        ("Tối thứ 7 tháng 3", "Tối thứ 7 tháng 3 (2)"),
        ("U18 at 19:30", "U18 at 19:30 (2)"),
        ("Tối 28/3", "Tối 4/4"),
        ("Week 2, 2026-03-28", "Week 3, 2026-04-04"),
        ("x" * 120, "x" * 116 + " (2)"),
    ],
)
def test_the_name_counts_on(name, following):
    assert next_name(name, date(2026, 3, 28), date(2026, 4, 4)) == following


@pytest.mark.parametrize(("today", "coming"), [(1, 14), (7, 14), (14, 14), (15, 21), (28, 28)])
def test_the_date_is_the_next_such_weekday_that_is_not_past(today, coming):
    assert next_date(date(2026, 3, 7), date(2026, 3, today)) == date(2026, 3, coming)


def test_an_empty_call_copies_the_settings_and_players_and_none_of_the_play(api):
    options = {"entry_fee": "10", "prizes": ["60%"], "shared": True, "place_points": [5, 2, 1, 0]}
    last = new(4, rotation(1), FINAL, name="Week 2", **options)
    play_round(last)
    setup.finish_tournament(tournament=last, **LAN)
    before = api.get(f"/api/v1/tournaments/{last.pk}/").json()

    response = api.post(f"/api/v1/tournaments/{last.pk}/copy/")

    assert response.status_code == 201
    made = Tournament.objects.get(follows=last)
    own = {"id": made.pk, "name": "Week 3", "follows": last.pk, "finished": False}
    own |= {"seed": made.seed, "date": str(last.date + timedelta(days=7))}
    assert response.json() == before | own
    assert made.seed != last.seed
    assert made.door_secret != last.door_secret
    assert entered(made) == names(4)
    assert not made.rounds.exists()
    assert set(made.entries.values_list("place", "prize")) == {(None, 0)}


def test_a_call_names_the_copy_and_says_who_is_away_and_who_is_new(api):
    last = new(3)
    body = {"name": "Giao hữu", "date": "2030-01-05", "add": [player_called("An").pk]}
    body["leave_out"] = [entry(last, "P02").player_id]
    api.post(f"/api/v1/tournaments/{last.pk}/copy/", body)
    made = Tournament.objects.get(follows=last)
    assert (made.name, made.date) == ("Giao hữu", date(2030, 1, 5))
    assert entered(made) == ["An", "P01", "P03"]


@pytest.mark.parametrize("body", [{"name": " "}, {"date": "soon"}, {"leave_out": [10**6]}])
def test_a_bad_call_names_its_field_and_makes_nothing(api, body):
    response = api.post(f"/api/v1/tournaments/{new(2).pk}/copy/", body)
    assert response.status_code in (400, 422)
    assert next(iter(body)) in response.text
    assert Tournament.objects.count() == 1


def test_those_who_withdrew_are_back_and_a_substitute_is_not(db):
    last = new(4)
    lineups.withdraw(entry=entry(last, "P01"), **LAN)
    lineups.substitute(entry=entry(last, "P02"), player=player_called("Sub"), **LAN)
    made = copy(last)
    assert entered(made) == names(4)
    assert set(made.entries.values_list("status", "substitute")) == {("present", None)}


def test_a_substitute_who_comes_again_pays_and_a_guest_of_the_club_does_not(db):
    last = new(4, entry_fee="10")
    entering.change_entry(entry=entry(last, "P01"), fixed_table=None, pays_fee=False, **LAN)
    lineups.substitute(entry=entry(last, "P02"), player=player_called("Sub"), **LAN)
    made = copy(last, players=Player.objects.all())
    assert [entry(made, name).fee for name in ("P01", "P02", "Sub")] == [0, 10, 10]


def test_a_substitute_whose_leaver_came_back_is_no_regular_with_a_waived_fee(db):
    last = new(4, entry_fee="10")
    lineups.substitute(entry=entry(last, "P02"), player=player_called("Sub"), **LAN)
    entering.check_in(entry=entry(last, "P02"), **LAN)
    assert entered(copy(last)) == names(4)
    assert entry(copy(last, players=Player.objects.all()), "Sub").fee == 10


def test_with_check_in_nobody_owes_a_fee_until_they_come(db):
    last = new(4, entry_fee="10", needs_check_in=True)
    entering.check_everybody_in(tournament=last, **LAN)
    assert set(copy(last).entries.values_list("status", "fee")) == {("expected", 0)}


def test_check_in_can_be_switched_on_so_that_next_weeks_fees_are_not_owed_tonight(db):
    made = copy(new(4, entry_fee="10"), needs_check_in=True)
    assert set(made.entries.values_list("status", "fee")) == {("expected", 0)}


def test_an_anonymised_player_is_not_entered_and_a_merged_one_is_entered_once(db):
    last = new(4)
    first, second, third, _ = regulars(last)
    anonymise_player(player=first, **LAN)
    merge_players(keep=second, duplicate=third, **LAN)
    assert entered(copy(last)) == ["P02", "P04"]


def test_a_player_who_misses_a_week_comes_back_to_their_team_table_and_wishes(db):
    first = new(8)
    one = entry(first, "P01")
    entering.change_entry(entry=one, fixed_table=2, pays_fee=True, team="Huế", **LAN)
    entering.keep_apart(entry=one, other=entry(first, "P02"), **LAN)
    second = copy(first, without=["P01"])
    third = copy(second, players=regulars(first))
    assert (wishes(second), wishes(third)) == ([], [["P01", "P02"]])
    assert (entry(third, "P01").team, entry(third, "P01").fixed_table) == ("Huế", 2)


def test_a_wish_that_was_taken_back_stays_so(db):
    first = new(8)
    entering.keep_apart(entry=entry(first, "P01"), other=entry(first, "P02"), **LAN)
    second = copy(first)
    assert wishes(second) == [["P01", "P02"]]
    entering.keep_apart(entry=entry(second, "P01"), other=entry(second, "P02"), apart=False, **LAN)
    assert wishes(copy(second)) == []


def test_the_sign_up_page_is_copied_to_an_address_of_its_own(db):
    page = set_page(tournament=new(2), venue="Quán Cô Ba", cap=16, **LAN)
    copied = page_for(copy(page.tournament))
    assert (copied.venue, copied.cap) == ("Quán Cô Ba", 16)
    assert copied.get_absolute_url() != page.get_absolute_url()


def test_deleting_a_week_joins_those_on_either_side(db):
    second = copy(first := new(2))
    third = copy(second)
    setup.delete_tournament(tournament=second, **LAN)
    third.refresh_from_db()
    assert third.follows == first


def test_a_second_copy_can_be_refused(db):
    copy(last := new(2), again=False)
    assert declined(copy_tournament, tournament=last, again=False).code == "already_copied"


def test_the_page_ticks_last_weeks_players_and_lists_the_other_members_after_them(organiser):
    last, an = new(2, name="Week 1"), player_called("An")
    form = organiser.get(reverse("copy-tournament", args=[last.pk])).context["form"]
    assert list(form.fields["players"].widget.notes) == [*regulars(last), an]
    assert form["players"].value() == [player.pk for player in regulars(last)]
    assert form["name"].value() == "Week 2"


def test_a_page_that_was_open_while_somebody_else_copied_says_so_and_keeps_its_ticks(organiser):
    last = new(3, name="Week 1")
    url, ticked = reverse("copy-tournament", args=[last.pk]), entry(last, "P02").player_id
    sent = {"name": "Mine", "date": timezone.localdate(), "players": [ticked]}
    copy(last)
    page = organiser.post(url, sent).text
    assert "“Week 2” has already been made" in page
    assert f'value="{ticked}" checked' in page
    assert 'name="again"' in page
    assert Tournament.objects.count() == 2
    organiser.post(url, sent | {"again": "1"})
    assert entered(Tournament.objects.get(name="Mine")) == ["P02"]
