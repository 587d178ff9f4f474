import re
from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.club import RESULT, record
from tests.tournaments.figures import night, player, queries, tournament, words
from tournaments.models import Payment, Player
from tournaments.money.payments import mark_paid
from tournaments.ratings.upkeep import catch_up


def first_transfer(response):
    fields = re.findall(r'name="(payer|payee|amount|key)" value="([^"]*)"', response.text)
    return dict(fields[:4])


def test_a_balance_opens_to_its_lines_and_on_to_the_games(organiser):
    session = night("An, Bình", currency="VND", stake="5000")
    page = organiser.get("/ledger/")
    assert "An +₫5,000 Bình −₫5,000" in words(page)
    account = f"/ledger/players/{player('An').pk}/?currency=VND"
    assert account in page.text
    assert f'href="{session.get_absolute_url()}"' in organiser.get(account).text


def test_the_ledger_is_searched_without_accents(organiser):
    night("An, Bình")
    page = words(organiser.get("/ledger/?q=binh"))
    assert "Bình" in page
    assert "An +1" not in page


def test_marking_each_proposed_transfer_settles_the_club_and_a_double_click_counts_once(organiser):
    night("An, Bình, Chi", stake="1234.5")
    tournament({"Dũng": {"fee": 10}})
    for _ in range(3):
        transfer = first_transfer(organiser.get("/ledger/settle/"))
        for _click in range(2):
            organiser.post("/ledger/settle/", transfer)
    assert "Nobody owes anything" in words(organiser.get("/ledger/settle/"))
    assert sorted(Payment.objects.values_list("amount", flat=True)) == [10, 1234.5, 1234.5]


def test_the_table_sees_its_evening_and_only_an_organiser_marks_it(
    session, table_link, referee, organiser, outsider
):
    record(session, RESULT)
    address = f"/sessions/{session.pk}/settle/"
    transfer = first_transfer(organiser.get(address))
    for visitor in (table_link, referee):
        assert "Dũng pays An 1" in words(visitor.get(address))
        assert visitor.post(address, transfer).status_code == 403
    assert outsider.get(address).status_code == 302
    organiser.post(address, transfer)
    assert "Dũng pays An" not in words(organiser.get(address))
    assert Payment.objects.get().session == session


@pytest.mark.parametrize(
    ("currency", "typed", "outcome"),
    [
        ("VND", "50.000", Decimal(50_000)),
        ("USD", "1,5", Decimal("1.5")),
        ("USD", "1.250", "Write 1250 or 1.25."),
        ("", "-3", "is below zero"),
    ],
)
def test_an_amount_is_read_as_people_type_it(organiser, session, currency, typed, outcome):
    sent = {"payer": player("An").pk, "amount": typed, "key": "k"}
    response = organiser.post(f"/ledger/payments/?currency={currency}", sent)
    if isinstance(outcome, str):
        assert outcome in words(response)
    else:
        assert Payment.objects.values_list("amount", "currency").get() == (outcome, currency)


def test_a_form_reached_by_the_back_button_can_record_a_second_payment(organiser, session):
    sent = {"payer": player("An").pk, "amount": "4", "key": "k"}
    organiser.post("/ledger/payments/", sent)
    asked = organiser.post("/ledger/payments/", sent | {"amount": "5"})
    assert "Send it again" in words(asked)
    key = re.search(r'name="key" value="([^"]*)"', asked.text)[1]
    organiser.post("/ledger/payments/", sent | {"amount": "5", "key": key})
    assert list(Payment.objects.values_list("amount", flat=True)) == [5, 4]


def test_the_form_starts_from_the_account_that_it_was_opened_from(organiser, session):
    pk = player("An").pk
    Player.objects.filter(pk=pk).update(name="<An>")
    page = organiser.get(f"/ledger/payments/?player={pk}").text
    assert re.findall(r'<option value="(\d*)" selected>([^<]*)', page) == [
        (str(pk), "&lt;An&gt;"),
        ("", "The club"),
    ]


def test_a_payment_is_withdrawn_from_the_list(organiser, session):
    organiser.post("/ledger/payments/", {"payee": player("An").pk, "amount": "4", "key": "k"})
    address = f"/ledger/payments/{Payment.objects.get().pk}/withdraw/"
    assert organiser.get(address).status_code == 405
    assert re.search("The club → An 4 .* Withdrawn", words(organiser.post(address, follow=True)))
    assert "The club →" not in words(organiser.get(f"/ledger/payments/?player={player('Chi').pk}"))


def test_exports_keep_names_as_text_and_amounts_as_numbers(organiser):
    night("An, Bình", stake="0.5")
    Player.objects.filter(name="An").update(name="=1+1")
    sheet = load_workbook(BytesIO(organiser.get("/ledger/?export=xlsx").content)).active
    assert list(sheet.values)[1:] == [("=1+1", 0.5, "Points"), ("Bình", -0.5, "Points")]
    assert sheet["A2"].data_type == "s"
    lines = organiser.get(f"/ledger/players/{player('Bình').pk}/?export=csv").text.splitlines()
    assert lines[1] == '2026-03-01,"Club night, 1 game",-0.5,-0.5,Points,'


@pytest.mark.parametrize("address", ["", "club/", "players/1/", "payments/", "settle/"])
def test_the_ledger_is_for_organisers(referee, outsider, address):
    assert referee.get(f"/ledger/{address}").status_code == 403
    assert outsider.get(f"/ledger/{address}").status_code == 302


def test_an_empty_ledger_says_what_to_do_and_an_unknown_currency_has_none(organiser):
    assert "Record a game" in words(organiser.get("/ledger/"))
    assert organiser.get("/ledger/?currency=nope").status_code == 404


def test_the_number_of_queries_does_not_grow(organiser):
    def grow(guests):
        for guest in guests:
            night(f"An, {guest}")
            tournament({"An": {"fee": 1}, guest: {"prize": 1}})
            parties = {"payer": player(guest), "payee": player("An")}
            mark_paid(**parties, amount=Decimal(9), currency="", key=guest, author="lan")
        pages = "", "club/", f"players/{player('An').pk}/", "payments/", "settle/"
        return [queries(organiser, f"/ledger/{page}") for page in pages]

    few = grow(["Bình"])
    catch_up()
    assert grow(["Chi", "Dũng", "Giang", "Hà"]) == few
