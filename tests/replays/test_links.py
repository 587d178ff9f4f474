import base64
import re
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replays.errors import Declined
from replays.links import MOST_BYTES, read_link, write_fragment

NIGHT = '[Event "Tết <b>"]\nSeats An, Bình\n' + "".join(
    f"Game {n}\nScores An +{n * n}, Bình -{n * n}\n" for n in range(1, 20)
)
FRAGMENT = write_fragment(NIGHT)
LINK = f"https://club.example/tln1-4-app/#{FRAGMENT}"


def code_of(link):
    with pytest.raises(Declined) as declined:
        read_link(link)
    return declined.value.code


def holding(data):
    letters = base64.b64encode(data).decode().rstrip("=")
    letters = letters.replace("Z", "Z0").replace("+", "Z1").replace("/", "Z2")
    return f"#tln1-{len(letters)}-{letters}"


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text())
def test_any_text_comes_back_from_a_link_of_letters_and_digits(text):
    fragment = write_fragment(text)
    assert re.fullmatch("tln1-[0-9]+-[A-Za-z0-9]+", fragment)
    assert read_link(fragment) == text


def test_a_link_of_the_first_version_always_opens():
    link = "#tln1-50-eNoLTk0sKVZ0wzNNRcDq8JiZ1DKyi1uDSnBMLRAYpzAQDM7AvY"
    assert read_link(link) == "Seats An, Bình\nResult Bình, An\n"


@pytest.mark.parametrize(
    "message",
    [
        f"Tối qua nè: {LINK}. See you!",
        f"<{LINK}>",
        LINK.replace("#", "%23"),
        "\r\n> ".join(re.findall(".{1,30}", LINK)),
        "\u200b".join(re.findall(".{1,20}", LINK)),
    ],
)
def test_a_link_is_found_in_a_message_however_it_was_wrapped(message):
    assert read_link(message) == NIGHT


def test_a_link_that_is_cut_anywhere_says_so():
    assert {code_of(f"#{FRAGMENT[:end]}") for end in range(4, len(FRAGMENT))} == {"link_cut_short"}


def test_no_wrong_character_gives_another_evening():
    # The last letter has bits to spare.
    for at in range(FRAGMENT.rindex("-") + 1, len(FRAGMENT) - 1):
        for wrong in {"A", "Z", "é", "_"} - {FRAGMENT[at]}:
            try:
                assert read_link(FRAGMENT[:at] + wrong + FRAGMENT[at + 1 :]) == NIGHT
            except Declined as declined:
                assert declined.code == "link_damaged"  # noqa: PT017 - a few are harmless


@pytest.mark.parametrize(
    ("link", "code"),
    [
        ("", "not_a_link"),
        ("https://club.example/#/evenings/1/", "not_a_link"),
        (LINK.replace("#tln1", "#tln2"), "link_too_new"),
        (holding(zlib.compress(b"\xff")), "link_damaged"),
        (holding(zlib.compress(b"Seats An")[:-4]), "link_damaged"),
        (holding(zlib.compress(b"Seats An") + b"more"), "link_damaged"),
        (holding(zlib.compress(b"#" * 20 * MOST_BYTES)), "too_large"),
        ("#tln1-9-" + "A" * 3 * MOST_BYTES, "too_large"),
    ],
    ids=range(8),
)
def test_what_is_no_evening_is_declined_for_its_own_reason(link, code):
    assert code_of(link) == code


def test_no_link_is_made_that_could_not_be_read():
    assert read_link(write_fragment("#" * MOST_BYTES)) == "#" * MOST_BYTES
    with pytest.raises(Declined, match="as a file"):
        write_fragment("#" * (MOST_BYTES + 1))
