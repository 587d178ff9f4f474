"""A debt is asked for until it is paid, on whichever page, and never after."""

import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from html import unescape
from random import Random
from threading import Barrier

import pytest
from django.db import connection

from engine.messages.wording import plain
from replays.errors import Declined
from replays.transfers import settle
from tests.club import RESULT, correct, event, record
from tests.tournaments.figures import DAY, night, play, player, tournament, words
from tests.tournaments.money.test_ledger import ledger, pay
from tournaments.accounts.club import change_club
from tournaments.models import Payment
from tournaments.money.ledger import balances, evening_balances
from tournaments.money.payments import withdraw_payment
from tournaments.profiles.merging import merge_players

pytestmark = pytest.mark.django_db


def asked(session):
    transfers = settle(evening_balances(session))
    return [f"{payer}>{payee} {plain(amount)}" for payer, payee, amount in transfers]


def settle_club():
    return [
        pay(payer and payer.name, payee and payee.name, amount)
        for payer, payee, amount in settle(balances(""))
    ]


def buttons(client, address):
    """For each Mark as paid on the page, a function that presses it."""
    page = client.get(address).text
    forms = re.findall(r'<form method="post" action="(\?[^"]*)"[^>]*>(.*?)</form>', page, re.S)

    def button(query, form):
        fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
        path = address.partition("?")[0] + unescape(query)
        return lambda **typed: client.post(path, fields | typed, follow=True)

    return [button(*each) for each in forms]


def test_two_open_pages_record_a_transfer_once_though_both_players_have_other_debts(organiser):
    for pair, stake in (("An, Chi", "5"), ("An, Dũng", "1"), ("Bình, Dũng", "6")):
        night(pair, stake=stake)
    # An +6 and Bình +6, Chi −5 and Dũng −7, so Dũng owes An 1 and could afford it twice.
    first, second = (buttons(organiser, "/ledger/settle/") for _ in range(2))
    assert "Dũng pays An 1 Paid" in words(first[1]())
    assert "has been marked since this list was made" in words(second[1]())
    assert Payment.objects.get().amount == 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["club first", "evening first"])
def test_the_club_page_and_an_evening_page_record_a_debt_once(organiser, order):
    session = night("An, Bình")
    pages = [buttons(organiser, f"/{at}/settle/") for at in ("ledger", f"sessions/{session.pk}")]
    for each in order:
        pages[each][0]()
    assert (Payment.objects.count(), ledger(), asked(session)) == (1, {"An": 0, "Bình": 0}, [])


def test_a_transfer_that_a_correction_has_overtaken_is_refused(organiser):
    session = night("An, Bình")
    [press] = buttons(organiser, "/ledger/settle/")
    correct(session, 1, result=event("Result Bình, An"))
    assert "Bình does not owe An 1 now" in words(press())
    assert not Payment.objects.exists()


def test_a_list_refused_for_another_evenings_payment_then_goes_through(organiser):
    first, second = night("An, Bình"), night("An, Bình")
    [press] = buttons(organiser, f"/sessions/{second.pk}/settle/")
    pay("Bình", "An", 1, session=first)
    [press] = buttons(organiser, press().redirect_chain[-1][0])
    press()
    assert ledger() == {"An": 0, "Bình": 0}


def test_a_paid_row_stays_where_it_was(organiser, session):
    record(session, RESULT)
    address = f"/sessions/{session.pk}/settle/"
    page = buttons(organiser, address)[0]()
    assert "An 1 Paid Dũng pays Bình 1 Mark as paid Dũng pays Chi 1 Mark" in words(page)
    # Every page holds one hidden notice, for a script that fails.
    assert 'class="notice' not in page.text.replace('id="failure" class="notice', "", 1)
    page = buttons(organiser, page.redirect_chain[-1][0])[1]()
    assert "An 1 Paid Dũng pays Bình 1 Mark as paid Dũng pays Chi 1 Paid" in words(page)


@pytest.mark.parametrize("for_the_evening", [False, True])
def test_two_programs_record_a_proposed_payment_once(api, for_the_evening):
    session = night("An, Bình")
    [proposed] = api.get("/api/v1/ledger/settlement/").json()["results"]
    sent = {"payer": player("Bình").pk, "payee": player("An").pk, "amount": proposed["amount"]}
    sent |= {"session": session.pk} if for_the_evening else {"since": proposed["since"]}
    answers = [api.post("/api/v1/payments/", sent | {"key": key}).status_code for key in "aab"]
    assert (answers, Payment.objects.count()) == ([201, 201, 422], 1)
    assert api.get(f"/api/v1/ledger/settlement/?session={session.pk}").json()["results"] == []


@pytest.mark.servers
@pytest.mark.django_db(transaction=True)
def test_of_two_organisers_at_one_moment_one_records_the_debt():
    session, together = night("An, Bình"), Barrier(2)

    def mark(fields):
        together.wait()
        try:
            return bool(pay("Bình", "An", 1, **fields))
        except Declined:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(mark, [{"since": 0}, {"session": session}])) == [False, True]


def test_a_partly_settled_club_leaves_the_evening_the_rest(session):
    record(session, RESULT)
    pay("Dũng", "Bình", 1)
    pay("Dũng", "Chi", "0.25")
    assert asked(session) == ["Dũng>An 1", "Dũng>Chi 0.75"]


def test_a_payment_clears_the_oldest_evening_first():
    later, sooner = night("An, Bình", day=9, stake="5"), night("An, Bình", day=2, stake="5")
    pay("Bình", "An", 7)
    assert (asked(sooner), asked(later)) == ([], ["Bình>An 3"])


@pytest.mark.parametrize(("paid", "left"), [(5, 0), (3, 2)])
def test_a_debt_that_ran_through_others_is_left_to_the_clubs_ledger(paid, left):
    chain = [night(pair, stake="5") for pair in ("Bình, An", "Chi, Bình", "Dũng, Chi")]
    pay("An", "Dũng", paid)
    assert list(map(asked, chain)) == [[], [], []]
    assert ledger() == {"An": -left, "Bình": 0, "Chi": 0, "Dũng": left}


def test_evenings_stand_alone_until_a_payment_sets_them_against_each_other():
    first, second = night("An, Bình", stake="5"), night("Bình, An", stake="2")
    night("Chi, Dũng")
    tournament({"An": {"fee": 10}, "Hà": {"prize": 10}})
    pay("Dũng", "Chi", 1)
    pay("An", None, 10)
    assert (asked(first), asked(second)) == (["Bình>An 5"], ["An>Bình 2"])
    pay("Bình", "An", 3)
    assert (asked(first), asked(second)) == ([], [])


def test_what_happens_after_the_club_has_settled_is_asked_for_in_full():
    session = night("An, Bình", stake="5")
    settle_club()
    later = night("An, Bình", stake="3"), night("Bình, An")
    assert list(map(asked, (session, *later))) == [[], ["Bình>An 3"], ["An>Bình 1"]]
    play(session, "Bình, An")
    assert asked(session) == ["An>Bình 5"]
    correct(session, 1, result=event("Result Bình, An"))
    assert asked(session) == ["An>Bình 15"]


def test_a_withdrawn_payment_is_owed_again_unless_another_has_paid_it():
    session = night("An, Bình")
    first, again = pay("Bình", "An", 1), pay("Bình", "An", 1)
    withdraw_payment(payment=first, author="lan")
    assert asked(session) == []
    withdraw_payment(payment=again, author="lan")
    assert asked(session) == ["Bình>An 1"]


def test_money_paid_in_advance_counts_towards_later_games():
    session = night("An, Bình")
    pay("Bình", "An", 2)
    play(session, "An, Bình", "An, Bình")
    assert asked(session) == ["Bình>An 1"]


def test_a_merged_player_keeps_what_was_cleared():
    session = night("An, Bình")
    night("Anh, Chi")
    settle_club()
    merge_players(keep=player("Anh"), duplicate=player("An"), author="lan")
    assert asked(session) == []


def test_payments_of_the_first_release_clear_the_evenings_up_to_their_date():
    old = night("An, Bình", stake="5"), night("Bình, An", stake="2")
    Payment.objects.create(payer=player("Bình"), payee=player("An"), amount=3, date=DAY, key="old")
    new = night("An, Bình", stake="4", day=2), night("Bình, An", day=3)
    due = [[], [], ["Bình>An 4"], ["An>Bình 1"]]
    assert list(map(asked, (*old, *new))) == due
    night("Chi, Dũng")
    pay("Dũng", "Chi", "0.5")
    assert list(map(asked, (*old, *new))) == due


@pytest.mark.parametrize("seed", range(12))
def test_whatever_went_before_a_settled_club_asks_only_for_the_next_game(seed):
    random, names = Random(seed), ["An", "Bình", "Chi", "Dũng", "Hà"]
    tables = [random.sample(names, random.randint(2, 4)) for _ in range(5)]
    sessions = [night(", ".join(table), stake=str(random.randint(1, 4))) for table in tables]
    tournament({tables[0][0]: {"fee": 3}, tables[0][1]: {"fee": 3, "prize": 5}})
    for _ in range(12):
        number = random.randrange(5)
        session, table = sessions[number], tables[number]
        match random.choice(["game", "evening", "any", "club", "withdraw"]):
            case "game":
                play(session, ", ".join(random.sample(table, len(table))))
            case "evening":
                for payer, payee, amount in settle(evening_balances(session))[:1]:
                    pay(payer.name, payee.name, amount, session=session)
            case "any":
                pay(*random.sample(table, 2), random.randint(1, 6))
            case "club":
                settle_club()
            case "withdraw":
                if payments := list(Payment.objects.all()):
                    withdraw_payment(payment=random.choice(payments), author="lan")
    settle_club()
    assert list(map(asked, sessions)) == [[]] * 5
    before = balances("")
    play(sessions[0], ", ".join(tables[0]))
    won = {party: now - before[party] for party, now in balances("").items()}
    assert settle(evening_balances(sessions[0])) == settle(won)
    assert list(map(asked, sessions[1:])) == [[]] * 4


@pytest.mark.parametrize("address", ["/ledger/settle/", "/ledger/payments/"])
def test_an_open_page_keeps_its_currency_when_the_club_changes_its_own(organiser, address):
    night("An, Bình")
    press = buttons(organiser, address)[0]
    change_club(name="Ours", currency="USD", author="lan")
    night("An, Bình")
    press(payer=player("Bình").pk, payee=player("An").pk, amount="1")
    assert (ledger(""), ledger("USD")["An"]) == ({"An": 0, "Bình": 0}, Decimal(1))
