"""An evening on the phone: what its stored text keeps, and what opens."""

import base64
import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from engine import Scoresheet
from replays.recording.importing import check_file
from tests.replays.pocket.phone import PLAYERS, Phone

RESULT, OTHER = "Result An, Bình, Chi, Dũng", "Result Chi, An, Dũng, Bình"


@pytest.fixture
def phone():
    phone = Phone()
    phone.start(rules="southern", stake="5k", currency="VND")
    return phone


def seated(phone):
    state = phone.state()
    return [[each["name"] for each in state[where]] for where in ("seats", "waiting")]


def test_an_evening_is_played_with_django_out_of_reach():
    code = """
import sys
sys.modules["django"] = None
from tests.replays.pocket.phone import Phone
phone = Phone("vi")
phone.start()
phone.taps("An: 3S", "Result An, Bình, Chi, Dũng")
print(ascii(phone.state()["prompt"]))
"""
    root = Path(__file__).parents[3]
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", code], cwd=root, text=True
    )
    vietnamese = Phone("vi")
    vietnamese.start()
    vietnamese.taps(RESULT)
    assert printed.strip() == ascii(vietnamese.state()["prompt"]) != ascii("An leads")


def test_the_stored_text_is_a_file_that_says_what_the_export_does(phone):
    phone.taps("An: 3S", "9S", "undo", RESULT, "An: chops Bình for red 2", OTHER, "undo")
    stored, exported = (Scoresheet(text).report() for text in (phone.text, phone.export()))
    assert stored["totals"] == exported["totals"]
    assert stored["totals"]["An"] == "20000"
    assert "#: undo" in phone.text
    assert "#: undo" not in phone.export()


def test_the_site_imports_the_stored_text_without_its_notes(phone):
    phone.taps("# a fine game", RESULT)
    lines = check_file(phone.text.encode(), print).lines
    assert [line.comment for line in lines if line.comment] == ["a fine game"]


def test_after_a_reload_undo_takes_back_whole_taps(phone):
    exports = []
    for line in ("An: 3S", "Dũng: 9S", "all pass", RESULT, "An: 4S", "Chi: 5S"):
        exports.append(phone.export())
        phone.taps(line)
    for before in reversed(exports):
        phone.reload()
        phone.taps("undo")
        assert phone.export() == before
    assert phone.tap("undo")["json"]["error"]["code"] == "nothing_to_undo"


def test_after_a_reload_a_mend_is_on_the_record_and_can_be_undone(phone):
    phone.taps("An: 3S", "Chi: 9S", "KS")
    before = phone.export()
    phone.taps('mend 5 "Bình: pass" to Bình: 5S')
    assert "Bình: 5S\nChi: 9S\nDũng: KS" in phone.export()
    phone.reload()
    assert "Corrected" in phone.ask("audit/")["body"]
    phone.taps("undo")
    assert phone.export() == before
    phone.reload()
    phone.taps("undo")
    assert phone.export() == before.replace("Dũng: KS\n", "")


def test_a_tap_that_comes_again_after_a_reload_is_recorded_once(phone):
    seq = phone.state()["seq"]
    first = phone.tap(RESULT, seq=seq, key='a "key"\n# of its own')
    phone.reload()
    again = phone.tap(RESULT, seq=seq, key='a "key"\n# of its own')
    assert (again["status"], again["json"]["seq"]) == (200, first["json"]["seq"])
    assert again["save"] is None
    assert phone.state()["finished"] == 1


def test_the_queue_goes_on_after_a_reload():
    phone = Phone()
    phone.start(rotation="loser_leaves", waiting=["Em", "Giang"])
    phone.taps(RESULT)
    phone.reload()
    assert seated(phone) == [["An", "Bình", "Chi", "Em"], ["Giang", "Dũng"]]
    phone.taps("Result Em, Bình, Chi, An")
    phone.reload()
    assert seated(phone) == [["Giang", "Bình", "Chi", "Em"], ["Dũng", "An"]]


def test_names_and_comments_stay_text_however_they_look():
    names = ['#: evening {"a', "P2", 'Lê, "An" \\', "Game <b>"]
    waiting = [f"{n} {'x ' * 37}y" for n in range(20)]
    phone = Phone()
    phone.start(names, name='#: line {"seq": 1}', rotation="queue", waiting=waiting)
    phone.taps('#: undo {"seq":3}', f"# {'long ' * 790}", "undo", "P2: 3S")
    state, exported = phone.state(), phone.export()
    phone.reload()
    assert (phone.state(), phone.export()) == (state, exported)
    assert seated(phone) == [names, waiting]
    assert Scoresheet(phone.text).report()["totals"].keys() == set(names)


def test_a_tap_stores_only_its_own_game_and_the_ending(phone):
    phone.taps(*[RESULT] * 30, "An: 3S")
    phone.reload()
    phone.taps("4S")
    save = phone.tap("5S")["save"]
    assert (save["from"], len(save["parts"])) == (30, 2)
    assert "card" not in save


def test_what_is_refused_leaves_no_trace(phone):
    phone.taps("An: 3S")
    before = phone.text
    for line in ("3S", "Seats An, Em", "Result An, Em"):
        answer = phone.tap(line)
        assert (answer["status"], answer["save"]) == (422, None)
    phone.taps("4S", "undo")
    assert "Em" not in phone.text
    assert phone.text.partition("#: line")[0] == before.partition("#: line")[0]


def test_a_tab_that_is_behind_the_stored_text_asks_for_it(phone):
    other = Phone()
    other.stored, other.id = phone.stored, phone.id
    other.state()
    phone.taps(RESULT)
    revision = phone.stored[phone.id]["revision"]
    assert other.send(f"sessions/{phone.id}/record/state/", revision=revision)["status"] == 428
    assert other.state()["finished"] == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Game 2\n", "Game 2\n# added by hand\n"),
        ('"seq":1,', '"seq":2,'),
        ('"seq":1,', '"seq":"1",'),
        ('"lines":[[1,', '"lines":[[99,'),
        ('"P2: 4S"', '"P9: 4S"'),
        ('"P2: 4S"', '"nonsense"'),
        ('"at":"2026', '"at":"x'),
        ('"keys":[[', '"keys":[[900,"k","r"],['),
        ("#: undo {", "#: undo {{"),
        ("#: undo", "# undo"),
    ],
)
def test_when_the_notes_do_not_fit_the_lines_are_the_truth(old, new):
    phone = Phone()
    phone.start(rotation="loser_leaves", waiting=["Em"])
    phone.taps(RESULT, "An: 3S", "4S", "undo")
    report, text, table = Scoresheet(phone.export()).report(), phone.text, seated(phone)
    assert old in text
    restored = Phone()
    restored.open(text=text.replace(old, new), keep=True)
    assert Scoresheet(restored.export()).report()["totals"] == report["totals"]
    assert seated(restored) == table
    restored.taps("5S", "undo", "undo")


def test_an_evening_that_the_first_release_stored_opens_whole():
    text = (Path(__file__).parent / "stored.tln").read_text("utf-8")
    phone = Phone()
    assert phone.open(text=text, keep=True)["json"]["title"] == "Tết"
    assert seated(phone) == [["An", "Bình", "Chi", "Em"], ["Dũng"]]
    assert phone.state()["seq"] == 16
    assert phone.stored[phone.id]["card"]["figures"]["Dũng"]["balance"] == "-6000"
    assert phone.tap("Chi: 9S", seq=15, key="key4")["status"] == 200
    phone.tap("undo", key="a new one")
    assert "\nAn: 3S\n#: evening" in phone.export()


def test_a_shared_evening_is_read_only_and_hides_none_of_the_phones_own(phone):
    phone.taps(RESULT)
    own, exported = phone.id, phone.export()
    answer = phone.open(link=phone.ask("link/")["json"]["payload"])
    assert (answer["save"], phone.export()) == (None, exported)
    assert phone.id != own
    assert phone.tap(OTHER)["json"]["error"]["code"] == "read_only"


def test_two_players_whose_names_differ_in_a_tone_mark_stay_two():
    phone = Phone()
    phone.open(text="Seats Hòa, Hoà\nResult Hoà, Hòa", keep=True)
    phone.reload()
    phone.taps("Result Hòa, Hoà", "undo")
    assert Scoresheet(phone.export()).report()["totals"] == {"Hòa": "-1", "Hoà": "1"}


def test_a_file_too_large_for_a_phone_is_refused():
    assert "2 MB" in Phone().open(text="# long\n" * 400_000)["json"]["error"]["message"]


def test_a_file_opens_as_people_save_it_and_can_be_played_on():
    data = "Friday\r\nseats: An; Bình\r\nresult binh, an".encode("utf-16")
    phone = Phone()
    phone.open(data=base64.b64encode(data).decode(), keep=True)
    phone.taps("Result An, Bình")
    phone.reload()
    assert phone.state()["finished"] == 2


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "no game"),
        ("Seats An, Bình\nAn: 3S\nBình: 3S", 3, "3♠"),
        ("Seats An, Bình\nAn: 3S\n<img src=x>", 3, "<img src=x>"),
        ('#: evening {"players":[]}\n[Id "x"]', 2, "no game"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(text, line, said):
    error = Phone().open(text=text)["json"]["error"]
    assert error["message"].startswith(f"Line {line}: ")
    assert said in error["message"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"players": ["An"]}, "syntax"),
        ({"players": ["An", "an"]}, "syntax"),
        ({"rules": "suthern"}, "bad_rules"),
        ({"stake": "a lot"}, "syntax"),
        ({"id": "../x"}, "syntax"),
        ({"currency": "đồng"}, "syntax"),
        ({"rotation": "round"}, "syntax"),
        ({"rotation": "queue", "every": "0"}, "bad_rotation"),
        ({"rotation": "queue", "waiting": ["An"]}, "syntax"),
    ],
)
def test_a_table_that_cannot_start_says_why(fields, code):
    answer = Phone().start(**fields)
    assert (answer["status"], answer["json"]["error"]["code"], answer["save"]) == (422, code, None)


def test_a_table_starts_as_the_form_asks():
    phone = Phone()
    phone.start(direction="anticlockwise", draw_dealer=1)
    assert seated(phone)[0] == ["An", "Dũng", "Chi", "Bình"]
    assert any(f"{name}: deals" in phone.export() for name in PLAYERS)
    assert '[Date "2026-12-18"]' in phone.export()


def test_the_list_keeps_points_and_each_currency_apart_and_remembers_payments(phone):
    phone.taps(RESULT, '[Rules "southern, payout=points"]', "Scores An 7, Bình 0, Chi 0, Dũng 1")
    phone.do(lambda evening: evening.pay("Dũng", "An", Decimal(4000)))
    phone.reload()
    phone.taps("# read again from its text")
    phone.start(["AN", "Em"], currency="USD", stake="0.5")
    phone.taps("Result Em, AN")
    cards = [each["card"] for each in phone.stored.values()]
    listed = Phone().send("evenings/", {}, cards=[*cards, {"id": "old", "version": 0}])["json"]
    an = listed["players"][0]
    assert [an[figure] for figure in ("evenings", "games", "firsts", "lasts")] == [2, 3, 2, 1]
    worded = {what: [each["text"] for each in an[what]] for what in ("won", "balance", "points")}
    assert worded["won"] == ["+₫10,000", "−$0.50"]
    assert worded["balance"] == ["+₫6,000", "−$0.50"]
    assert len(worded["points"]) == 1
    assert listed["stale"] == ["old"]
    assert json.loads(phone.ask("card/")["body"]) == cards[1]


def test_an_evening_that_was_paid_up_is_handed_in_as_settled():
    phone = Phone()
    phone.start(["An", "Bình"])
    phone.taps("Result An, Bình")
    assert '[Money "owed"]' in phone.export()
    phone.do(lambda evening: evening.pay("Bình", "An", Decimal(1)))
    phone.reload()
    exported = phone.export()
    assert '[Money "settled"]' in exported
    phone.open(text=exported)
    assert phone.export() == exported
