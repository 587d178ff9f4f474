"""A typed name proves nothing."""

import pytest
from django.urls import reverse

from tests.club import start
from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import entered, opened, signed, states
from tournaments.models import Action, Player, SignUp
from tournaments.organising.setup import delete_tournament
from tournaments.players.adding import add_player, private_link, renew_private_link
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.deleting import remove_player
from tournaments.profiles.merging import merge_players
from tournaments.sign_up.deciding import confirm, remove
from tournaments.sign_up.signing_up import sign_up_member, withdraw

pytestmark = pytest.mark.django_db


@pytest.fixture
def hung():
    member = add_player(name="Trần Hùng")
    private_link(member)
    return member


@pytest.mark.parametrize("typed", ["Trần Hùng", "trần hùng", "Tran Hung", "Hùng Trần"])
def test_a_members_name_keeps_a_place_and_enters_nobody(hung, typed):
    page = opened(cap=1)
    assert states(*signed(page, typed, "An")) == ["to_confirm", 1]
    assert (entered(page), list(Player.objects.all())) == ([], [hung])


def test_the_name_of_somebody_who_has_just_signed_up_is_in_doubt_too():
    page = opened(cap=2)
    found = signed(page, "An", "An", "Chi", "Chi")
    assert states(*found) == ["entered", "to_confirm", 1, 2]
    assert [each.in_doubt for each in found] == [False, True, False, True]


def test_typing_an_entrants_name_cannot_withdraw_them():
    page = opened(1)
    [typist] = signed(page, "P01")
    withdraw(sign_up=typist)
    assert (states(typist), entered(page)) == (["withdrawn"], ["P01"])


def test_a_confirmed_match_is_entered_and_never_sees_the_members_link(hung, outsider):
    page = opened(3)
    [typist] = signed(page, "Tran Hung")
    confirm(sign_up=typist, player=hung, **LAN)
    confirm(sign_up=typist, player=hung, **LAN)
    assert days.declined(confirm, sign_up=typist, player=None).code == "settled"
    days.publish(page.tournament)
    text = outsider.get(typist.get_absolute_url()).text
    assert "You are in" in text
    assert "Table 1" in text
    assert hung.secret not in text
    assert outsider.get(f"/p/{typist.secret}/").status_code == 403


@pytest.mark.parametrize(("nickname", "label"), [("", "Trần Hùng (2)"), ("Tí", "Trần Hùng (Tí)")])
def test_somebody_else_of_the_name_becomes_a_member_of_their_own(hung, nickname, label):
    page = opened()
    confirm(sign_up=signed(page, "Trần Hùng")[0], player=None, nickname=nickname, **LAN)
    assert entered(page) == [label]


def test_confirming_a_name_on_the_list_keeps_its_number_and_is_not_asked_again(hung):
    page = opened(cap=1)
    an, namesake, chi = signed(page, "An", "Trần Hùng", "Chi")
    confirm(sign_up=namesake, player=None, **LAN)
    assert states(namesake, chi) == [1, 2]
    withdraw(sign_up=an)
    assert states(namesake, chi) == ["entered", 1]


def test_a_name_that_joined_the_club_while_it_waited_needs_confirming():
    page = opened(cap=1)
    an, chi = signed(page, "An", "Chi")
    add_player(name="Chi")
    withdraw(sign_up=an)
    assert states(chi) == ["to_confirm"]


def test_one_person_who_signed_up_twice_holds_one_place(hung):
    page = opened(1, cap=2)
    again, first, second, chi = signed(page, "P01", "Trần Hùng", "Trần Hùng", "Chi")
    for each in (first, second):
        confirm(sign_up=each, player=hung, **LAN)
    assert states(first, second, chi) == [1, 1, 2]
    confirm(sign_up=again, player=Player.objects.get(name="P01"), **LAN)
    assert states(again, first, second, chi) == ["entered", "entered", "entered", 1]


def test_where_everybody_is_confirmed_a_member_looks_like_a_stranger(hung):
    page = opened(confirms_everybody=True)
    assert states(*signed(page, "Trần Hùng", "An")) == ["to_confirm", "to_confirm"]
    assert list(Player.objects.all()) == [hung]


def test_a_member_who_taps_twice_signs_up_once(hung):
    page = opened()
    assert sign_up_member(page=page, player=hung) == sign_up_member(page=page, player=hung)
    assert entered(page) == ["Trần Hùng"]


def test_removed_junk_leaves_no_member_and_no_name_in_the_log(organiser):
    page = opened(2, cap=4)
    *junk, an = signed(page, "asdf", "qwer", "zxcv", "An")
    days.draw(page.tournament)
    assert remove(page=page, sign_ups=junk, **LAN) == 3
    assert [str(each) for each in Player.objects.all()] == ["An", "P01", "P02"]
    assert states(an) == ["entered"]
    assert "asdf" not in str(list(Action.objects.values()))


def test_removing_keeps_members_and_the_organisers_own_entries(hung):
    page = opened(1)
    first, second, an = signed(page, "P01", "Trần Hùng", "An")
    confirm(sign_up=first, player=Player.objects.get(name="P01"), **LAN)
    confirm(sign_up=second, player=hung, **LAN)
    start()
    remove(page=page, sign_ups=[first, second, an], **LAN)
    assert entered(page) == ["P01"]
    assert Player.objects.filter(name__in=["Trần Hùng", "An"]).count() == 2


def test_a_newcomer_gets_their_own_page_once_they_have_played_and_until_it_is_renewed(outsider):
    page = opened(3)
    [an] = signed(page, "An")
    link = private_link(an.player)
    assert link not in outsider.get(an.get_absolute_url()).text
    round = days.publish(page.tournament)
    seated = outsider.get(an.get_absolute_url()).text
    assert "Round 1 · Table 1" in seated
    assert link not in seated
    days.play(round)
    assert link in outsider.get(an.get_absolute_url()).text
    assert (
        renew_private_link(player=an.player, **LAN) not in outsider.get(an.get_absolute_url()).text
    )


def test_checking_in_gives_a_newcomer_their_own_page_too(outsider, organiser):
    page = opened(cup=days.new(0, needs_check_in=True))
    [an] = signed(page, "An")
    link, entry = private_link(an.player), page.tournament.entries.get()
    assert link not in outsider.get(an.get_absolute_url()).text
    organiser.post(reverse("check-in", args=[page.tournament_id, entry.pk]))
    assert link in outsider.get(an.get_absolute_url()).text


def test_a_newcomer_who_sits_out_is_told_so(outsider):
    page = opened()
    everybody = signed(page, "An", "Bình", "Chi", "Dũng", "Giang")
    days.publish(page.tournament)
    pages = [outsider.get(each.get_absolute_url()).text for each in everybody]
    assert sum("You sit this round out" in text for text in pages) == 1


def test_a_merge_gives_no_typist_the_members_page_and_no_removal_deletes_the_member():
    page, member = opened(), add_player(name="Trần Hùng")
    [typist] = signed(page, "Hùng Râu")
    merge_players(keep=member, duplicate=typist.player, **LAN)
    assert typist.player_secret not in private_link(member)
    assert (states(typist), entered(page)) == (["entered"], ["Trần Hùng"])
    remove(page=page, sign_ups=[typist], **LAN)
    assert list(Player.objects.all()) == [member]


def test_anonymising_takes_the_contact_details_and_leaves_the_entry():
    page = opened(cap=2)
    an, _again, chi = signed(page, "An", "an", "Chi", contact="0903 123 456")
    anonymise_player(player=an.player, **LAN)
    assert list(SignUp.objects.all()) == [chi]
    assert entered(page) == [f"*** {an.player_id}", "Chi"]


def test_sign_ups_go_with_their_player_and_with_their_tournament():
    page = opened()
    an, chi = signed(page, "An", "Chi")
    remove_player(player=an.player, **LAN)
    assert list(SignUp.objects.all()) == [chi]
    delete_tournament(tournament=page.tournament, **LAN)
    assert not SignUp.objects.exists()
