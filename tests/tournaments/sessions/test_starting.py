"""The start form, and the link with which members start their own tables."""

import pytest
from django.test import Client

from tests.club import exported, start, tap, totals
from tests.tournaments.sessions.test_before_the_deal import as_shown
from tournaments.models import Action, Player, Session
from tournaments.rulesets.saving import add_rule_set
from tournaments.sessions import start_links
from tournaments.sessions.sharing import revoke_table_link

pytestmark = pytest.mark.django_db

FRIENDS = {"seat1": "Hà", "seat2": "Khoa", "seat3": "Lan"}


@pytest.fixture
def link():
    return start_links.open_start_link(author="lan").get_absolute_url()


def start_own(link, **typed):
    phone = Client()
    phone.url = phone.post(link, as_shown(phone, link, **FRIENDS | typed)).url
    return Session.objects.latest("pk"), phone


def test_the_form_remembers_the_last_table(organiser):
    before = start(rules="lu, twos_in_runs=yes", stake="0.5", direction="anticlockwise")
    organiser.post("/sessions/new/", as_shown(organiser, "/sessions/new/"))
    again = Session.objects.exclude(pk=before.pk).get()
    assert set(exported(before).splitlines()) < set(exported(again).splitlines())


def test_rare_rules_are_behind_more_unless_they_were_played_last(organiser):
    def in_sight():
        page = organiser.get("/sessions/new/")
        return [named.key for _value, named, _chosen in page.context["form"].usual_rules()]

    assert in_sight() == ["classic", "southern", "dem-la", "northern"]
    ours = add_rule_set(name="Ours", rules="southern, frozen=7", author="lan")
    start(rules="viet-cong")
    assert in_sight() == [str(ours.pk), "classic", "southern", "viet-cong"]


def test_an_error_behind_more_is_told_at_the_top_and_opens_it(organiser):
    page = organiser.post("/sessions/new/", as_shown(organiser, "/sessions/new/", every="0")).text
    assert page.index('href="#id_every"') < page.index('name="seat1"')
    assert '<details id="more" open>' in page


def test_members_start_a_table_land_in_its_recorder_and_find_it_again(link):
    session, phone = start_own(link)
    assert phone.url == session.links.get().get_absolute_url()
    assert tap(phone, session, "Result Hà, Khoa, Lan").status_code == 201
    assert Action.objects.first().author == str(session.start_link)
    assert f"/sessions/{session.pk}/record/" in phone.get(link).text
    assert session.get_absolute_url() in phone.get("/").text
    assert as_shown(phone, link).items() >= FRIENDS.items()


def test_their_undo_never_takes_the_table_away(link):
    session, phone = start_own(link)
    assert [tap(phone, session, "undo").status_code for _ in range(2)] == [201, 422]


def test_a_stranger_learns_the_clubs_rules_and_none_of_its_names(link, outsider, organiser):
    start(rules="southern", name="Secret night")
    session, phone = start_own(link)
    pages = [link, f"/sessions/{session.pk}/seats/", f"/sessions/{session.pk}/table/"]
    assert not any(name in phone.get(path).text for path in pages for name in ("Bình", "Secret"))
    assert "Khoa" not in outsider.get(link).text
    assert as_shown(outsider, link)["preset"] == "southern"
    organiser.post("/club/tables/", {"action": "show-names"})
    assert all("Bình" in phone.get(path).text for path in pages)
    organiser.post("/club/tables/", {"action": "revoke"})
    assert "Bình" not in phone.get(pages[1]).text


def test_members_change_their_own_stake_until_an_official_does(link, organiser):
    session, phone = start_own(link)
    path = f"/sessions/{session.pk}/table/"
    for client, stake, total in (phone, "5", "-10"), (organiser, "1", "-12"), (phone, "9", "-14"):
        client.post(path, as_shown(client, path, stake=stake))
        tap(phone, session, "Result Hà, Khoa, Lan")
        assert totals(session)["Lan"] == total


@pytest.mark.parametrize(("also", "status"), [({}, 201), ({"stop": "on"}, 403)])
def test_a_revoked_link_starts_nothing_and_its_tables_play_on_unless_stopped(
    link, organiser, also, status
):
    session, phone = start_own(link)
    form = as_shown(phone, link)
    organiser.post("/club/tables/", {"action": "revoke"} | also)
    organiser.post("/club/tables/", {"action": "link"})
    assert (phone.post(link, form).status_code, Session.objects.count()) == (403, 1)
    assert tap(phone, session, "Result Hà, Khoa, Lan").status_code == status


def test_a_link_starts_only_so_many_tables_an_hour(link, outsider, monkeypatch):
    monkeypatch.setattr(start_links, "TABLES_AN_HOUR", 1)
    start_own(link)
    page = outsider.post(link, as_shown(outsider, link, seat1="Mai", seat2="Nam"))
    assert "within an hour" in page.text
    assert (Session.objects.count(), Player.objects.count()) == (1, 3)


def test_the_others_follow_by_a_code_that_only_watches(link, outsider):
    other = start()
    session, phone = start_own(link)
    address = phone.get(f"/sessions/{session.pk}/followers/").context["watch"]
    assert session.links.get().secret not in address
    assert outsider.get(address.replace("/follow/", "0/follow/")).status_code == 403
    assert outsider.get(address).url == session.get_absolute_url()
    pages = [f"/sessions/{session.pk}/{page}" for page in ("", "record/", "seats/", "followers/")]
    statuses = [outsider.get(path).status_code for path in (*pages, other.get_absolute_url())]
    assert statuses == [200, 302, 302, 302, 302]
    revoke_table_link(session=session)
    assert [outsider.get(path).status_code for path in (pages[0], address)] == [302, 403]


def test_the_api_makes_shows_and_revokes_the_link(api, outsider):
    path = "/api/v1/club/start-link/"
    assert api.get(path).status_code == 404
    made = api.post(path, {"suggests_names": True}, format="json").json()
    assert api.post(path, {}, format="json").json() == api.get(path).json() == made
    session, _phone = start_own(made["url"])
    assert api.delete(f"{path}?stop_tables=true").status_code == 204
    assert outsider.get(made["url"]).status_code == 403
    assert session.links.get().revoked_at
    api.patch("/api/v1/club/", {"phones_may_mend": False}, format="json")
    assert api.get(f"/api/v1/sessions/{session.pk}/").json()["phone_may_mend"] is False
