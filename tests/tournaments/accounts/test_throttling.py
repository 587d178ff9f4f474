import pytest
from django.db.models import F
from django.test import Client

from tournaments.accounts import throttling
from tournaments.accounts.invitations import invite
from tournaments.accounts.officials import deactivate_account, reactivate_account
from tournaments.accounts.passwords import offer_password_reset
from tournaments.models import Attempt, Official, Role

pytestmark = pytest.mark.usefixtures("organiser", "referee")

RIGHT, SIGNED_IN, WRONG, THROTTLED = "long enough", 302, 200, 429


def sign_in(password, name="lan", browser=None, place="192.0.2.1"):
    sent = {"username": name, "password": password}
    return (browser or Client()).post("/sign-in/", sent, REMOTE_ADDR=place).status_code


def guess(**options):
    return {sign_in("guess", **options) for _ in range(throttling.PASSWORDS_FROM_ONE_PLACE)}


def guess_from_everywhere():
    for number in range(throttling.PASSWORDS_FROM_EVERYWHERE):
        assert sign_in("guess", place=f"198.51.100.{number}") == WRONG


def test_after_too_many_guesses_even_the_right_password_waits():
    assert guess() == {WRONG}
    assert [sign_in(RIGHT), sign_in(RIGHT, name="LAN")] == [THROTTLED, THROTTLED]


def test_a_name_that_nobody_has_is_throttled_alike_and_is_not_stored():
    assert (guess(name="nobody"), guess(name="nobody")) == ({WRONG}, {THROTTLED})
    assert "nobody" not in str(list(Attempt.objects.values()))


def test_the_wait_ends_however_long_the_guessing_goes_on():
    guess()
    Attempt.objects.update(at=F("at") - throttling.WINDOW / 2)
    assert guess() == {THROTTLED}
    Attempt.objects.update(at=F("at") - throttling.WINDOW / 2)
    assert sign_in(RIGHT) == SIGNED_IN
    assert not Attempt.objects.exists()


def test_one_bad_phone_stops_neither_the_rest_of_the_hall_nor_the_organiser_elsewhere():
    guess()
    assert [sign_in(RIGHT, name="khoa"), sign_in(RIGHT, place="192.0.2.2")] == [SIGNED_IN] * 2


def test_guessing_from_many_places_stops_new_browsers_but_not_one_that_has_signed_in():
    laptop = Client()
    sign_in(RIGHT, browser=laptop)
    laptop.post("/sign-out/")
    guess_from_everywhere()
    assert [sign_in(RIGHT), sign_in(RIGHT, browser=laptop)] == [THROTTLED, SIGNED_IN]


def test_a_trusted_browser_is_limited_too_and_trusted_for_one_account_only():
    laptop = Client()
    sign_in(RIGHT, name="khoa", browser=laptop)
    guess()
    assert sign_in(RIGHT, browser=laptop) == THROTTLED
    guess(name="khoa", browser=laptop)
    assert sign_in(RIGHT, name="khoa", browser=laptop) == THROTTLED


def test_a_reset_link_gets_past_the_guessing(outsider):
    guess_from_everywhere()
    link = offer_password_reset(official=Official.objects.get(username="lan"), author="khoa")
    outsider.post(link, {"new_password1": "ba-bich-13", "new_password2": "ba-bich-13"})
    assert outsider.get("/club/").status_code == 200


def test_tries_that_race_share_one_allowance(rf):
    def race(tries):
        with throttling.trying_password(rf.post("/"), "lan", None):
            if tries > 1:
                race(tries - 1)

    race(throttling.PASSWORDS_FROM_ONE_PLACE)
    with pytest.raises(throttling.Throttled):
        race(throttling.PASSWORDS_FROM_ONE_PLACE + 1)


def test_wrong_links_are_throttled_and_a_right_one_from_the_same_address_still_opens(outsider):
    answers = [outsider.get(f"/welcome/x{n}/") for n in range(throttling.WRONG_SECRETS + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [403, THROTTLED]
    assert 0 < int(answers[-1]["Retry-After"]) <= throttling.WINDOW.total_seconds()
    assert outsider.get(invite(guest="Minh", role=Role.REFEREE, author="lan")).status_code == 200


def test_a_browser_is_not_trusted_again_when_its_account_is_reactivated():
    laptop, khoa = Client(), Official.objects.get(username="khoa")
    sign_in(RIGHT, name="khoa", browser=laptop)
    deactivate_account(official=khoa, author="lan")
    reactivate_account(official=khoa, author="lan")
    guess(name="khoa")
    assert sign_in(RIGHT, name="khoa", browser=laptop) == THROTTLED
