"""An import never invents money."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from replays.upkeep.verification import first_fault
from tests.club import RESULT, checked, imported, record, start, totals
from tests.tournaments.sessions.importing.pages import answer, result_of, upload
from tournaments import tasks
from tournaments.models import Job, Player, Session
from tournaments.money.ledger import balances
from tournaments.players.adding import add_player
from tournaments.players.identities import rename_player
from tournaments.sessions.closing import close_session
from tournaments.sessions.details import set_aside
from tournaments.sessions.exports import grid_download, log_text

pytestmark = pytest.mark.django_db

OLD = '[Date "2021-05-01"]\n'


def night(count, head=OLD, first=1):
    games = (f"Game\nScores An +{n}, Chi -{n}\n" for n in range(first, first + count))
    return f"{head}Seats An, Chi\n{''.join(games)}"


def tln(text, **options):
    return result_of(text, "night.tln", **options)


def owed(currency=""):
    return {party.name: amount for party, amount in balances(currency).items() if amount}


def export(session):
    return log_text(session, hide_cards=False)


def in_another_club(session):
    set_aside(session=session, aside=True, author="lan")


@pytest.mark.parametrize(
    ("head", "options", "debt"),
    [
        (OLD, {}, {}),
        (OLD, {"settled": False}, {"An": 1, "Chi": -1}),
        ("", {}, {"An": 1, "Chi": -1}),
    ],
)
def test_games_before_today_are_settled_unless_the_organiser_says_otherwise(head, options, debt):
    tln(night(1, head), **options)
    assert owed() == debt


def test_a_settled_session_can_be_put_in_the_ledger(organiser):
    session = imported(night(1))
    assert "already settled" in organiser.get(session.get_absolute_url()).text
    organiser.post(f"{session.get_absolute_url()}edit/", {"action": "owed"})
    assert owed() == {"An": 1, "Chi": -1}


def test_a_file_that_runs_from_the_past_into_today_is_asked_about():
    text = night(1) + f'[Date "{timezone.localdate()}"]\nGame\nResult An, Chi'
    assert tln(text)["ask"] == "settled"


@pytest.mark.parametrize(
    ("text", "day"), [("25/12/2023", (2023, 12, 25)), ("2024-1-5", (2024, 1, 5))]
)
def test_a_date_is_read_as_it_was_typed(text, day):
    assert imported(night(1, f'[Date "{text}"]\n')).date == date(*day)


@pytest.mark.parametrize(("text", "code"), [("4/3/2023", "ambiguous_date"), ("Tết", "bad_date")])
def test_a_doubtful_date_is_never_today(text, code):
    result = tln(night(1, f'# old\n[Date "{text}"]\n'))
    assert (result["code"], result["line"]) == (code, 2)


@pytest.mark.parametrize("head", [OLD, ""])
def test_a_longer_copy_adds_only_its_new_games(head):
    first, second = tln(night(6, head)), result_of(night(7, head), "other name.tln")
    assert (second["session"], second["games"]) == (first["session"], 1)
    assert totals(Session.objects.get()) == {"An": "28", "Chi": "-28"}
    assert tln(night(6, head))["code"] == tln(night(7, head))["code"] == "duplicate"


def test_the_same_results_on_another_day_are_another_evening():
    tln(night(6))
    assert tln(night(7, '[Date "2021-05-08"]\n'))["games"] == 7


def test_earlier_games_that_differ_are_named_and_the_clubs_can_be_kept():
    tln(night(4))
    longer = night(5).replace("+2, Chi -2", "+9, Chi -9")
    assert (tln(longer)["code"], tln(longer)["games"]) == ("games_differ", [2])
    assert tln(longer, only_new=True)["games"] == 1
    assert totals(Session.objects.get())["An"] == "15"


def test_an_evening_handed_in_after_every_line_ends_as_the_whole_file():
    lines = [
        *("Seats An, Bình, Chi, Dũng", "An: 3S", "Bình: 9S", RESULT, 'Chi: pays An 1 "late"'),
        *("Game", '[Stake "2"]', "Seats An, Bình, Em", "Em: deals", "Result Em, An, Bình"),
        *("Game", "Scores An +1, Bình 0, Em -1"),
    ]
    for count in range(2, len(lines) + 1):
        result = tln('[Id "phone-1"]\n' + "\n".join(lines[:count]))
        assert result.get("code") in (None, "duplicate"), result
    assert totals(Session.objects.get()) == totals(imported("\n".join(lines)))


def test_a_longer_copy_finds_a_renamed_player_and_leaves_a_closed_session_closed():
    session = imported(night(2))
    rename_player(player=Player.objects.get(name="An"), name="An Lê", author="lan")
    close_session(session=session, author="lan")
    assert tln(night(3))["players"] == []
    session = Session.objects.get()
    assert (totals(session), session.log.closed) == ({"An Lê": "6", "Chi": "-6"}, True)


def test_a_sessions_own_export_is_not_counted_again_though_it_has_gone_on():
    session = start(RESULT)
    text, grid = export(session), grid_download(session, "csv").content
    record(session, "Game", RESULT)
    assert tln(text)["code"] == result_of(grid)["code"] == "duplicate"


def test_an_export_keeps_its_currency_date_and_lack_of_stakes():
    session = start(RESULT, currency="VND", for_stakes=False, date=date(2022, 2, 1))
    text = export(session)
    in_another_club(session)
    copy = Session.objects.get(pk=tln(text, settled=False)["session"])
    assert (copy.currency, copy.date, owed("VND")) == ("VND", date(2022, 2, 1), {})
    assert sorted(export(copy).split()) == sorted(text.split())


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_grid_that_was_exported_imports_unchanged(kind):
    session = start(
        *("Result Date, 12, Tổng", "Game", 'Void "misdeal"', "Game", "Seats Date, =Em"),
        *("Scores Date +1.1250, =Em -1.1250", "Game", '[Rules "payout=points"]'),
        "Scores Date 3, =Em 1",
        players=("Date", "12", "Tổng"),
        currency="USD",
    )
    file = grid_download(session, kind).content
    in_another_club(session)
    result = result_of(file, f"night.{kind}")
    copy = Session.objects.get(pk=result["session"])
    assert (totals(copy), copy.currency, copy.name) == (totals(session), "USD", session.name)
    assert [game["in_points"] for game in checked(copy)["games"]] == [False, False, True]


def test_a_longer_grid_adds_its_new_games_and_evenings():
    grid = "Date,An,Chi\n2023-03-04,1,-1\n2023-03-11,2,-2\n"
    assert result_of(grid)["games"] == 2
    result = result_of(grid + ",3,-3\n2023-03-18,4,-4")
    assert [(each["known"], each["games"]) for each in result["sessions"]] == [
        (1, 0),
        (1, 1),
        (0, 1),
    ]
    assert [totals(each)["An"] for each in Session.objects.all()] == ["4", "5", "1"]


def test_a_trailing_game_line_is_not_a_game():
    assert tln(night(2) + "Game 3\n")["games"] == 2
    assert len(checked(Session.objects.get())["games"]) == 2


def test_the_page_stores_nothing_until_its_questions_are_answered(organiser):
    known = add_player(name="Huỳnh Lan")
    page = upload(organiser, f"Sổ {timezone.localdate()}\nHuynh Lan,<b>Chi\n2,-2", "scores.csv")
    assert "Did you mean" in page.text
    assert "&lt;b&gt;Chi" in page.text
    page = answer(organiser, page)
    assert (Session.objects.count(), Player.objects.count()) == (0, 1)
    for _click in range(2):
        done = answer(organiser, page, **{"player:Huynh Lan": known.pk})
    assert "1 game was imported" in done.text
    assert owed() == {"Huỳnh Lan": 2, "<b>Chi": -2}


def test_a_stale_preview_is_shown_again(organiser):
    page = upload(organiser, night(7))
    tln(night(6))
    page = answer(organiser, page)
    assert "differs from the last preview" in page.text
    assert "1 game was imported" in answer(organiser, page).text


def test_a_discarded_file_is_deleted(organiser):
    answer(organiser, upload(organiser, night(1)), "discard")
    assert not Job.objects.exists()


def test_the_api_takes_what_the_page_asks(api):
    def send(**fields):
        file = SimpleUploadedFile("scores.csv", "Set,Ngày,An,Chi\n1,4/3/2023,3,0\n2,,1,2".encode())
        job = api.post("/api/v1/jobs/imports/", {"file": file} | fields, format="multipart").json()
        tasks.run(job["id"])
        return Job.objects.get(pk=job["id"]).result

    assert send()["code"] == "choose_columns"
    answers = {"columns": "game,date,player,player", "day_first": "true", "payout": "points"}
    assert send(preview="true", **answers)["sessions"][0]["date"] == "2023-03-04"
    assert not Session.objects.exists()
    assert send(currency="VND", **answers)["games"] == 2


def crowd(count):
    return "".join(f"Game\nSeats An, Guest {n}\nScores An +1, Guest {n} -1\n" for n in range(count))


def test_a_games_row_does_not_grow_with_the_players_before_it(organiser):
    session = record(imported(crowd(60)), "Game", "Scores An +1, Guest 59 -1")
    assert totals(session)["An"] == "61"
    assert session.log.games.get(number=60).end["totals"] is None
    page = organiser.get(session.get_absolute_url()).text
    assert "+61" in page or ">61<" in page


def test_rows_that_carry_everybodys_totals_still_verify():
    session = imported(crowd(20))
    game = session.log.games.get(number=20)
    game.end["totals"] = {"P1": "20"} | {f"P{n}": "-1" for n in range(2, 22)}
    game.save()
    assert first_fault(session.log) is None


def test_a_crowds_totals_are_still_limited():
    huge = 'Game\n[Stake "1000000000"]\nScores An +600, Guest 19 -600\n'
    assert tln(crowd(20) + huge * 2)["code"] == "too_large"
    with pytest.raises(Exception, match="past"):
        record(imported(crowd(20) + huge), "Game", "Scores An +600, Guest 19 -600")
