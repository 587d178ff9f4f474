"""The score sheet: what its grid says, and what it costs."""

import re
from decimal import Decimal
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from replays.screens import sheet, sheet_plot, sheet_rows
from replays.store.sheets import Sheet
from tests.club import PLAYERS, RESULT, correct, imported, record, start, tap, totals
from tournaments.accounts.access import Access, Visit
from tournaments.models import Player, Session
from tournaments.players.identities import rename_player
from tournaments.sessions.closing import close_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sheet import sheet_html

BACKWARDS = "Result Dũng, Chi, Bình, An"


def html_of(session, access=Access.WATCH, page=1):
    return sheet_html(Visit(access, "", Session.objects.get(pk=session.pk)), page)


def text(html):
    marks_named = re.sub(r'<i class="mark (\w+)"[^>]*>', r" \1", html)
    spaced = re.sub(r"</(li|p|a|em|button)>", " ", marks_named)
    return " ".join(unescape(re.sub(r"<[^>]+>", "", spaced)).split())


def grid(session, **options):
    """Each row's cells as text, with the names of their marks."""
    rows = re.findall(r'<tr id="([\w-]+)"(.*?)</tr>', html_of(session, **options), re.DOTALL)
    cell = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
    return {name: list(map(text, cell.findall(row))) for name, row in rows}


def opened(session, number, **options):
    row = rf'id="game-{number}".*?<tr class="opened"[^>]*>(.*?)</tr>'
    return text(re.search(row, html_of(session, **options), re.DOTALL)[1])


def test_a_column_for_each_player_and_a_row_for_each_game_with_the_latest_on_top(db):
    lines = ["Chi: deals", RESULT, "Bình: chops Chi for red 2", "Game", BACKWARDS, "Frozen An"]
    assert list(grid(start(*lines, rules="southern")).items()) == [
        ("players", ["", *PLAYERS]),
        ("totals", ["Σ", "−2", "+2", "−2", "+2"]),
        ("game-2", ["2", "−4 frozen", "−1", "+1", "+4 winner dealer"]),
        ("game-1", ["1", "+2 winner", "+3 chop", "−3 dealer chopped", "−2"]),
    ]


def test_the_legend_has_just_the_marks_that_are_used(db):
    legend = re.search(r'class="legend">(.*?)</ul>', html_of(start(RESULT)), re.DOTALL)[1]
    assert text(legend) == "winner won Tap a game to see who paid whom."


def test_a_newcomer_has_a_zero_on_sitting_down_and_whoever_sat_out_has_empty_cells(db):
    session = start(RESULT, "Seats An, Bình, Chi, Em")
    assert grid(session)["totals"] == ["Σ", "+1", "+1", "+1", "−3", "0"]
    rows = grid(record(session, "Game", "Result Em, An, Bình, Chi"))
    assert rows["game-1"][4:] == ["−3", ""]
    assert rows["game-2"][4:] == ["", "+1 winner"]


def test_whoever_comes_in_from_the_queue_has_a_zero_before_their_first_game(db):
    session = start(rotation=Choice(Style.LOSER_LEAVES, waiting=("Em", "Giang")))
    assert grid(session)["players"] == ["", *PLAYERS]
    assert grid(record(session, RESULT))["totals"][4:] == ["−3", "0"]


def test_a_row_opens_to_places_payments_and_reasons_in_the_readers_language(db):
    session = start(RESULT, "Bình: chops Chi for red 2", rules="southern", stake="5000")
    assert "1st An 2nd Bình 3rd Chi Last Dũng Dũng pays An 10,000." in opened(session, 1)
    assert "Chi pays Bình 10,000. Chopped (chặt): red 2, worth 2 stakes." in opened(session, 1)
    with translation.override("vi"):
        assert "Nhất An Nhì Bình Ba Chi Bét Dũng Dũng trả An 10.000." in opened(session, 1)


def test_only_those_who_may_mend_are_offered_correct(db):
    session = start(RESULT)
    Session.objects.update(phone_may_mend=True)
    offered = {access: "Correct" in opened(session, 1, access=access) for access in Access}
    assert {access for access in Access if offered[access]} == set(list(Access)[Access.RECORD :])
    close_session(session=session, author="lan")
    assert "Correct" not in opened(session, 1, access=Access.RECORD)


def test_everybody_sees_that_a_game_was_voided_or_corrected(db):
    session = start(RESULT, "Game", "An: 3S", BACKWARDS, "Game", 'Void "misdeal"')
    correct(session, 1, exchange=("An", "Dũng"))
    rows = grid(session)
    assert rows["game-1"] == ["1 corrected", "−3", "+1", "+1", "+1 winner"]
    assert "Corrected by khoa." in opened(session, 1)
    assert "corrected" not in rows["game-2"][0]
    assert "Changed with an earlier game by khoa." in opened(session, 2)
    assert rows["game-3"][0] == "3 void"
    assert "Void: misdeal" in opened(session, 3)


def test_a_bomb_that_costs_nothing_is_marked_beside_the_games_number(db):
    session = start("An: 3S", "Bình: 2S", "Chi: 4S 4C 4D 4H", RESULT)
    assert grid(session)["game-1"] == ["1 chop", "+1 winner", "+1", "+1", "−3"]


@pytest.mark.parametrize(
    ("stake", "language", "shown"),
    [
        ("0.25", "en", ["+0.25", "−0.75"]),
        ("0.25", "vi", ["+0,25", "−0,75"]),
        ("500", "vi", ["+500", "−1.500"]),
        ("2500", "vi", ["+2,5k", "−7,5k"]),
        ("500000", "en", ["+500k", "−1500k"]),
        ("1001", "en", ["+1,001", "−3,003"]),
    ],
)
def test_thousands_are_shortened_and_nothing_is_rounded(db, stake, language, shown):
    session = start(RESULT, stake=stake)
    with translation.override(language):
        assert grid(session)["totals"][3:] == shown


def test_a_game_of_plain_scores_with_a_side_payment(db):
    session = start("Scores An +6, Bình -2, Chi -2, Dũng -2", 'Chi: pays Bình 0.5 "3♠"')
    assert grid(session)["game-1"] == ["1", "+6 winner", "−1.5", "−2.5", "−2"]
    assert "Chi pays Bình 0.5. A side payment of 0.5 stakes: 3♠" in opened(session, 1)


def test_what_the_open_game_has_run_up_shows_apart_until_it_ends_and_hides_its_reasons(db):
    session = start(RESULT, "Game", rules="southern")
    assert "game-2" not in grid(session)
    record(session, "Bình: chops Chi for red 2", 'An: pays Bình 1 "holds 3♠"')
    rows = grid(session)
    assert rows["game-2"] == ["2", "−1", "+3 chop", "−2 chopped", ""]
    assert rows["totals"] == ["Σ", "+2", "+1", "−1", "−2"]
    assert "still being played" in opened(session, 2)
    assert "holds" not in html_of(session)
    assert grid(record(session, BACKWARDS))["totals"] == ["Σ", "−1", "+3", "−2", "0"]


def test_points_are_never_added_to_money_and_are_not_settled(organiser):
    session = start(RESULT, rules="classic, payout=points")
    assert grid(session)["totals"] == ["Σ", "+3", "+2", "+1", "0"]
    assert "points" not in grid(session)
    assert "Settle up" not in organiser.get(session.get_absolute_url()).text
    rows = grid(record(session, '[Rules "classic"]', '[Stake "5000"]', "Game", BACKWARDS))
    assert rows["totals"] == ["Σ", "−15k", "+5k", "+5k", "+5k"]
    assert rows["points"] == ["pts", "+3", "+2", "+1", "0"]
    assert rows["game-1"] == ["1 pts", "+3 winner", "+2", "+1", "0"]
    assert "Settle up" in organiser.get(session.get_absolute_url()).text


def test_the_sheet_follows_an_undo_and_a_new_name(db):
    session = start(RESULT, "Game", BACKWARDS)
    assert "game-2" in grid(session)
    undo_last(session=session, author="lan")
    assert "game-2" not in grid(session)
    rename_player(player=Player.objects.get(name="An"), name="<b>Ân", author="lan")
    assert grid(session)["players"][1] == "<b>Ân"
    assert "Dũng pays <b>Ân 1." in opened(session, 1)


def test_a_long_log_comes_in_pages_with_earlier_games_brought_forward(db, monkeypatch):
    monkeypatch.setattr(sheet, "GAMES_ON_A_PAGE", 3)
    session = imported(f"Seats {', '.join(PLAYERS)}\n" + f"Game\n{RESULT}\n" * 7)
    pages = [list(grid(session, page=page))[2:] for page in (1, 2, 3, 99)]
    assert pages == [["game-7", "game-6", "game-5"], ["game-4", "game-3", "game-2"]] + 2 * [
        ["game-1"]
    ]
    assert grid(session, page=2)["totals"][4] == "−21"
    carried = re.search("<tfoot>(.*)</tfoot>", html_of(session), re.DOTALL)[1]
    assert re.findall('value="(.*?)"', carried) == ["4", "4", "4", "-12"]
    assert re.findall(r"\?page=(\d)", html_of(session, page=2)) == ["1", "3"]
    assert totals(session)["Dũng"] == "-21"


def test_a_games_end_draws_one_row_replays_nothing_and_is_then_kept(db, monkeypatch):
    session = start(RESULT, *["Game", BACKWARDS] * 5)
    html_of(session)
    visit = Visit(Access.WATCH, "", record(session, "Game", RESULT))
    monkeypatch.delattr(Sheet, "add")
    drawn = sheet_rows._row.cache_info().misses
    with CaptureQueriesContext(connection) as queries:
        assert sheet_html(visit) is sheet_html(visit)
    assert (len(queries), sheet_rows._row.cache_info().misses - drawn) == (4, 1)


def test_the_plot_has_every_players_line_and_no_name_covers_another():
    running = [[Decimal(n) for n in line] for line in ([0, 3, 1], [0, -4, 1], [0, 1, -2])]
    drawn = sheet_plot.plot(["An", "Bình", "Chi"], running)
    assert (drawn.lowest, drawn.highest, drawn.zero) == (-4, 3, 74)
    assert [(line.name, line.points, line.label) for line in drawn.lines] == [
        ("An", "46,74 151,10 256,53", 53),
        ("Bình", "46,74 151,160 256,53", 67),
        ("Chi", "46,74 151,53 256,117", 117),
    ]
    assert sheet_plot.plot(["An"], [[Decimal(0)] * 5]) is None


def test_a_name_too_long_for_the_plot_is_shortened_by_whole_words(db):
    players = ("Lê Quỳnh Hương", "Đặng Khánh Tường")
    result = f"Result {', '.join(players)}"
    html = html_of(start(result, "Game", result, players=players))
    assert re.findall(r'<text x="265"[^>]*>([^<]+)', html) == ["Hương", "Tường"]


def test_swaps_that_were_made_are_not_shown_as_owed(organiser):
    session = start(RESULT, "Game", "Dũng: gives ?? ?? to An", rules="san-jose")
    page = organiser.get(session.get_absolute_url()).text
    assert "Dũng gives An their highest" not in page
    assert "An gives Dũng any 2 cards back." in page


def test_news_holds_no_officials_token_and_the_table_sees_no_officials_tools(
    session, organiser, table_link
):
    poll = organiser.get(session.get_absolute_url()).context["poll"]
    tap(table_link, session, RESULT)
    news = organiser.get(poll).text
    assert ("Close session" in news, "csrfmiddlewaretoken" in news) == (True, False)
    assert "Close session" not in table_link.get(poll).text
