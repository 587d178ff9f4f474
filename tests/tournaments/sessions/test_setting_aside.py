"""Renaming and redating a session, and setting aside one that was made by mistake."""

from datetime import date
from decimal import Decimal

import pytest

from replays.errors import Declined
from tests.club import RESULT, exported, record, run_import, start, tap
from tests.tournaments import days
from tournaments.models import Action, Player, Rating
from tournaments.money.ledger import balances, evening_balances
from tournaments.money.payments import mark_paid
from tournaments.players.adding import private_link
from tournaments.profiles.profile import record_of
from tournaments.ratings.upkeep import catch_up, is_stale
from tournaments.ratings.verification import first_fault
from tournaments.seasons.events import events_of
from tournaments.seasons.planning import plan_season
from tournaments.sessions.details import set_aside

pytestmark = pytest.mark.django_db

UPSET = "Result Dũng, Chi, Bình, An"


def edit(organiser, session, action, **fields):
    return organiser.post(f"/sessions/{session.pk}/edit/", {"action": action} | fields)


def ratings():
    catch_up()
    assert (is_stale(), first_fault()) == (False, None)
    return dict(Rating.objects.values_list("player", "mu"))


def owed(found):
    return {str(party): amount for party, amount in found.items() if amount}


def test_set_aside_it_counts_nowhere_and_brought_back_it_counts_again(organiser, api):
    season = plan_season(name="All", first_day=date.min, last_day=date.max, author="lan")
    start(RESULT)
    an = Player.objects.get(name="An")
    pages = ["/", "/games/", private_link(an), f"/ledger/players/{an.pk}/"]

    def club():
        lists = [api.get(f"/api/v1/{path}/").json()["count"] for path in ("sessions", "games")]
        named = ["Mistake" in organiser.get(path).text for path in pages]
        figures = balances(""), ratings(), events_of(season), record_of(an)[0].games
        return lists, named, *figures

    without = club()
    mistake = start(UPSET, "Game", UPSET, name="Mistake", date=date(2020, 1, 1))
    with_it = club()
    assert all(with_it[1])
    edit(organiser, mistake, "set-aside")
    assert club() == without
    assert "Mistake" in organiser.get("/sessions/set-aside/").text
    assert api.get("/api/v1/sessions/?set_aside=true").json()["count"] == 1
    edit(organiser, mistake, "bring-back")
    assert club() == with_it


@pytest.mark.parametrize("for_the_evening", [True, False])
def test_a_payment_towards_it_stands_to_its_payers_credit(organiser, for_the_evening):
    session = start(RESULT)
    an, dung = (Player.objects.get(name=name) for name in ("An", "Dũng"))
    paid = {"payer": dung, "payee": an, "amount": Decimal(1), "currency": "", "key": "k"}
    mark_paid(**paid, author="lan", session=session if for_the_evening else None)
    before = balances(""), evening_balances(session)
    assert "1 payment went towards it" in organiser.get(f"/sessions/{session.pk}/edit/").text
    edit(organiser, session, "set-aside")
    assert owed(balances("")) == {"Dũng": 1, "An": -1}
    edit(organiser, session, "bring-back")
    assert (balances(""), evening_balances(session)) == before


def test_only_officials_see_it_and_nobody_records_in_it(organiser, table_link, session):
    organiser.post(f"/sessions/{session.pk}/sharing/", {"action": "share"})
    set_aside(session=session, aside=True, author="lan")
    assert tap(table_link, session, RESULT).status_code == 403
    assert table_link.get(session.get_absolute_url())["Tienlen-Denied"] == "set_aside"
    assert organiser.get(session.get_absolute_url()).status_code == 200
    with pytest.raises(Declined, match="set aside"):
        record(session, RESULT)
    set_aside(session=session, aside=False, author="lan")
    assert tap(table_link, session, RESULT).status_code == 201


def test_its_games_can_be_imported_afresh():
    session = start(RESULT)
    set_aside(session=session, aside=True, author="lan")
    assert run_import(exported(session)).state == "done"


def test_a_new_date_moves_it_in_the_ratings_and_is_logged(organiser):
    start(RESULT, date=date(2026, 1, 2))
    session = start(UPSET, date=date(2026, 1, 3))
    before = ratings()
    edit(organiser, session, "save", name="Tết", date="2026-01-01")
    assert ratings() != before
    assert "2026-01-01" in organiser.get(f"/sessions/{session.pk}/log.tln")["Content-Disposition"]
    assert [action.facts["session"] for action in Action.objects.all()[:2]] == ["Tết", "Tết"]


def test_the_api_changes_what_it_is_sent_and_leaves_a_tournaments_table_whole(api, session):
    changes = {"name": "Tết", "date": "2026-02-17", "set_aside": True, "phone_may_mend": False}
    changed = api.patch(f"/api/v1/sessions/{session.pk}/", changes, format="json").json()
    assert changed.items() >= (changes | {"shared": False}).items()
    path = f"/api/v1/sessions/{days.publish(days.new(4)).tables.get().session_id}/"
    before = api.get(path).json()
    refused = api.patch(path, {"shared": True, "set_aside": True}, format="json").json()
    assert (refused["error"]["code"], api.get(path).json()) == ("tournament_table", before)
    assert api.patch(path, {"shared": True}, format="json").json()["shared"]
