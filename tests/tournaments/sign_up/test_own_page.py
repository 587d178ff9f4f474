"""What a member's own page says of the waiting lists that they are on."""

import pytest

from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import opened, signed
from tournaments.organising.setup import delete_tournament, finish_tournament
from tournaments.players.adding import add_player, private_link
from tournaments.sign_up.deciding import confirm, remove
from tournaments.sign_up.signing_up import sign_up_again, sign_up_member, withdraw

pytestmark = pytest.mark.django_db


@pytest.fixture
def an():
    return add_player(name="An")


@pytest.fixture
def news(an, outsider):
    """What An's open page gets when it next asks. Nothing, if it is thought to be up to date."""
    link = private_link(an)
    asked = {"version": outsider.get(link).context["version"]}

    def news():
        if (answer := outsider.get(link, asked)).status_code == 200:
            asked["version"] = answer.context["version"]
        return answer.text

    return news


def test_an_open_page_follows_its_member_up_the_list_and_into_a_place(an, news):
    page = opened(cap=1)
    first, second = signed(page, "Giang", "Khoa")
    own = sign_up_member(page=page, player=an)
    shown = news()
    assert "Number 2 on the waiting list" in shown
    assert own.get_absolute_url() in shown
    withdraw(sign_up=second)
    assert "Number 1 on the waiting list" in news()
    withdraw(sign_up=first)
    shown = news()
    assert "You are in. Your table shows here" in shown
    assert "waiting list" not in shown


@pytest.mark.parametrize(
    "end",
    [
        lambda own: withdraw(sign_up=own),
        lambda own: remove(page=own.page, sign_ups=[own], **LAN),
        lambda own: delete_tournament(tournament=own.page.tournament, **LAN),
        lambda own: (
            days.play_round(own.page.tournament),
            finish_tournament(tournament=own.page.tournament, **LAN),
        ),
    ],
    ids=["withdrawn", "removed", "deleted", "finished"],
)
def test_the_number_goes_when_the_wait_is_over(an, news, end):
    own = sign_up_member(page=opened(4, cap=4), player=an)
    assert "Number 1 on the waiting list" in news()
    end(own)
    shown = news()
    assert "Your balance" in shown
    assert "waiting list" not in shown


def test_a_typed_name_shows_once_it_is_confirmed_and_two_sign_ups_show_as_one(an, news):
    [typed] = signed(page := opened(1, cap=1), "An")
    assert news() == ""
    confirm(sign_up=typed, player=an, **LAN)
    assert "Number 1 on the waiting list" in news()
    sign_up_member(page=page, player=an)
    assert news().count("on the waiting list") == 1


def test_whoever_withdrew_and_waits_again_is_not_also_called_withdrawn(an, news):
    own = sign_up_member(page=(page := opened(cap=1)), player=an)
    signed(page, "Giang")
    withdraw(sign_up=own)
    assert "<p>Withdrawn</p>" in news()
    sign_up_again(sign_up=own)
    shown = news()
    assert "Number 1 on the waiting list" in shown
    assert "Withdrawn" not in shown
