"""The phone app's pages, used through their own forms."""

import re
from html.parser import HTMLParser

import pytest

from tests.club import RESULT, start
from tests.replays.pocket.phone import PLAYERS, Phone

BACKWARDS = "Result Dũng, Chi, Bình, An"


class Forms(HTMLParser):
    """What a browser would send of each form."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._area = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif tag == "textarea":
            self._area = attrs["name"]
        elif tag == "input" and (attrs["type"] != "radio" or "checked" in attrs):
            self.forms[-1].setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def handle_data(self, data):
        if self._area:
            self.forms[-1][self._area] = [data]

    def handle_endtag(self, tag):
        self._area = None


def forms_of(phone, path):
    return Forms(phone.ask(path)["body"]).forms


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def transfers(phone):
    rows = re.findall(r"<li>(.*?)</li>", phone.ask("settle/")["body"], re.DOTALL)
    return [words(row).removesuffix(" Mark as paid").removesuffix(" Undo") for row in rows]


def playing(*lines, language="en", **fields):
    phone = Phone(language)
    phone.start(**{"rules": "southern"} | fields)
    phone.taps(*lines)
    return phone


def seated(phone):
    return forms_of(phone, "seats/")[0]["seen"]


@pytest.mark.parametrize("language", ["en", "vi"])
def test_the_sheet_the_audit_and_the_seats_read_as_on_the_site(organiser, language):
    lines = RESULT, "An: chops Dũng for red 2"
    session = start(*lines, rules="southern", stake="1000.5")
    phone = playing(*lines, stake="1000.5", language=language)
    address, headers = session.get_absolute_url(), {"Accept-Language": language}
    sheet = phone.ask("record/state/?sheet=")["json"]["sheet"]["html"]
    assert sheet in phone.ask("")["body"]
    own = {"": sheet} | {at: phone.ask(at)["body"] for at in ("audit/", "games/1/audit/", "seats/")}
    for at, html in own.items():
        assert words(html) in words(organiser.get(address + at, headers=headers).text)


def test_the_audit_says_what_half_seen_plays_leave_unchecked():
    html = playing("An: 3S", "Bình: 9?", "Chi: ??", RESULT).ask("games/1/audit/")["body"]
    gaps = html.split("What could not be checked")[1]
    assert "Some plays were noted without suits." in gaps
    assert re.search(r'Chi’s play of 1 card was not seen[^<]*<a [^>]*games/1/\?at=3"', gaps)


def test_names_stay_text_on_every_page():
    phone = playing('Result "<b>An", Bình', players=["<b>An", "Bình"], name="<i>Tết")
    for page in ("", "audit/", "settle/", "seats/", "table/"):
        html = phone.ask(page)["body"]
        assert "&lt;b&gt;An" in html
        assert not re.search("<b>An|<i>Tết", html)


def test_a_shared_evening_offers_no_way_to_change_it():
    friend = Phone()
    friend.open(text=playing(RESULT).export())
    for page in ("", "audit/"):
        assert re.findall(r"(record|seats|correct)/", friend.ask(page)["body"]) == []
    assert friend.ask("settle/")["status"] == friend.ask("table/", {})["status"] == 403


def test_a_game_or_a_page_that_is_not_there():
    phone = playing(RESULT)
    assert phone.ask("games/0/audit/")["status"] == phone.ask("games/2/audit/")["status"] == 404
    assert phone.ask("?page=x")["body"] == phone.ask("?page=99")["body"] == phone.ask("")["body"]


def test_transfers_keep_their_rows_as_they_are_paid_and_taken_back_and_a_second_tap_is_nothing():
    phone = playing(RESULT, stake="10k", currency="VND")
    owed = ["Chi pays Bình ₫10,000", "Dũng pays An ₫20,000"]
    assert transfers(phone) == owed
    tap = forms_of(phone, "settle/")[1]
    assert phone.ask("settle/", tap)["status"] == phone.ask("settle/", tap)["status"] == 302
    phone.reload()
    assert transfers(phone) == [owed[0], f"{owed[1]} Paid"]
    phone.ask("settle/", forms_of(phone, "settle/")[0])
    assert "Nothing is left to pay" in phone.ask("settle/")["body"]
    undo = forms_of(phone, "settle/")[1]
    assert phone.ask("settle/", undo)["status"] == phone.ask("settle/", undo)["status"] == 302
    assert transfers(phone) == [f"{owed[0]} Paid", owed[1]]


def test_games_after_a_payment_make_a_new_list_and_a_stale_row_is_not_paid():
    phone = playing(RESULT)
    stale, paid = forms_of(phone, "settle/")
    phone.ask("settle/", paid)
    phone.taps(BACKWARDS)
    assert "out of date" in phone.ask("settle/", stale)["body"]
    assert transfers(phone) == ["An pays Dũng 2", "Dũng pays An 2 Paid"]


def test_points_are_not_settled():
    assert "not played for stakes" in playing(RESULT, rules="payout=points").ask("settle/")["body"]
    assert "Nothing is left to pay" in playing().ask("settle/")["body"]


def test_a_latecomer_takes_a_seat_once_and_the_page_leads_back_to_the_recorder():
    phone = playing(RESULT)
    [form] = forms_of(phone, "seats/")
    assert "First tap a player" in phone.ask("seats/", form | {"to": "home"})["body"]
    form |= {"name": "Em", "other": "Chi"}
    assert phone.ask("seats/?back=recorder", form)["location"].endswith("seats/?back=recorder")
    assert "The seats have changed meanwhile" in phone.ask("seats/", form)["body"]
    assert seated(phone) == ["An", "Bình", "Em", "Dũng"]
    assert "Left earlier Chi" in words(phone.ask("seats/")["body"])


def test_seats_rules_stake_and_queue_are_saved_together():
    phone = playing(RESULT, rules="southern, red_two=9, quad=7")
    [form] = forms_of(phone, "table/")
    assert phone.ask("table/", form)["save"] is None
    form |= {"seat4": "", "red_two": "5", "stake": "2k", "style": "queue", "waiting": "Dũng\r\nEm"}
    assert phone.ask("table/?back=recorder", form)["location"].endswith("/record/")
    assert phone.ask("table/", form)["save"] is None
    [form] = forms_of(phone, "table/")
    assert (form["preset"], form["stake"]) == (["southern, red_two=5, quad=7"], ["2000"])
    assert (form["seat4"], form["waiting"]) == ([""], ["Dũng\nEm"])


@pytest.mark.parametrize(
    "wrong",
    [
        {"stake": "lots"},
        {"stake": "0"},
        {"preset": "poker"},
        {"red_two": "-1"},
        {"deal": "9"},
        {"seat2": "an"},
        {"seat2": "x" * 999},
        {"every": "0"},
        {"style": "musical"},
        {"style": "queue", "waiting": "An", "stake": "3"},
    ],
    ids=range(10),
)
def test_what_is_wrong_is_said_and_kept_in_the_form_and_nothing_is_stored(wrong):
    phone = playing(RESULT)
    [form] = forms_of(phone, "table/")
    answer = phone.ask("table/", form | {"seat1": "Em", "seat3": "An"} | wrong)
    assert ('role="alert"' in answer["body"], answer["save"]) == (True, None)
    assert Forms(answer["body"]).forms[0]["seat1"] == ["Em"]
    assert seated(phone) == PLAYERS


def test_a_form_that_was_open_while_the_seats_rotated_does_not_move_them_back():
    phone = playing(rotation="loser_leaves", waiting=["Em"])
    [form] = forms_of(phone, "table/")
    phone.taps(RESULT)
    page = phone.ask("table/", form | {"stake": "5"})["body"]
    assert "meanwhile: Seat 4: Em; Waiting for a seat: Dũng." in page
    assert phone.ask("table/", Forms(page).forms[0])["status"] == 302
    [form] = forms_of(phone, "table/")
    assert (form["seat4"], form["stake"]) == (["Em"], ["5"])


def test_settle_up_counts_only_what_is_left_to_pay():
    phone = playing(RESULT)
    page = phone.ask("settle/")["body"]
    assert "2 transfers are left to pay" in page
    phone.ask("settle/", Forms(page).forms[0])
    assert "One transfer is left to pay" in phone.ask("settle/")["body"]


@pytest.mark.parametrize(
    ("others", "upright"),
    [
        (["Dũng", "Alexandra"], False),
        (["Dũng", "Christopher"], False),
        (["Christophe", "Christopher"], True),
        (["Dũng", "Em", "Gấm", "Hà", "Christopher"], True),
    ],
)
def test_the_headings_are_turned_only_if_small_type_would_not_tell_them_apart(others, upright):
    phone = Phone()
    phone.start(["An", "Bình", "Chi"])
    for name in others:
        phone.taps(f"Seats An, Bình, Chi, {name}", f"Result An, Bình, Chi, {name}")
    page = phone.ask("")["body"]
    assert ('class="upright"' in page, 'class="long"' in page) == (upright, not upright)
