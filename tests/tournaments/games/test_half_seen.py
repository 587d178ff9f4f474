"""Everything that reads plays and hands, given plays by ranks alone and unseen ones."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from tests.club import RESULT, checked, exported, imported, record, start
from tests.tournaments.games.test_secrecy import PAGES, read
from tournaments.analysis.reports import request_report
from tournaments.maintenance.club_audit import verify_club
from tournaments.models import Player, Tally
from tournaments.profiles.profile import record_of
from tournaments.ratings.upkeep import catch_up
from tournaments.tasks import run

PLAYS = [
    *("An: 3? 4? 5?", "Bình: ?? ?? ??", "Chi: T? J? Q?", "Dũng: pass", "An: pass", "Bình: pass"),
    *("Chi: 2H", "Dũng: 7? 7? 7? 7?"),
]


@pytest.fixture
def session(db):
    """Game 1 is over, and game 2 is under way."""
    return start(*PLAYS, RESULT, "Game", *PLAYS, rules="southern", shared=True)


@pytest.mark.parametrize("visitor", ["outsider", "referee"])
def test_every_page_opens_and_draws_what_was_seen(request, session, visitor):
    client = request.getfixturevalue(visitor)
    pages = {page: read(client, session, page) for page in [*PAGES, "fingerprint/"]}
    assert 'aria-label="10, suit not noted"' in pages["history/"]
    assert 'aria-label="a card that nobody saw"' in pages["history/"]
    assert "Bình: ?? ?? ??" in pages["log.tln"]
    assert not re.search("10[♠♣♦♥]", "".join(pages.values()))


def test_the_api_gives_them_as_the_notation_writes_them(session, api):
    game = f"/api/v1/sessions/{session.pk}/games/1/"
    assert "Chi: T? J? Q?" in api.get(game).json()["lines"]
    steps = api.get(f"{game}replay/").json()["steps"]
    assert steps[3]["pile"] == ["?? ?? ??", "T? J? Q?"]
    assert steps[-1]["pile"] == ["2H", "7S 7C 7D 7H"]
    assert api.get(f"{game}audit/").json()["unchecked"]
    assert api.get(f"{game}review/").json()["state"] == "impossible"
    found = api.get("/api/v1/games/?happened=bomb").json()["results"]
    assert [each["number"] for each in found] == [1]


def test_an_export_is_imported_as_it_was_and_both_verify(session):
    again = imported(exported(session))
    assert checked(again) == checked(session)
    assert [line for line in exported(again).splitlines() if "?" in line] == 2 * [
        line for line in PLAYS if "?" in line
    ]
    catch_up()
    assert verify_club()[2:] == ([], None)


def test_statistics_count_the_bomb_and_fair_play_reads_no_guessed_hand(session):
    figures, _complete = record_of(Player.objects.get(name="Dũng"))
    assert (figures.bombs_made.count, figures.bombs_made.games) == (1, 1)
    job = request_report(author="lan")
    run(job.pk)
    job.refresh_from_db()
    assert (job.result["finished"], job.result["games"]) == (1, 0)


def test_a_price_that_only_a_hidden_hand_makes_certain_breaks_no_spectators_page(db, outsider):
    hand = "An: holds 3S 4S 5S 6S 8S 9S TS JS QS KS AS AC 2H"
    passes = "Bình: pass", "Chi: pass", "Dũng: pass"
    session = start(
        RESULT, "Game", hand, "An: 3?", *passes, "An: 2?", rules="southern", shared=True
    )
    record(session, "Bình: 7? 7? 7? 7?")
    assert [page for page in PAGES if "A♣" in read(outsider, session, page)] == []


def test_the_upgrade_has_old_tallies_counted_again(session):
    catch_up()
    old = [
        [[label, place, None, None, None] for label, place, *_ in game]
        for game in Tally.objects.get().games
    ]
    Tally.objects.update(games=old)
    import_module("tournaments.migrations.0012_tally_again").mark_as_old(apps, None)
    assert verify_club()[2:] == ([], None)
    assert record_of(Player.objects.get(name="Dũng"))[0].bombs_made.count == 1
    catch_up()
    assert [part[2] for part in Tally.objects.get().games[0]] == [0, 0, 0, 1]
