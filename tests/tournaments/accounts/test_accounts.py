from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from replays.errors import Declined
from tests.club import start
from tienlen.cli import accounts as command
from tournaments.accounts.club import change_club, the_club
from tournaments.accounts.invitations import invite, invite_first_organiser
from tournaments.accounts.officials import change_role, deactivate_account, reactivate_account
from tournaments.accounts.passwords import offer_password_reset
from tournaments.accounts.tokens import command_line_token, create_token, owner_of
from tournaments.common.actions import log_action
from tournaments.models import ApiToken, Invitation, Official, PasswordReset, Role
from tournaments.players.adding import add_player
from tournaments.players.identities import rename_player

pytestmark = pytest.mark.django_db

PASSWORD = "ba-bich-13"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def official(name):
    return Official.objects.get(username=name)


def join(link, name, **more):
    return Client().post(
        link, {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more
    )


def can_sign_in(name, password=PASSWORD):
    return Client().post("/sign-in/", {"username": name, "password": password}).status_code == 302


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def press(client, name, action, **fields):
    path = f"/club/officials/{official(name).pk}/"
    return client.post(path, {"action": action, **fields}, follow=True)


def test_the_first_link_claims_and_names_the_club():
    join(invite_first_organiser(), "lan", club="CLB Huế")
    assert (official("lan").role, the_club().name) == ("organiser", "CLB Huế")
    assert invite_first_organiser() is None


@pytest.mark.parametrize("role", Role.values)
def test_an_invitation_makes_one_account_with_its_role(organiser, role):
    page = organiser.post("/club/", {"action": "invite", "guest": "Minh", "role": role})
    link = urlsplit(page.context["link"]).path
    assert link.split("/")[2] not in str(Invitation.objects.values().get())
    assert "Minh" in organiser.get("/club/").text
    assert [join(link, name).status_code for name in ("minh", "mai")] == [302, 403]
    assert official("minh").role == role


def test_a_withdrawn_or_expired_invitation_opens_nothing(organiser):
    links = [invite(guest=guest, role=Role.REFEREE, author="lan") for guest in ("Minh", "Mai")]
    organiser.post(f"/club/invitations/{Invitation.objects.get(guest='Minh').pk}/withdraw/")
    Invitation.objects.filter(guest="Mai").update(expires_at=timezone.now())
    assert [join(link, "minh").status_code for link in links] == [403, 403]


@pytest.mark.parametrize(("first", "second"), [("minh", "MINH"), ("đức", "ĐỨC")])
def test_two_names_may_not_differ_only_by_case_and_either_signs_in(first, second):
    join(invite(guest="a", role=Role.REFEREE, author="lan"), first)
    link = invite(guest="b", role=Role.REFEREE, author="lan")
    assert "already" in join(link, second).text
    assert can_sign_in(second)
    assert join(link, "another").status_code == 302


def test_the_database_refuses_a_name_in_another_case(organiser):
    with pytest.raises(IntegrityError):
        Official.objects.create_user("LAN")


@pytest.mark.parametrize("action", ["role", "deactivate"])
def test_the_last_organiser_cannot_step_down(organiser, referee, action):
    command_line_token()
    assert "only organiser" in press(organiser, "lan", action, role="referee").text
    press(organiser, "khoa", "role", role="organiser")
    press(organiser, "lan", action, role="referee")
    assert organiser.get("/club/").status_code != 200
    with pytest.raises(Declined, match="only organiser"):
        change_role(official=official("khoa"), role=Role.REFEREE, author="khoa")


def test_a_deactivated_account_loses_every_way_in_until_it_is_reactivated(organiser, referee):
    khoa = official("khoa")
    token = create_token(official=khoa, name="scores")
    links = [
        offer_password_reset(official=khoa, author="lan"),
        offer_password_reset(official=official("lan"), author="khoa"),
        invite(guest="himself", role=Role.ORGANISER, author="khoa"),
    ]
    deactivate_account(official=khoa, author="lan")
    assert not any([is_signed_in(referee), can_sign_in("khoa", "long enough"), owner_of(token)])
    assert [Client().get(link).status_code for link in links] == [403, 403, 403]
    press(organiser, "khoa", "reactivate")
    assert can_sign_in("khoa", "long enough")


@pytest.mark.parametrize(
    "deactivate",
    [
        lambda khoa: deactivate_account(official=khoa, author="lan"),
        lambda khoa: Official.objects.filter(pk=khoa.pk).update(is_active=False),
    ],
    ids=["now", "as release 0.1 did"],
)
def test_reactivating_an_account_revives_no_browser_or_token(organiser, referee, deactivate):
    token = create_token(official=official("khoa"), name="scores")
    deactivate(official("khoa"))
    press(organiser, "khoa", "reactivate")
    assert (is_signed_in(referee), owner_of(token)) == (False, None)
    referee.post("/sign-in/", {"username": "khoa", "password": "long enough"})
    assert is_signed_in(referee)


def test_reactivating_an_active_account_ends_nothing(referee):
    token = create_token(official=official("khoa"), name="scores")
    reactivate_account(official=official("khoa"), author="lan")
    assert (is_signed_in(referee), owner_of(token)) == (True, official("khoa"))


@pytest.mark.parametrize("by", ["reset", "change"])
def test_a_new_password_ends_the_accounts_tokens_and_links_and_nobody_elses(organiser, referee, by):
    lan, khoa = official("lan"), official("khoa")
    tokens = [create_token(official=each, name="scores") for each in (lan, khoa)]
    links = [
        own := offer_password_reset(official=lan, author="(command line)"),
        offer_password_reset(official=khoa, author="lan"),
        invite(guest="a thief", role=Role.ORGANISER, author="lan"),
        invite(guest="Mai", role=Role.REFEREE, author="minh"),
    ]
    assert owner_of(tokens[0]) == lan
    if by == "reset":
        Client().post(own, NEW_PASSWORD)
    else:
        sent = {"action": "password", "old_password": "long enough", **NEW_PASSWORD}
        organiser.post("/account/", sent)
    assert [owner_of(token) for token in tokens] == [None, khoa]
    assert [Client().get(link).status_code for link in links] == [403, 403, 403, 200]


def test_changing_a_password_takes_the_old_one_and_signs_other_browsers_out(referee):
    other = Client()
    other.force_login(official("khoa"))
    referee.post("/account/", {"action": "password", "old_password": "wrong", **NEW_PASSWORD})
    assert not can_sign_in("khoa")
    referee.post("/account/", {"action": "password", "old_password": "long enough", **NEW_PASSWORD})
    assert (can_sign_in("khoa"), is_signed_in(referee), is_signed_in(other)) == (True, True, False)


def test_another_organisers_link_resets_a_password_once(organiser, referee, outsider):
    first, link = (press(organiser, "khoa", "reset").context["link"] for _ in range(2))
    assert outsider.get(first).status_code == 403
    outsider.post(link, NEW_PASSWORD)
    assert (can_sign_in("khoa"), is_signed_in(outsider), is_signed_in(referee)) == (
        True,
        True,
        False,
    )
    assert Client().get(link).status_code == 403


def test_a_reset_link_lasts_a_day_and_is_not_for_oneself(organiser, referee):
    assert "Ask another organiser" in press(organiser, "lan", "reset").text
    link = offer_password_reset(official=official("khoa"), author="lan")
    PasswordReset.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(link).status_code == 403


def test_the_command_line_prints_a_reset_link(organiser, monkeypatch):
    monkeypatch.setattr(command, "open_club", lambda data, create: None)
    assert "accounts: lan." in CliRunner().invoke(command.reset_password, ["lam"]).stderr
    link = CliRunner().invoke(command.reset_password, ["Lan"]).stdout.strip()
    Client().post(urlsplit(link).path, NEW_PASSWORD)
    assert can_sign_in("lan")


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(organiser):
    secret = organiser.post("/account/", {"action": "token", "name": "Big screen"}).context[
        "secret"
    ]
    page = organiser.get("/account/").text
    assert "Big screen" in page
    assert secret not in f"{page} {ApiToken.objects.values().get()}"
    organiser.post(f"/account/tokens/{ApiToken.objects.latest('pk').pk}/revoke/")
    assert owner_of(secret) is None


def test_only_an_organiser_revokes_somebody_elses_token(organiser, referee):
    command_line_token()
    path = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert [client.post(path).status_code for client in (referee, organiser)] == [404, 302]


def test_a_currency_holds_for_what_is_started_afterwards(organiser):
    before = start()
    organiser.post("/club/", {"action": "settings", "name": "CLB Huế", "currency": "VND"})
    before.refresh_from_db()
    assert (the_club().name, before.currency, start().currency) == ("CLB Huế", "", "VND")
    with pytest.raises(Declined, match="XYZ"):
        change_club(name="CLB Huế", currency="XYZ", author="lan")


def test_the_log_shows_present_names_as_text(organiser, django_assert_max_num_queries):
    players = [add_player(name=f"An {number}", author="lan") for number in range(10)]
    rename_player(player=players[0], name="<b>{count}</b>", author="lan")
    log_action("lan", "From an older release: {gone}.")
    with django_assert_max_num_queries(7):
        page = organiser.get("/club/log/").text
    assert "Added &lt;b&gt;{count}&lt;/b&gt;." in page
    assert "From an older release: {gone}." in page


def test_a_referee_cannot_manage_players_or_accounts(referee):
    an, khoa = add_player(name="An").pk, official("khoa").pk
    paths = [
        *("/club/", "/club/log/", f"/club/officials/{khoa}/", "/club/invitations/1/withdraw/"),
        *("/players/import/", "/players.csv", f"/players/{an}/edit/"),
    ]
    assert {referee.post(path).status_code for path in paths} == {403}
