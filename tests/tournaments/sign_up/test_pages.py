from datetime import time

import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import entered, opened, signed, states
from tournaments.accounts import throttling
from tournaments.models import Action, Player, SignUp
from tournaments.players.adding import add_player, private_link
from tournaments.sign_up.forms import PageForm
from tournaments.sign_up.pages import page_for, set_page

pytestmark = pytest.mark.django_db

PHONE = "0903 123 456"


def at(name, page, *more):
    return reverse(name, args=[page.tournament_id, *more])


def test_the_public_page_has_the_facts_and_no_names(outsider):
    cup = days.new(2, entry_fee="50k", currency="VND", prizes=["60%", "100k"])
    page = opened(cup=cup, venue="<b>Quán Mây</b>", starts=time(19, 30), cap=5)
    text = outsider.get(page.get_absolute_url()).text
    for fact in ("&lt;b&gt;Quán Mây", "19:30", "50,000", "60%", "3 places are left"):
        assert fact in text
    assert "P01" not in text
    assert outsider.get(reverse("rule-sheet", args=[cup.rules])).status_code == 200
    calendar = outsider.get(reverse("sign-up-calendar", args=[page.secret]))
    assert calendar["Content-Type"] == "text/calendar; charset=utf-8"


def test_signing_up_gives_a_private_link_and_opens_nothing_else(outsider):
    page = opened(2)
    answer = outsider.post(page.get_absolute_url(), {"name": "An", "contact": PHONE}, follow=True)
    link = SignUp.objects.get().get_absolute_url()
    assert answer.redirect_chain == [(link, 302)]
    assert "You are in" in answer.text
    for name in ("tournament", "entries", "standings"):
        assert outsider.get(at(name, page)).status_code == 302
    assert link in outsider.get(page.get_absolute_url()).text
    assert link not in Client().get(page.get_absolute_url()).text


def test_the_same_name_from_the_same_browser_takes_no_second_place(outsider):
    address = opened().get_absolute_url()
    link = outsider.post(address, {"name": "Lý Hòa"}).url
    assert outsider.post(address, {"name": "lý  hoà", "contact": PHONE}).url == link
    outsider.post(f"{link}withdraw/")
    assert outsider.post(address, {"name": "Lý Hòa"}).url == link
    only = SignUp.objects.get()
    assert (only.contact, states(only)) == (PHONE, ["entered"])
    assert Client().post(address, {"name": "Lý Hòa"}).url != link
    assert outsider.post(address, {"name": "Lý Hòa", "contact": "hoa@example.com"}).url != link


def test_namesakes_in_two_teams_can_sign_up_on_one_phone(outsider):
    address = opened(asks_team=True).get_absolute_url()
    for team in ("Huế", "Vinh", "huế"):
        outsider.post(address, {"name": "An", "team": team})
    assert [each.team for each in SignUp.objects.all()] == ["Huế", "Vinh"]


def test_the_address_of_a_map_can_be_tapped(outsider):
    page = opened(venue="Mây https://example.com/a", details="<i> https://example.com/b")
    text = outsider.get(page.get_absolute_url()).text
    assert 'Mây <a href="https://example.com/a"' in text
    assert '&lt;i&gt; <a href="https://example.com/b"' in text


def test_today_names_those_whom_a_draw_would_leave_out(organiser):
    page, member = opened(3, cap=4), add_player(name="Hùng")
    hung, _waiting = signed(page, "Hung", "P01")
    today = page.tournament.get_absolute_url()
    assert "A place is kept for Hung. No draw takes them" in organiser.get(today).text
    organiser.post(at("confirm-sign-up", page, hung.pk), {"player": member.pk})
    assert "A place is kept" not in organiser.get(today).text


def test_a_members_own_page_leads_to_the_public_page_unless_it_is_taken_down(outsider):
    page = opened(1)
    link = private_link(Player.objects.get())
    assert page.get_absolute_url() in outsider.get(link).text
    set_page(tournament=page.tournament, status="hidden", **LAN)
    assert page.secret not in outsider.get(link).text


def test_a_near_name_is_told_nothing_of_the_member(outsider):
    add_player(name="Trần Hùng", note="Râu")
    text = outsider.post(opened().get_absolute_url(), {"name": "Tran Hung"}, follow=True).text
    assert "Your place is kept" in text
    assert "Râu" not in text
    assert "member" not in text


@pytest.mark.parametrize("name", ["", "x" * 500, "An\nBình", "An\0"])
def test_a_bad_name_is_refused_and_the_rest_is_kept(outsider, name):
    answer = outsider.post(opened().get_absolute_url(), {"name": name, "contact": PHONE})
    assert PHONE in answer.text
    assert answer.context["by_name"].errors
    assert not SignUp.objects.exists()


def test_withdrawing_asks_first_and_can_be_taken_back(outsider):
    [an] = signed(opened(), "An")
    address = reverse("withdraw-sign-up", args=[an.secret])
    assert "Withdraw An?" in outsider.get(address).text
    assert states(an) == ["entered"]
    assert "Sign up again" in outsider.post(address, follow=True).text
    assert "You are in" in outsider.post(an.get_absolute_url(), follow=True).text


def test_a_member_with_their_link_signs_up_in_one_tap(outsider):
    page, member = opened(), add_player(name="Hùng")
    address, tap = page.get_absolute_url(), {"member": member.pk}
    outsider.post(address, tap)
    assert entered(page) == []
    outsider.get(private_link(member))
    assert "Sign up as Hùng" in outsider.get(address).text
    assert "another player’s link" in outsider.post(address, {"member": member.pk + 1}).text
    assert "You are in" in outsider.post(address, tap, follow=True).text
    assert entered(page) == ["Hùng"]


def test_a_member_whom_the_organiser_entered_can_withdraw_when_sign_up_is_closed(outsider):
    page, member = opened(1, status="closed"), Player.objects.get()
    outsider.get(private_link(member))
    assert "P01 is entered" in outsider.get(page.get_absolute_url()).text
    link = outsider.post(page.get_absolute_url(), {"member": member.pk}).url
    outsider.post(f"{link}withdraw/")
    assert entered(page) == []


def test_a_page_that_is_taken_down_is_gone_but_private_links_work(outsider):
    page = opened()
    [an] = signed(page, "An")
    set_page(tournament=page.tournament, status="hidden", **LAN)
    assert outsider.get(page.get_absolute_url()).status_code == 403
    assert page.secret not in outsider.get(an.get_absolute_url()).text


def test_one_address_has_room_for_a_hall_and_then_waits(outsider, monkeypatch):
    assert throttling.SIGN_UPS > 1000
    monkeypatch.setattr(throttling, "SIGN_UPS", 1)
    address = opened().get_absolute_url()
    outsider.post(address, {"name": "An"})
    refused = outsider.post(address, {"name": "Bình"})
    assert (refused.status_code, refused.has_header("Retry-After")) == (429, True)
    assert 'value="Bình"' in refused.text
    assert outsider.post(address, {"name": "Bình"}, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_contact_details_are_for_organisers_alone(organiser, referee):
    page = opened()
    [an] = signed(page, "An", contact=PHONE)
    assert PHONE in organiser.get(at("sign-ups", page)).text
    assert referee.get(at("sign-ups", page)).status_code == 403
    assert PHONE not in referee.get(an.get_absolute_url()).text
    assert PHONE not in str(list(Action.objects.values()))


def test_the_organiser_makes_the_page_and_saves_it_again(organiser):
    cup = days.new(0)
    address = reverse("sign-up-settings", args=[cup.pk])
    assert organiser.get(reverse("sign-ups", args=[cup.pk])).url == address
    typed = {"status": "open", "ends": "22:00", "details": "One\r\nTwo", "cap": 16}
    assert "Give the time at which it starts" in organiser.post(address, typed).text
    typed["starts"] = "19:00"
    assert 'class="qr"' in organiser.post(address, typed, follow=True).text
    shown = PageForm(page=page_for(cup))["shown"].value()
    assert organiser.post(address, typed | {"shown": shown, "cap": 20}).status_code == 302
    page = page_for(cup)
    assert (page.details, page.starts, page.cap) == ("One\nTwo", time(19), 20)
    assert page.secret in organiser.get(at("sign-up-poster", page)).text


def test_the_organiser_confirms_lets_in_and_removes(organiser):
    page, member = opened(cap=1), add_player(name="Hùng")
    hung, an, junk = signed(page, "Hung", "An", "asdf")
    assert "It is Hùng" in organiser.get(at("sign-ups", page)).text
    organiser.post(at("confirm-sign-up", page, hung.pk), {"player": member.pk})
    organiser.post(at("let-in", page, an.pk))
    assert entered(page) == ["Hùng", "An"]
    ticked = {"sign_up": junk.pk}
    assert "Remove these sign-ups?" in organiser.post(at("remove-sign-ups", page), ticked).text
    assert states(junk) == [1]
    organiser.post(at("remove-sign-ups", page), ticked | {"sure": 1})
    stale = organiser.post(at("let-in", page, junk.pk), follow=True)
    assert "That sign-up has been removed." in stale.text
