"""Players' names on the phone: “Did you mean…”, and renaming."""

import json
from decimal import Decimal

import pytest

from engine.notation.names import write_name
from tests.replays.pocket.phone import Phone


def played(*tables):
    """An evening of one game at each table, which its players finish in their order."""
    phone = Phone()
    for players in tables:
        phone.start(players)
        phone.taps(f"Result {', '.join(map(write_name, players))}")
    return phone


def with_cards(phone, path, **posted):
    cards = [kept["card"] for kept in reversed(phone.stored.values())]
    return phone.send(path, posted, cards=cards)["json"]


def won(phone):
    players = with_cards(phone, "evenings/")["players"]
    return {each["name"]: [won["amount"] for won in each["won"]] for each in players}


@pytest.mark.parametrize(
    ("typed", "name", "near"),
    [
        ("bình", "Bình", []),
        ("Hoà", "Hòa", []),
        ("Binh", "Binh", ["Bình"]),
        ("An", "An", ["An (Cao)"]),
        ("An (Lùn)", "An (Lùn)", []),
        ("Chi", "Chi", []),
    ],
)
def test_a_typed_name_is_matched_as_on_the_site(typed, name, near):
    [match] = with_cards(played(["An (Cao)", "Bình", "Hòa"]), "names/", typed=typed)
    assert (match["name"], match["near"]) == (name, near)


def test_nobody_is_taken_for_somebody_at_the_same_table():
    matches = with_cards(played(["An", "Bình"]), "names/", typed=["Binh", "Bình"])
    assert [match["near"] for match in matches] == [[], []]


def test_the_list_keeps_the_first_spelling_and_each_evening_has_its_time():
    phone = played(["An", "Bình"], ["an", "Bình"])
    assert won(phone) == {"An": ["2"], "Bình": ["-2"]}
    assert phone.stored[phone.id]["card"]["time"] == "23:30"


def test_renaming_joins_two_balances_and_keeps_the_games_and_payments():
    phone = played(["An", "Bình"], ["An", "Binh"])
    phone.taps("Result An, Binh")
    phone.do(lambda evening: evening.pay("Binh", "An", Decimal(1)))
    before, seen = phone.export(), phone.ask("record/state/?sheet=")["json"]
    plan = with_cards(phone, "renaming/", old="Binh", new="bình")
    assert plan == {"new": "Bình", "joins": True, "evenings": [phone.id]}

    assert phone.ask("rename/", {"old": "Binh", "new": "Bình"})["save"]
    assert not phone.ask("rename/", {"old": "Binh", "new": "Bình"})["save"]
    assert won(phone) == {"An": ["3"], "Bình": ["-3"]}
    query = f"sheet={seen['sheet']['tag']}&version={seen['state']['version']}"
    shown = phone.ask(f"record/state/?{query}")["json"]
    assert "Bình" in shown["sheet"]["html"]
    assert "Binh" not in json.dumps(shown) + phone.text
    phone.reload()
    assert phone.export() == before.replace("Binh", "Bình")
    assert phone.ask("card/")["json"]["figures"]["Bình"]["balance"] == "-1"
    phone.taps("undo", "Result Bình, An")


def test_two_who_played_in_one_evening_cannot_be_given_one_name():
    phone = played(["An", "Binh"], ["Binh", "Bình"])
    posted = {"old": "Binh", "new": "Bình"}
    for answer in (with_cards(phone, "renaming/", **posted), phone.ask("rename/", posted)["json"]):
        assert "Binh and Bình are two players" in answer["error"]["message"]
    assert "error" in with_cards(phone, "renaming/", old="An", new=" ")
    assert with_cards(phone, "renaming/", old="An", new="AN")["new"] == "AN"
