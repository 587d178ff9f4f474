from decimal import Decimal
from uuid import uuid4

import pytest

from replays.errors import Declined
from replays.recording.writing import undo
from tests.club import correct, event, record
from tests.tournaments.figures import night, play, player, tournament
from tournaments.models import Action, Club, Payment
from tournaments.money.accounts import accounts_of, balances_of
from tournaments.money.ledger import balances, currencies, evening_balances
from tournaments.money.payments import mark_paid, withdraw_payment
from tournaments.money.sources import party_name
from tournaments.profiles.merging import merge_players
from tournaments.ratings.upkeep import catch_up

pytestmark = pytest.mark.django_db


def ledger(currency=""):
    """By name, after showing that it cancels, and that each account adds up to its balance."""
    found = balances(currency)
    assert sum(found.values()) == 0
    for party, balance in found.items():
        assert sum(line.change for line in accounts_of(party).get(currency, [])) == balance
    return {party_name(party): balance for party, balance in found.items()}


def pay(payer, payee, amount, **fields):
    parties = {"payer": payer and player(payer), "payee": payee and player(payee)}
    usual = {"currency": "", "key": uuid4().hex, "author": "lan"}
    return mark_paid(**parties, amount=Decimal(amount), **usual | fields)


def test_payouts_add_up_exactly_across_sessions():
    night("An, Bình, Chi", stake="0.1")
    night("An, Chi", "An, Chi", stake="0.1")
    assert ledger() == {"An": Decimal("0.3"), "Bình": Decimal("0.1"), "Chi": Decimal("-0.4")}


def test_each_currency_has_a_ledger_of_its_own():
    Club.objects.create(pk=1, currency="VND")
    assert currencies() == ["VND"]
    night("An, Bình", stake="5000")
    night("Bình, An", currency="USD")
    night("Bình, An", currency="EUR", for_stakes=False)
    tournament({"An": {"fee": 3}}, currency="")
    assert currencies() == ["VND", "", "USD"]
    assert ledger("VND") == {"An": 5000, "Bình": -5000}
    assert ledger("EUR") == {}
    assert balances_of(player("An")) == {"": -3, "USD": -1, "VND": 5000}


def test_fees_are_owed_to_the_club_and_prizes_by_it():
    tournament({"An": {"fee": 10, "prize": 15}, "Bình": {"fee": 10}, "Chi": {}})
    assert ledger() == {"The club": 5, "An": 5, "Bình": -10}
    assert [(line.kind, line.amount) for line in accounts_of(None)[""]] == [
        ("fee", 20),
        ("prize", -15),
    ]
    pay("Bình", None, 10)
    pay(None, "An", 5)
    assert ledger() == {"The club": 0, "An": 0, "Bình": 0}


@pytest.mark.parametrize("worker", [catch_up, lambda: None], ids=["tallied", "no worker"])
def test_new_games_corrections_and_undos_flow_through_at_once(worker):
    session = night("An, Bình")
    changes = [
        (lambda: play(session, "An, Bình"), 2),
        (lambda: correct(session, 1, result=event("Result Bình, An")), 0),
        (lambda: undo(log=session.log, author="lan"), -1),
    ]
    for change, balance in changes:
        worker()
        change()
        assert ledger()["An"] == balance
    worker()
    assert ledger()["An"] == -1


def test_a_penalty_in_a_void_game_is_still_owed():
    record(night("An, Bình"), 'An: penalty 3 "looked"', 'Void "misdeal"')
    assert ledger() == {"An": -3, "Bình": 3}


def test_lines_run_in_order_of_date_with_the_balance_after_each():
    night("An, Bình", "An, Bình", day=9, name="Later")
    night("Bình, An", day=2, name="Sooner")
    lines = [(line.title, line.balance) for line in accounts_of(player("An"))[""]]
    assert lines == [("Sooner, 1 game", -1), ("Later, 2 games", 1)]


def test_a_withdrawn_payment_stays_in_the_account_and_counts_for_nothing():
    night("An, Bình")
    payment = pay("Bình", "An", 1)
    assert ledger() == {"An": 0, "Bình": 0}
    for _ in range(2):
        withdraw_payment(payment=payment, author="lan")
    assert ledger() == {"An": 1, "Bình": -1}
    assert [line.withdrawn for line in accounts_of(player("An"))[""] if line.kind != "games"] == [
        True
    ]
    assert Action.objects.filter(phrase__contains="{payee}").count() == 2


def test_one_key_records_one_payment(session):
    assert pay("An", "Chi", 5, key="click") == pay("An", "Chi", 5, key="click")
    with pytest.raises(Declined, match="another payment"):
        pay("An", "Chi", 6, key="click")
    assert Payment.objects.count() == 1


@pytest.mark.parametrize(
    ("payment", "fields", "code"),
    [
        (("An", "An", 1), {}, "same_party"),
        ((None, None, 1), {}, "same_party"),
        *[(("An", None, x), {}, "bad_amount") for x in ("0", "-1", "0.00001", "1e99", "NaN")],
        (("An", None, 1), {"currency": "ZZZ"}, "wrong_currency"),
    ],
)
def test_a_payment_that_makes_no_sense_is_declined(session, payment, fields, code):
    with pytest.raises(Declined) as declined:
        pay(*payment, **fields)
    assert declined.value.code == code


def test_merged_players_have_one_account_and_a_payment_between_them_cancels_itself():
    night("An, Bình")
    night("Chi, Bình")
    pay("An", "Chi", 5)
    catch_up()
    merge_players(keep=player("An"), duplicate=player("Chi"), author="lan")
    assert ledger() == {"An": 2, "Bình": -2}


def test_an_evening_holds_its_own_games_and_payments_only():
    night("An, Bình")
    tonight = night("Bình, An", "Bình, An")
    pay("Bình", "An", 7)
    pay("An", "Bình", "0.5", session=tonight)
    owed = Decimal("1.5")
    assert evening_balances(tonight) == {player("An"): -owed, player("Bình"): owed}
