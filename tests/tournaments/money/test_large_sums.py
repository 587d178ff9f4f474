"""Sums past the limit are refused, and a club that has stored some already still opens."""

from datetime import date
from decimal import Decimal

import pytest

from replays.errors import Declined
from replays.recording.writing import undo
from replays.upkeep import rebuilding
from tests.club import correct, event, imported, record, run_import, start, totals
from tests.tournaments.figures import player, tournament
from tests.tournaments.money.test_ledger import ledger, pay
from tournaments.models import Payment, Session
from tournaments.money.ledger import evening_balances
from tournaments.profiles.merging import merge_players
from tournaments.ratings import verification
from tournaments.ratings.upkeep import catch_up
from tournaments.seasons.planning import plan_season

pytestmark = pytest.mark.django_db

STAKE = "1000000000"
PENALTY = 'Bình: penalty 1000 "why"'


def file(*penalties):
    games = ("Game\n" + f"{PENALTY}\n" * count + "Result An, Bình\n" for count in penalties)
    return f'[Stake "{STAKE}"]\nSeats An, Bình\n' + "".join(games)


@pytest.fixture
def huge(monkeypatch):
    """As the first release stored it: each payout fits its column, and their sum does not."""
    with monkeypatch.context() as patch:
        patch.setattr("replays.store.totals.MAX_SUM", Decimal("Infinity"))
        return imported(file(500, 500))


def test_a_line_a_correction_or_a_file_that_passes_the_limit_is_refused():
    session = start("Result An, Bình", players=["An", "Bình"], stake=STAKE)
    refusal = "Game 1 would take what An has won or lost here past 1,000,000,000,000."
    with pytest.raises(Declined, match=refusal):
        record(session, PENALTY)
    with pytest.raises(Declined, match=refusal):
        correct(session, 1, added=(event(PENALTY),))
    assert refusal in run_import(file(1)).result["message"]
    assert (Session.objects.count(), totals(session)["An"]) == (1, STAKE)


@pytest.mark.parametrize("worker", [catch_up, lambda: None], ids=["tallied", "no worker"])
def test_a_club_that_has_stored_huge_sums_opens_with_exact_figures(huge, organiser, api, worker):
    season = plan_season(name="All", first_day=date.min, last_day=date.max, author="lan")
    worker()
    pay("Bình", "An", "0.0001")
    won = Decimal("1000001999999999.9999")
    assert ledger() == {"An": won, "Bình": -won}
    assert evening_balances(huge)[player("An")] == won
    assert verification.first_fault() is None
    an = player("An").pk
    pages = f"""ledger/ ledger/?export=xlsx ledger/settle/ ledger/players/{an}/ players/{an}/
        sessions/{huge.pk}/ sessions/{huge.pk}/settle/ seasons/{season.pk}/ ratings/"""
    calls = f"""ledger/ ledger/settlement/ ledger/account/?player={an} players/{an}/figures/
        seasons/{season.pk}/standings/"""
    for page in pages.split():
        assert organiser.get(f"/{page}").status_code == 200, page
    for call in calls.split():
        assert api.get(f"/api/v1/{call}").status_code == 200, call


def test_a_huge_log_can_be_rebuilt_and_put_right_but_not_made_larger(huge):
    rebuilding.rebuild(huge.log)
    with pytest.raises(Declined, match="Game 2 would take"):
        record(huge, PENALTY)
    correct(huge, 1, result=event("Result Bình, An"))
    record(huge, "Game", "Result Bình, An")
    undo(log=huge.log, author="lan")
    assert ledger()["An"] == 10**15


def test_payments_and_prizes_add_up_past_what_a_column_holds_even_after_a_merge():
    for name in ("An", "Anh"):
        tournament({name: {"prize": 6 * 10**14}})
        Payment.objects.create(payer=player(name), amount=6 * 10**14, key=name)
    merge_players(keep=player("An"), duplicate=player("Anh"), author="lan")
    assert ledger() == {"The club": -24 * 10**14, "An": 24 * 10**14}
