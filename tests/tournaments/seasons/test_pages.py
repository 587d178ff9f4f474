import pytest

from tests.club import correct, event, record, start
from tests.tournaments.figures import DAY, night, player, queries, tournament, words
from tournaments.models import Action, Round, Season, Session, Stage, Table
from tournaments.seasons.table import SeasonTable

SPRING = {"name": "Spring", "first_day": "2026-03-01", "last_day": "2026-03-10"}
FOUR = {"An": {"place": 1}, "Bình": {"place": 2}, "Chi": {"place": 2}, "Dũng": {"place": 4}}


@pytest.fixture
def season(organiser):
    organiser.post("/seasons/new/", SPRING)
    return Season.objects.get()


def table(season):
    season.refresh_from_db()
    return [(s.place, p.name, float(s.points)) for p, s in SeasonTable(season).rows]


def test_a_season_adds_up_its_tournaments_and_club_nights(season):
    tournament(FOUR | {"Absent": {}})
    night("Dũng, Chi, An", day=10)
    assert table(season) == [(1, "Chi", 112.5), (2, "An", 105), (3, "Dũng", 82.5), (4, "Bình", 50)]


def test_nothing_counts_outside_its_dates_unfinished_or_twice(season):
    night("An, Bình", day=11)
    start(date=DAY)
    live = tournament(FOUR, finished=False)
    stage = Stage.objects.create(tournament=live, number=1, kind="final", games=1)
    first = Round.objects.create(tournament=live, stage=stage, number=1)
    Table.objects.create(round=first, number=1, session=night("An, Bình"))
    assert table(season) == []


def test_a_correction_flows_into_the_season(season):
    correct(night("An, Bình"), 1, result=event("Result Bình, An"))
    assert table(season) == [(1, "Bình", 66.7), (2, "An", 33.3)]


def test_only_the_best_results_count_and_the_others_are_shown_as_dropped(organiser, season):
    won = night("An, Bình", name="Won")
    night("Bình, An", name="Lost", day=2)
    organiser.post(f"/seasons/{season.pk}/edit/", SPRING | {"best": 1})
    assert table(season) == [(1, "An", 66.7), (1, "Bình", 66.7)]
    address = f"/seasons/{season.pk}/players/{player('An').pk}/"
    assert address in organiser.get(season.get_absolute_url()).text
    page = organiser.get(address)
    assert "2 of 2 33.3 not counted Won" in words(page)
    assert f'href="/seasons/{season.pk}/sessions/{won.pk}/"' in page.text


@pytest.mark.parametrize("kind", ["session", "tournament"])
def test_an_event_is_left_out_and_counted_again(organiser, season, kind):
    only = night("An, Bình") if kind == "session" else tournament(FOUR)
    before, address = table(season), f"/seasons/{season.pk}/events/"
    for _click in range(2):
        assert "Left out" in words(organiser.post(address, {kind: only.pk}, follow=True))
    assert table(season) == []
    assert Action.objects.filter(phrase__startswith="Left").count() == 1
    organiser.post(address, {kind: only.pk, "count": ""})
    assert table(season) == before != []
    assert organiser.post(address, {kind: "x"}).status_code == 404


def test_dates_in_the_wrong_order_are_refused(organiser):
    page = organiser.post("/seasons/new/", SPRING | {"last_day": "2026-02-01"})
    assert "The last day comes before the first." in words(page)


def test_deleting_a_season_keeps_its_games(organiser, season):
    night("An, Bình")
    page = organiser.post(f"/seasons/{season.pk}/edit/", {"delete": ""}, follow=True)
    assert "A season adds up" in words(page)
    assert Session.objects.count() == 1


def test_the_standings_export(organiser, season):
    night("An, Bình")
    lines = organiser.get(f"/seasons/{season.pk}/?export=csv").text.splitlines()
    assert lines[1:] == ["1,An,66.7,1,1", "2,Bình,33.3,1,1"]


def test_a_referee_reads_and_only_an_organiser_changes(season, referee, outsider):
    session = night("An, Bình")
    for page in ("", f"{season.pk}/", f"{season.pk}/events/"):
        assert referee.get(f"/seasons/{page}").status_code == 200
        assert outsider.get(f"/seasons/{page}").status_code == 302
    for page in ("new/", f"{season.pk}/edit/", f"{season.pk}/events/"):
        assert referee.post(f"/seasons/{page}", {"session": session.pk}).status_code == 403


def test_the_number_of_queries_does_not_grow(organiser, season):
    def grow(guests):
        for guest in guests:
            night(f"An, {guest}")
            tournament({"An": {"place": 1}, guest: {"place": 2}})
        pages = "", "events/", f"players/{player('An').pk}/"
        return [queries(organiser, f"/seasons/{season.pk}/{page}") for page in pages]

    assert grow(["Bình"]) == grow(["Chi", "Dũng", "Giang"])


def test_a_night_goes_by_its_money_and_its_points_only_break_a_tie(season):
    session = night("An, Bình, Chi")
    record(session, '[Rules "classic, payout=points"]', "Game", "Scores An 0, Bình 5, Chi 90")
    assert table(season) == [(1, "Bình", 75), (2, "An", 50), (3, "Chi", 25)]
