import pytest

from tests.tournaments import days
from tournaments.models import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    return f"/api/v1/tournaments/{days.new(1).pk}/"


def test_a_page_is_made_by_its_first_change(api, cup):
    assert api.get(f"{cup}sign-up-page/").status_code == 404
    assert api.patch(f"{cup}sign-up-page/", {"cap": 0}).status_code == 400
    api.patch(f"{cup}sign-up-page/", {"cap": 2, "starts": "19:00"})
    page = api.patch(f"{cup}sign-up-page/", {"venue": "Quán Mây"}).json()
    assert (page["cap"], page["taken"], page["takes_sign_ups"]) == (2, 1, True)
    assert f"URL:{page['url']}" in api.get(f"{cup}calendar.ics").text.replace("\r\n ", "")


def test_a_sign_up_from_its_name_to_its_removal(api, cup):
    api.patch(f"{cup}sign-up-page/", {"cap": 2})
    doubt, an = (api.post(f"{cup}sign-ups/", {"name": name}).json() for name in ("p01", "An"))
    assert (doubt["state"], doubt["may_be"][0]["name"], an["number"]) == ("to_confirm", "P01", 1)
    assert api.get(f"{cup}sign-ups/?in_doubt=true").json()["results"] == [doubt]

    def state_after(act, sign_up, body=None):
        return api.post(f"{cup}sign-ups/{sign_up['id']}/{act}/", body).json()["state"]

    assert state_after("confirm", doubt, {"player": None, "nickname": "Tí"}) == "entered"
    assert state_after("let-in", an) == "entered"
    assert state_after("withdraw", an) == "withdrawn"
    assert state_after("again", an) == "waiting"
    assert api.delete(f"{cup}sign-ups/{an['id']}/").status_code == 204
    assert [str(each) for each in Player.objects.all()] == ["P01", "p01 (Tí)"]


def test_those_who_came_after_the_draw_are_listed_with_the_next_step(api):
    cup = days.new(3)
    days.publish(cup)
    days.enter(cup, "An", "Chi")
    late = api.get(f"/api/v1/tournaments/{cup.pk}/sign-ups/late/").json()["arrivals"]
    assert [(each["step"], each["table"]) for each in late] == [("seat", 1), ("next_draw", None)]
