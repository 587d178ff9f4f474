"""What a kept fingerprint tells of names, and of its own typing."""

import pytest

from replays.upkeep.verification import fingerprint
from tests.club import RESULT, start
from tournaments.accounts.tokens import create_token
from tournaments.models import Official, Player, Role
from tournaments.players.adding import player_called
from tournaments.players.identities import rename_player
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.merging import merge_players
from tournaments.sessions.closing import close_session


@pytest.fixture
def session(db):
    session = start(RESULT, shared=True)
    rename("Chi", "Chi Lê")
    close_session(session=session, author="lan")
    return session


def rename(old, new):
    rename_player(player=Player.objects.get(name=old), name=new, author="lan")


def page(client, session, kept=None):
    asked = {"fingerprint": kept or fingerprint(session.log)}
    return client.get(f"{session.get_absolute_url()}fingerprint/", asked).text


def test_a_rename_before_it_or_of_somebody_else_is_no_change(session, outsider):
    rename_player(player=player_called("Giang"), name="Hà", author="lan")
    assert "Nothing has been changed" in page(outsider, session)


def test_two_names_that_were_swapped_are_listed(session, outsider):
    for old, new in [("An", "x"), ("Dũng", "An"), ("x", "Dũng")]:
        rename(old, new)
    text = page(outsider, session)
    assert "Nothing has been changed" not in text
    assert (text.count("who is now Dũng."), text.count("who is now An.")) == (2, 1)


def test_a_merge_and_an_anonymising_are_listed_without_the_name(session, outsider):
    merge_players(keep=player_called("Giang"), duplicate=player_called("An"), author="lan")
    rename("Bình", "Bình Trần")
    anonymise_player(player=player_called("Bình Trần"), author="lan")
    text = page(outsider, session)
    assert "Merged a duplicate into Giang." in text
    assert "Anonymised the player who is now *** " in text
    assert "Bình" not in text


def test_the_api_tells_the_same(session, client):
    official = Official.objects.create_user("mai", role=Role.REFEREE)
    headers = {"Authorization": f"Bearer {create_token(official=official, name='test')}"}
    path = f"/api/v1/sessions/{session.pk}/verification/?fingerprint={fingerprint(session.log)}"
    rename("An", "Ân")
    [change] = client.get(path, headers=headers).json()["name_changes"]
    assert (change["author"], change["text"]) == (
        "lan",
        "Renamed the player who is now Ân. The name before was An.",
    )
    assert "this has 15" in client.get(path[:-1], headers=headers).json()["typing_error"]


def off(digits, *places):
    return "".join(f"{int(d, 16) ^ 1:x}" if n in places else d for n, d in enumerate(digits))


def swapped(digits):
    n = next(n for n in range(15) if digits[n] != digits[n + 1])
    return digits[:n] + digits[n + 1] + digits[n] + digits[n + 2 :]


SLIPS = {
    "short": lambda digits: digits[:-1],
    "long": lambda digits: digits + "0",
    "O for 0": lambda digits: "O" + digits[1:],
    "one off": lambda digits: off(digits, 0),
    "two off": lambda digits: off(digits, 3, 15),
    "swapped": swapped,
    "swapped and off": lambda digits: off(swapped(digits), 15),
    "one lost and one added": lambda digits: digits[1:] + off(digits, 15)[-1],
}


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
def test_a_mistyped_fingerprint_is_a_typing_error(session, outsider, slip):
    text = page(outsider, session, slip(session.log.head[:16]))
    assert "typing error" in text
    assert "rewritten" not in text
    assert "It matches" not in text


def test_one_that_is_far_from_any_is_not_put_down_to_typing(session, outsider):
    text = page(outsider, session, off(session.log.head[:16], *range(0, 16, 2)))
    assert "the log has been rewritten" in text
