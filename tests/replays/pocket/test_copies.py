"""Files and links of an evening: cut short, edited, or of one that the phone has kept."""

import base64

import pytest

from replays.errors import Declined
from replays.store.phone_files import check_whole
from tests.replays.pocket.phone import Phone

AN, CHI = "Result An, Bình, Chi, Dũng", "Result Chi, An, Dũng, Bình"


@pytest.fixture
def phone():
    phone = Phone()
    phone.start(rules="southern", stake="5")
    phone.taps(AN, CHI)
    phone.pay("Bình", "An", 5)
    return phone


def as_file(text, encoding="utf-8"):
    return base64.b64encode(text.encode(encoding)).decode()


def keeping(text):
    friend = Phone()
    friend.open(data=as_file(text), keep=True)
    return friend


def take(phone, text):
    answer = phone.ask("copy/", {"take": 1}, data=as_file(text))
    phone.reload()
    return answer["json"]["standing"], " ".join(answer["json"]["said"])


def test_a_shared_evening_has_its_payments(phone):
    assert keeping(phone.export()).unpaid() == phone.unpaid()


def test_a_file_is_known_to_be_cut_wherever_that_was(phone):
    for text in (phone.text, phone.export()):
        for length in range(text.index('"') + 1, len(text) - 1):
            with pytest.raises(Declined, match="cut short"):
                check_whole(text[:length])


def test_a_file_that_is_cut_within_a_letter_says_so_and_is_not_kept(phone):
    data = phone.text.encode()
    cut = base64.b64encode(data[: data.rindex("ũ".encode()) + 1]).decode()
    answer = Phone().open(data=cut, keep=True)
    assert (answer["json"]["error"]["code"], answer["save"]) == ("file_cut_short", None)


@pytest.mark.parametrize(("end", "encoding"), [("\r\n", "utf-16"), ("\r", "utf-8-sig")])
def test_other_line_ends_lose_nothing(phone, end, encoding):
    for text in (phone.text, phone.export()):
        friend = Phone()
        friend.open(data=as_file(text.strip().replace("\n", end), encoding), keep=True)
        assert (friend.id, friend.unpaid()) == (phone.id, phone.unpaid())


def test_a_game_added_by_hand_to_a_paid_evening_is_owed(phone):
    phone.pay_up()
    friend = keeping(f"{phone.text}Game 3\n{AN}\n")
    assert (friend.id, friend.unpaid()["An"]) == (phone.id, 10)


@pytest.mark.parametrize("kept", ["text", "export"])
@pytest.mark.parametrize("newer", ["text", "export"])
@pytest.mark.parametrize("last", [[], ["Chi: 3S"], ['[Stake "7"]'], ["Game"]])
def test_a_newer_copy_brings_the_kept_evening_up_to_date(phone, kept, newer, last):
    def copy(kind):
        return phone.text if kind == "text" else phone.export()

    phone.taps("Chi: 4S", "undo", *last)
    friend = keeping(older := copy(kept))
    phone.taps(AN, "Seats An, Bình, Chi, Em", "Result Em, An, Bình, Chi")
    phone.withdraw(0)
    phone.pay("Chi", "Em", 3)
    assert friend.ask("copy/", {}, data=as_file(copy(newer)))["save"] is None
    assert take(friend, copy(newer))[0] == "newer"
    assert (friend.export(), friend.unpaid()) == (phone.export(), phone.unpaid())
    assert ("#: undo" in friend.text) == ("text" in (kept, newer))
    assert (take(friend, copy(newer))[0], take(friend, older)[0]) == ("same", "older")
    friend.tap("undo", key="the friend’s own")
    assert (len(friend.stored), friend.state()["finished"]) == (1, 3)


def test_a_copy_that_differs_says_where_and_changes_nothing(phone):
    friend = keeping(phone.export())
    friend.taps(CHI)
    friend.pay("Dũng", "An", 2)
    phone.taps(AN, AN)
    before, (standing, said) = friend.text, take(friend, phone.export())
    assert (standing, friend.text) == ("differs", before)
    assert "They differ in game 3." in said
    assert "Only on this phone: Dũng paid An 2." in said
