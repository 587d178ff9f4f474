"""After a hand-in, the ledger agrees with the phone."""

from decimal import Decimal

import pytest
from django.urls import reverse

from tests.club import correct, event, run_import
from tests.replays.pocket.phone import Phone
from tests.tournaments.sessions.importing.pages import answer, upload
from tournaments.models import Payment, Player, Session
from tournaments.money.ledger import balances, evening_balances
from tournaments.money.payments import mark_paid, withdraw_payment
from tournaments.players.adding import add_player
from tournaments.players.identities import rename_player

pytestmark = pytest.mark.django_db

AN = "Result An, Bình, Chi, Dũng"


@pytest.fixture
def phone():
    """An +20, Bình +10, Chi −10 and Dũng −20, on an earlier day."""
    phone = Phone()
    fields = {"id": "kitchen1", "players": ["An", "Bình", "Chi", "Dũng"], "rules": "southern"}
    phone.send("sessions/new/", fields | {"stake": "10"}, now="2024-03-01T20:00:00+07:00")
    phone.id = "kitchen1"
    phone.taps(AN)
    return phone


def owed():
    found = balances("")
    assert {p: n for p, n in evening_balances(Session.objects.get()).items() if n} == {
        p: n for p, n in found.items() if n
    }
    return {player.name: amount for player, amount in found.items() if amount}


def hand_in(phone, **options):
    return run_import(phone.export(), **options).result


def states(result):
    return [each["state"] for each in result["sessions"][0]["payments"]]


def organiser_marks(payer, payee, amount, session=None):
    payer, payee = (Player.objects.get(name=name) for name in (payer, payee))
    facts = {"amount": Decimal(amount), "currency": "", "key": f"key{Payment.objects.count()}"}
    return mark_paid(payer=payer, payee=payee, author="lan", session=session, **facts)


def test_an_unpaid_evening_of_an_earlier_day_is_owed(phone):
    hand_in(phone)
    assert owed() == phone.unpaid() == {"An": 20, "Bình": 10, "Chi": -10, "Dũng": -20}


def test_games_after_a_full_payment_are_owed(phone):
    phone.pay_up()
    assert hand_in(phone)["sessions"][0]["paid_in_full"]
    assert owed() == {}
    phone.taps(AN)
    hand_in(phone)
    assert owed() == phone.unpaid() != {}
    phone.pay_up()
    assert states(run_import(phone.text).result) == ["new", "new", "known", "known"]
    assert (owed(), hand_in(phone)["code"]) == ({}, "duplicate")


def test_the_page_shows_payments_and_takes_them_when_only_they_are_new(phone, organiser):
    hand_in(phone)
    phone.pay("Dũng", "An", 20)
    page = upload(organiser, phone.export())
    assert "Dũng → An: <strong>20</strong>" in page.text
    assert "As marked on the phone" in page.text
    assert not Payment.objects.exists()
    answer(organiser, page)
    assert owed() == {"Bình": 10, "Chi": -10}


@pytest.mark.parametrize("club_saw_it", [True, False])
def test_a_payment_that_was_taken_back_stays_so_whatever_copy_comes(phone, club_saw_it):
    unpaid = phone.export()
    phone.pay("Dũng", "An", 20)
    paid = phone.export()
    run_import(paid if club_saw_it else unpaid)
    phone.withdraw(0)
    assert states(hand_in(phone)) == ["withdrawn"]
    assert (run_import(paid).result["code"], owed()["Dũng"]) == ("duplicate", -20)
    withdrawn = phone.export()
    phone.pay("Dũng", "An", 20)
    hand_in(phone)
    assert {run_import(old).result["code"] for old in (unpaid, paid, withdrawn)} == {"duplicate"}
    assert owed() == phone.unpaid()


@pytest.mark.parametrize("is_general", [False, True])
@pytest.mark.parametrize(
    "marked",
    [
        [("Dũng", "An", 20)],
        [("Dũng", "An", 5)],
        [("Dũng", "An", 10), ("Dũng", "Bình", 10), ("Chi", "An", 10)],
    ],
)
def test_what_the_organiser_has_recorded_counts_once(phone, marked, is_general):
    hand_in(phone)
    for each in marked:
        organiser_marks(*each, session=None if is_general else Session.objects.get())
    phone.pay_up()
    hand_in(phone)
    assert owed() == {}
    phone.taps(AN)
    phone.pay_up()
    hand_in(phone)
    assert (owed(), hand_in(phone)["code"]) == ({}, "duplicate")


def test_a_payment_that_was_entered_before_the_hand_in_counts_once(phone):
    for name in ("An", "Dũng"):
        add_player(name=name)
    organiser_marks("Dũng", "An", 20)
    phone.pay_up()
    assert sorted(states(hand_in(phone))) == ["new", "recorded"]
    assert (owed(), hand_in(phone)["code"]) == ({}, "duplicate")


def test_a_general_payment_for_games_that_the_club_had_only_some_of_counts_once(phone):
    hand_in(phone)
    phone.taps(AN)
    organiser_marks("Dũng", "An", 40)
    phone.pay("Dũng", "An", 40)
    result = hand_in(phone)
    assert (states(result), result["warnings"]) == (["recorded"], [])
    assert (owed(), hand_in(phone)["code"]) == (phone.unpaid(), "duplicate")
    phone.taps(AN)
    phone.pay_up()
    hand_in(phone)
    assert owed() == {}


@pytest.mark.parametrize("amounts", [[20], [5, 15], [40]])
def test_a_general_payment_that_may_be_the_phones_is_pointed_out(phone, amounts):
    run_import(f'[Rules "southern"]\n[Stake "10"]\nSeats An, Bình, Chi, Dũng\n{AN}')
    organiser_marks("Chi", "Bình", 10)
    for amount in amounts:
        organiser_marks("Dũng", "An", amount)
    phone.pay("Dũng", "An", 20)
    warnings = hand_in(phone, preview=True)["warnings"]
    for amount, warning in zip(amounts, warnings, strict=True):
        assert f"also has a payment of {amount} from Dũng to An" in warning["message"]


def test_entering_a_payment_after_a_phone_has_brought_one_asks_first(phone, organiser):
    phone.pay("Dũng", "An", 20)
    hand_in(phone)
    payer, payee = (Player.objects.get(name=name).pk for name in ("Dũng", "An"))
    address = reverse("payments")
    sent = {"payer": payer, "payee": payee, "amount": "20", "key": "one"}
    page = organiser.post(address, sent)
    assert "The ledger has 20 from Dũng to An already" in page.text
    assert 'type="checkbox" name="is_another"' in page.text
    assert owed() == phone.unpaid()
    organiser.post(address, sent | {"is_another": "on"})
    organiser.post(address, sent | {"key": "two"})
    assert balances("")[Player.objects.get(pk=payer)] == 40


@pytest.mark.parametrize("plays", [[], ["An: 3S"]])
def test_a_game_that_was_undone_after_a_hand_in_is_pointed_out_until_it_is_void(phone, plays):
    told = "The club has a result that this copy lacks, in game 2,"
    phone.taps(*plays, AN)
    hand_in(phone)
    phone.taps("undo")
    assert told in hand_in(phone)["message"]
    phone.pay_up()
    assert told in hand_in(phone)["warnings"][0]["message"]
    correct(Session.objects.get(), 2, result=event('Void "undone"'))
    assert (owed(), told in hand_in(phone)["message"]) == ({}, False)


def test_what_the_organiser_withdrew_or_added_stays_and_is_pointed_out(phone):
    phone.pay("Dũng", "An", 20)
    hand_in(phone)
    withdraw_payment(payment=Payment.objects.get(), author="lan")
    organiser_marks("Chi", "Bình", 10, Session.objects.get())
    phone.taps(AN)
    result = hand_in(phone)
    assert (states(result), owed()["Dũng"], owed()["Chi"]) == (["overruled"], -40, -10)
    assert "that the phone has not" in result["warnings"][0]["message"]


@pytest.mark.parametrize("phone_knows", [False, True])
def test_games_after_the_organiser_called_it_settled_are_owed(phone, phone_knows):
    hand_in(phone, settled=True)
    if phone_knows:
        phone.pay_up()
    phone.taps(AN)
    hand_in(phone)
    assert owed() == {"An": 20, "Bình": 10, "Chi": -10, "Dũng": -20}
    phone.pay_up()
    hand_in(phone)
    assert owed() == {}


def test_payments_follow_a_player_who_was_matched_or_renamed(phone):
    phone.pay("Dũng", "An", 20)
    hand_in(phone, players={"Dũng": add_player(name="Trần Dũng").pk})
    rename_player(player=Player.objects.get(name="Chi"), name="Bé Út", author="lan")
    phone.pay_up()
    hand_in(phone)
    assert (owed(), Player.objects.count()) == ({}, 4)


def test_a_payment_is_the_same_one_after_a_player_is_renamed_on_the_phone(phone):
    phone.pay("Dũng", "An", 20)
    hand_in(phone)
    assert run_import(phone.export().replace("Dũng", "Hai")).result["code"] == "duplicate"
    phone.withdraw(0)
    run_import(phone.export().replace("Dũng", "Hai"))
    assert (owed(), Payment.objects.count()) == (phone.unpaid(), 1)


def test_a_file_that_is_cut_short_is_refused(phone):
    phone.taps(AN)
    for text in (phone.text, phone.export()):
        for cut in (text[: text.index("Game 2")], text[:-9]):
            assert run_import(cut).result["code"] == "file_cut_short"
    assert not Session.objects.exists()


@pytest.mark.parametrize("amount", ['"-20"', '"NaN"', '"0.00001"', "20", '"20'])
def test_a_damaged_note_of_payments_is_pointed_out(phone, amount):
    phone.pay("Dũng", "An", 20)
    result = run_import(phone.export().replace('"20"', amount)).result
    assert "cannot be read" in result["warnings"][0]["message"]
    assert owed()["Dũng"] == -20
