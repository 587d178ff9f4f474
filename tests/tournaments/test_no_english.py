"""The whole site in Vietnamese, for a club whose data was all entered on English pages."""

from random import Random
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.translation import trans_real

from tests.club import PLAYERS, RESULT, correct, record, run_import, start, tap
from tests.tournaments import days
from tests.tournaments.crawl import Crawl
from tests.tournaments.english import foreign_words
from tests.tournaments.visitors import VISITORS, at_table, signed_in
from tests.tournaments.world import LAN, routes
from tests.tournaments.year import add_a_year, reviewed_night
from tournaments import tasks
from tournaments.analysis import reviews
from tournaments.analysis.reports import request_report
from tournaments.backups import jobs as backups
from tournaments.common.authors import COMMAND_LINE
from tournaments.demo.games import simulate
from tournaments.jobs.running import queue_job
from tournaments.maintenance import club_audit
from tournaments.models import Job, Player, Review, Season, Session, SignUp, SignUpPage, Tournament
from tournaments.organising.setup import finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.profiles.anonymising import anonymise_player
from tournaments.sessions.closing import close_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link
from tournaments.static_pages.archive import write_pages

_TAPS = ["undo", "ừ", "Game", "An: 3S 4C", "Chi: 2H", "Result An", "Result An, An, Chi, Dũng"]
_TAPS += ["Scores An +1, Bình 0, Chi 0, Dũng 0", "An: chops An for red 2", '[Stake "9"]']


def evenings():
    """Club nights with one of everything that a log can hold."""
    plays = ["An: 3S", "Bình: 2S", "Chi: 4S 4C 4D 4H", "Dũng: pass", "An: pass", "Bình: pass"]
    southern = start(*plays, RESULT, rules="southern", stake="5000", shared=True)
    record(southern, "Game", "Bình: deals", "Bình: chops Chi for red 2", RESULT, "Frozen Dũng")
    record(southern, "Game", "Scores An +6, Bình -2, Chi -3, Dũng -1", 'An: pays Chi 2 "ba bích"')
    record(southern, "Game", 'Void "chia sai"', "Game", "An: claims 2S 2C 2D 2H", "Game")
    phone = at_table(southern)
    phone.url = open_table_link(session=southern).get_absolute_url()
    for line in (RESULT, "undo", RESULT):
        assert tap(phone, southern, line).status_code == 201
    correct(southern, 2, exchange=("An", "Chi"))
    record(southern, "Game", 'An: pays Chi 1 "ba bích"', "An: 5S", "Bình: 6S")
    undo_last(session=southern, author=COMMAND_LINE)
    swaps = start(RESULT, "Game", "Dũng: gives 2H 2D to An", rules="san-jose", shared=True)
    points = start(RESULT, '[Rules "lu"]', rules="classic, payout=points", shared=True)
    close_session(session=record(points, "Game", "Result An, Bình (3), Chi (5), Dũng (13)"), **LAN)
    start("Result Hà, An", players=("An", "Hà"), shared=True)
    anonymise_player(player=Player.objects.get(name="Hà"), **LAN)
    return southern, swaps


@pytest.fixture
def club(world, monkeypatch):
    reviewed_night(monkeypatch)
    world.evenings = evenings()
    cup = days.new(4, days.rotation(1), shared=True)
    days.play_round(cup)
    finish_tournament(tournament=cup, **LAN)
    days.new(4, shared=True, name="Giải Xuân")
    days.draw(days.new(9, StagePlan("swiss", 2, games=1), days.FINAL, shared=True, name="Giải Hè"))
    add_a_year(world)
    backups.ask_for_backup(**LAN)
    club_audit.audit_club(**LAN)
    request_report(**LAN)
    simulate(played_out := start(shared=True), Random(1), games=1)
    monkeypatch.setattr("tournaments.analysis.jobs.BUDGET", 2000)
    reviews.request_review(session=played_out, number=1, **LAN)
    queue_job(kind="unknown", title="Daily backup", author="")
    with translation.override("vi"):
        run_import(f"Seats {', '.join(PLAYERS)}\nAn: 3S 4C")
    for job in Job.objects.filter(state=Job.State.WAITING):
        tasks.run(job.pk)
    return world


@pytest.mark.slow
@pytest.mark.parametrize("visitor", VISITORS)
def test_no_page_has_any_english(club, visitor):
    pages = {name: club.path(pattern) for name, pattern, _ in routes() if "api:" not in name}
    nights = [session.get_absolute_url() for session in Session.objects.filter(table=None)]
    models = Tournament, Season, SignUpPage, SignUp, Job
    others = [each.get_absolute_url() for model in models for each in model.objects.all()]
    crawl = Crawl(VISITORS[visitor].arrive(club))
    crawl.follow([*nights, *pages.values(), *others])
    crawl.read("nowhere", crawl.client.get("/nowhere/"))
    assert {name for name, *_query in crawl.routes} >= set(pages)
    assert not crawl.found, crawl.report


@pytest.mark.slow
def test_no_review_or_static_page_has_any_english(club, tmp_path):
    crawl = Crawl(signed_in(club.officials["referee"]))
    marks = []
    for review in Review.objects.all():
        path = reverse("positions", args=[review.log.session.pk, review.number])
        crawl.read(path, answer := crawl.ask("GET", path))
        marks += answer.json()["review"]["marks"]
    assert marks
    with translation.override("vi"):
        write_pages(file := tmp_path / "pages.zip", club.season, private_events=True)
    with ZipFile(file) as archive:
        for name in filter(lambda name: name.endswith(".html"), archive.namelist()):
            crawl.read(name, HttpResponse(archive.read(name)))
    assert not crawl.found, crawl.report


@pytest.mark.slow
def test_the_recorder_is_told_nothing_in_english(club):
    phones = {session: at_table(session) for session in (*club.evenings, club.session)}
    for session, phone in phones.items():
        for client in (phone, signed_in(club.officials["referee"])):
            crawl, path = Crawl(client), f"{session.get_absolute_url()}record/"
            crawl.read(path, client.get(f"{path}state/?seen=0&sheet="))
            session.log.refresh_from_db()
            for seq, line in [(1, RESULT), *((session.log.seq, each) for each in _TAPS)]:
                sent = {"seq": seq, "key": uuid4().hex, "line": line, "sheet": ""}
                crawl.read(line, crawl.ask("POST", f"{path}taps/", sent))
            assert not crawl.found, crawl.report


@pytest.mark.parametrize(
    "phrase", ["Totals", "Tap a game to see who paid whom.", "Game %(number)s"]
)
def test_the_crawl_finds_a_phrase_that_has_lost_its_translation(db, monkeypatch, phrase):
    def found(name):
        crawl, session = Crawl(Client()), start(RESULT, shared=True, name=name)
        crawl.read("page", crawl.client.get(session.get_absolute_url()))
        return list(crawl.found)

    assert found("Tối thứ Sáu") == []
    vietnamese = trans_real.translation("vi")
    said = vietnamese.gettext
    monkeypatch.setattr(vietnamese, "gettext", lambda text: text if text == phrase else said(text))
    assert found("Tối thứ Bảy")[0].split()[0] == phrase.split()[0].lower()


@pytest.mark.parametrize(
    "text", ["table link 1", "Anonymous 8", "Ván 2, hidden", "Not yet", "Undo"]
)
def test_english_is_told_from_vietnamese_without_a_dictionary(text):
    assert foreign_words(text)
    assert not foreign_words("Trong khi anh Khoa chia, em xem ai thua 50k hay 3♠ nghe.")
