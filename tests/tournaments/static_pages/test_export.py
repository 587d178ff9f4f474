"""What an export holds, and what it must not. tests/browser/test_sharing.py opens one."""

import json
import posixpath
import re
from datetime import date
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.utils import translation

from tests.club import RESULT, start
from tests.tournaments import days
from tournaments import tasks
from tournaments.entries.penalties import penalise
from tournaments.entries.teams import set_teams
from tournaments.maintenance.club_export import discard_exports
from tournaments.models import Job, Season, TableLink, Tournament
from tournaments.organising.setup import finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.sessions.sharing import share_session
from tournaments.static_pages.addresses import Address, Link, link_to
from tournaments.static_pages.archive import write_pages
from tournaments.static_pages.jobs import export_pages
from tournaments.static_pages.markup import parse


@pytest.fixture
def export(db, tmp_path):
    """Gives each file's text, after showing that every link in them leads to another."""

    def export(subject, **options):
        write_pages(path := tmp_path / "pages.zip", subject, **options)
        with ZipFile(path) as archive:
            files = {name: archive.read(name).decode() for name in archive.namelist()}
        assert broken_links(files) == []
        styles = "".join(text for name, text in files.items() if name.endswith(".css"))
        assert re.findall(r'@import|url\((?!"?data:).*?\)', styles) == []
        return files

    return export


@pytest.fixture
def season(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Season.objects.create(name="Mùa Xuân", first_day=date.min, last_day=date.max)


def broken_links(files):
    return [
        (name, link)
        for name, text in files.items()
        if name.endswith(".html")
        for link in re.findall(r' (?:href|src|action)="([^"]*)"', text)
        if posixpath.normpath(posixpath.join(posixpath.dirname(name), urlsplit(link).path))
        not in files
    ]


def pages(files):
    return "\n".join(text for name, text in files.items() if name.startswith(("index", "pages/")))


def page_of(session, below=""):
    return f"pages/sessions-{session.pk}{below}.html"


@pytest.mark.slow
def test_a_cup_has_its_standings_rounds_sheets_and_replays(export):
    cup = days.new(8, days.rotation(1), StagePlan("knockout", games=1), days.FINAL)
    set_teams(tournament=cup, teams={days.entry(cup, "P01").player: "Huế"}, **days.LAN)
    rounds = [days.play_round(cup) for _ in range(3)]
    finish_tournament(tournament=cup, **days.LAN)
    files = export(cup)
    assert "P01" in files["index.html"]
    assert "P08" in files[f"pages/tournaments-{cup.pk}-standings.html"]
    assert "Huế" in files[f"pages/tournaments-{cup.pk}-teams.html"]
    for round in rounds:
        assert f"pages/tournaments-{cup.pk}-rounds-{round.number}.html" in files
        for table in round.tables.all():
            assert 'id="sheet"' in files[page_of(table.session)]
            assert 'id="viewer"' in files[page_of(table.session, "-games-1")]


@pytest.mark.slow
def test_a_live_tournament_has_no_secret_form_or_address_of_the_server(world, export, settings):
    settings.PUBLIC_URL = "http://club.test:8000"
    Tournament.objects.update(shared=True)
    for table in world.round.tables.all():
        share_session(session=table.session, shared=True)
    text = pages(export(world.tournament))
    secrets = [world.player.secret, world.tournament.door_secret]
    secrets += TableLink.objects.values_list("secret", flat=True)
    secrets += world.tournament.cards.values_list("secret", flat=True)
    unwanted = ["club.test", "localhost", "<form", "csrf", " hx-", 'type="module"', "Sign in"]
    assert [each for each in (*secrets, *unwanted, '"follow":true') if each in text] == []


@pytest.mark.slow
def test_a_hand_in_play_is_as_hidden_as_it_is_from_a_spectator(world, export, outsider):
    files = export(world.tournament)
    share_session(session=world.session, shared=True)
    watched = outsider.get(f"{world.session.get_absolute_url()}games/2/positions/").json()
    answer = files[f"pages/sessions-{world.session.pk}-games-2-positions.js"]
    assert json.loads(answer.partition(" = ")[2].rstrip(";\n"))["steps"] == watched["steps"]


def test_the_words_of_a_form_stay_when_its_buttons_go(export):
    cup = days.new(4)
    days.play_round(cup)
    penalise(entry=days.entry(cup, "P02"), points="1", reason="<b>late</b>", **days.LAN)
    assert "&lt;b&gt;late&lt;/b&gt;" in pages(export(cup))


def test_hidden_standings_stay_hidden(export):
    cup = days.new(4)
    days.play_round(cup)
    standings = f"pages/tournaments-{cup.pk}-standings.html"
    assert "P01" in export(cup)[standings]
    Tournament.objects.update(standings_hidden=True, revision=1)
    assert "P01" not in export(cup).get(standings, "")


def test_a_table_that_was_made_private_stays_out(export):
    cup = days.new(8, shared=True)
    private, shared = (table.session for table in days.play_round(cup).tables.all())
    share_session(session=private, shared=False)
    assert {page_of(private), page_of(shared)} & set(export(cup)) == {page_of(shared)}


def test_a_season_takes_in_its_private_events_only_when_asked(export, season):
    shared, private = start(RESULT, shared=True), start(RESULT)
    left_out = start(RESULT, shared=True)
    season.nights_left_out.add(left_out)
    nights = {page_of(shared), page_of(private), page_of(left_out)}
    files = export(season)
    assert "Dũng" in files["index.html"]
    assert nights & set(files) == {page_of(shared)}
    assert page_of(shared, "-reviews") not in files
    assert nights - set(export(season, private_events=True)) == {page_of(left_out)}


def test_a_name_cannot_end_the_script_that_holds_a_game(export, season):
    night = start(RESULT, shared=True)
    night.log.participants.filter(name="An").update(name="</script><i>")
    assert "</script><i>" not in export(season)[page_of(night, "-games-1")]


def test_the_pages_are_in_the_language_of_whoever_asked(export, season):
    with translation.override("vi"):
        assert '<html lang="vi">' in export(season)["index.html"]


def test_an_organiser_asks_and_downloads_until_a_name_must_go(organiser, season):
    start(RESULT)
    address = f"/seasons/{season.pk}/static-pages/"
    assert "1 private event" in organiser.get(address).text
    job_page = organiser.post(address).url
    tasks.run((job := Job.objects.get(kind="static_pages")).pk)
    assert "games are left out: 1." in organiser.get(job_page).text
    download = organiser.get(f"/exports/{job.pk}.zip")
    assert "mua-xuan-" in download["Content-Disposition"]
    assert "index.html" in ZipFile(BytesIO(download.getvalue())).namelist()
    discard_exports()
    assert organiser.get(f"/exports/{job.pk}.zip").status_code == 302


def test_the_api_does_the_same(api, season):
    night = start(RESULT)
    job = api.post(f"/api/v1/seasons/{season.pk}/static-pages/", {"private_events": True}).json()
    tasks.run(job["id"])
    download = api.get(f"/api/v1/jobs/{job['id']}/file/")
    assert page_of(night) in ZipFile(BytesIO(download.getvalue())).namelist()


def test_the_job_says_so_if_the_season_has_been_deleted(season):
    job = export_pages(subject=season, author="lan")
    season.delete()
    tasks.run(job.pk)
    job.refresh_from_db()
    assert job.result["message"] == "It was deleted before its pages could be made."


@pytest.mark.parametrize(
    ("href", "link"),
    [
        ("?page=1", Link(Address("/seasons/1/"), "")),
        ("?page=3", Link(Address("/seasons/1/", "page=3"), "")),
        ("#top", Link(Address("/seasons/1/", "page=2"), "#top")),
        ("/sessions/1/games/2/?line=9", Link(Address("/sessions/1/games/2/"), "?line=9")),
        ("https://example.org/seasons/1/", None),
    ],
)
def test_a_link_is_a_page_and_what_only_the_browser_reads(href, link):
    assert link_to(href, Address("/seasons/1/", "page=2")) == link


def test_markup_comes_back_as_it_was_and_an_unclosed_element_is_refused():
    html = '<html><p title="&quot;">a &lt; b<br></p><script>"a < b &amp;"</script></html>'
    assert str(parse(html)) == html
    with pytest.raises(ValueError, match="</html> closes <p>"):
        parse("<html><p></html>")
