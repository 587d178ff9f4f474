"""The whole site in Vietnamese, for a club whose data was all entered on English pages."""

import re
from collections import Counter, deque
from copy import deepcopy
from random import Random
from urllib.parse import parse_qs, urljoin, urlsplit
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import trans_real

from engine.rules.rule_set import PRESETS
from tests.club import PLAYERS, RESULT, correct, record, run_import, start, tap
from tests.tournaments import days
from tests.tournaments.english import Page, foreign_words
from tests.tournaments.test_every_route import VISITORS, at_table, signed_in
from tests.tournaments.world import LAN, rolled_back, routes
from tournaments import tasks
from tournaments.analysis import reviews
from tournaments.analysis.reports import request_report
from tournaments.backups import jobs as backups
from tournaments.common.authors import COMMAND_LINE
from tournaments.demo.games import simulate
from tournaments.jobs.running import queue_job
from tournaments.maintenance import club_audit
from tournaments.models import Job, Player, Session
from tournaments.organising.setup import finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.profiles.anonymising import anonymise_player
from tournaments.sessions.closing import close_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link

BORROWED = {
    "clb",
    "qr",
    "csv",
    "xlsx",
    "zip",
    "kb",
    "utc",
    "api",
    "header",
    "tienlen",
    "jose",
    "vc",
}
BORROWED |= {"javascript", "ios", "chrome"}
"""Names, and words that Vietnamese uses as they are."""
TYPED = [
    "Tết Cup",
    "Guest",
    "Ours",
    "All",
    "late",
    "test",
    "misread",
    "night.tln",
    "referee",
    "organiser",
]
"""What the people of the test's club wrote themselves, and their sign-in names."""
TYPED += [*sorted(PRESETS), "Thirteen", "p · undo", "TJQ", "stands", "\ufeffName", "Nickname"]
"""What has to be typed just so in any language, and the headings that a list is imported by."""
_TYPED = re.compile("|".join(rf"(?<!\w){re.escape(words)}(?![a-z])" for words in TYPED))
_NOT_SHOWN = {"line", "lines", "csrf", "version", "code", "key", "written", "tag", "rules"}
"""Keys of the JSON that scripts act on."""
_VISITS = dict.fromkeys(
    ["tournament", "round", "session", "job", "audit", "history", "viewer", "correct"], 12
)
"""How many pages of a route are read, where they differ most. Of others it is three."""
_JUNK = ["", "ừ", "12345678", "ư" * 500, "\0", "ừ{}"]
"""What every field of a form is given. The last differs in each, as two passwords must not."""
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
    world.evenings = evenings()
    cup = days.new(4, days.rotation(1), shared=True)
    days.play_round(cup)
    finish_tournament(tournament=cup, **LAN)
    days.new(4, shared=True, name="Giải Xuân")
    days.draw(days.new(9, StagePlan("swiss", 2, games=1), days.FINAL, shared=True, name="Giải Hè"))
    backups.ask_for_backup(**LAN)
    club_audit.audit_club(**LAN)
    request_report(**LAN)
    simulate(played_out := start(shared=True), Random(1), games=1)
    monkeypatch.setattr(reviews, "BUDGET", 2000)
    reviews.request_review(session=played_out, number=1, **LAN)
    queue_job(kind="unknown", title="Daily backup", author="")
    with translation.override("vi"):
        run_import(f"Seats {', '.join(PLAYERS)}\nAn: 3S 4C")
    for job in Job.objects.filter(state=Job.State.WAITING):
        tasks.run(job.pk)
    return world


class Crawl:
    """Follows links, sends every form wrongly, and notes the English in every answer."""

    def __init__(self, client):
        self.client, self.found, self.routes = client, {}, Counter()
        self._seen, self._sent, self._read = set(), set(), set()
        client.raise_request_exception = False
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = "vi"

    def follow(self, paths):
        waiting = deque(paths)
        while waiting:
            if self._is_new(path := waiting.popleft()):
                page = self.read(path, self.ask("GET", path))
                waiting += [urljoin(path, link).partition("#")[0] for link in page.links]
                for form in page.forms:
                    self._send(urljoin(path, form.get("action") or ""), form)

    def ask(self, method, path, data=None):
        """Nothing of it is kept, by the club or by the browser."""
        cookies = deepcopy(self.client.cookies)
        with rolled_back():
            response = getattr(self.client, method.lower())(path, data, follow=True)
        self.client.cookies = cookies
        return response

    def read(self, where, response):
        kind = response.get("Content-Type", "")
        page = Page(response.text if "html" in kind else "")
        texts = page.texts
        if "json" in kind:
            texts = list(_shown_in(response.json()))
        elif "text/plain" in kind:
            texts = re.findall("#.*", response.text)
        elif "csv" in kind:
            # A tag of the notation is the same in every language.
            texts = re.sub(r'(?m)^"\[.*\]"', "", response.text).split(",")
        if response.status_code >= 500:
            self.found[f"status {response.status_code} at {where}"] = where, ""
        for text in set(texts) - self._read:
            self._read.add(text)
            if words := foreign_words(_TYPED.sub(" ", text), allowed=BORROWED):
                self.found.setdefault(" ".join(words), (where, text[:200]))
        return page

    @property
    def report(self):
        return "\n".join(
            f"{where}: {words} in {text}" for words, (where, text) in self.found.items()
        )

    def _is_new(self, path):
        address = urlsplit(path)
        if address.netloc or path in self._seen or not (name := _route_of(path)):
            return False
        self._seen.add(path)
        kind = name, *sorted(parse_qs(address.query, keep_blank_values=True))
        self.routes[kind] += 1
        return self.routes[kind] <= (_VISITS.get(name, 3) if len(kind) == 1 else 1)

    def _send(self, path, form):
        names = frozenset(field["name"] for field in form["fields"])
        for button in form["buttons"] or [{}]:
            pressed = {button["name"]: button.get("value") or ""} if button else {}
            key = _route_of(path), names, *pressed.items()
            if key in self._sent or key[0] in (None, "set-language", "sign-out"):
                continue
            self._sent.add(key)
            hidden = {f["name"]: f.get("value") or "" for f in form["fields"] if _is_hidden(f)}
            for junk in _JUNK if names - set(hidden) else [""]:
                data = {name: junk.format(n) for n, name in enumerate(names)} | hidden | pressed
                data["csrfmiddlewaretoken"] = uuid4().hex
                method = form.get("method", "get").upper()
                self.read(f"{method} {path} {junk[:8]!r}", self.ask(method, path, data))


def _is_hidden(field):
    return field.get("type") == "hidden"


def _route_of(path):
    """None for the API, which speaks to programs."""
    try:
        match = resolve(urlsplit(path).path)
    except Resolver404:
        return None
    return None if match.namespace == "api" else match.view_name


def _shown_in(value):
    """A single word in lower case is a code."""
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in _NOT_SHOWN]
    if isinstance(value, list):
        for each in value:
            yield from _shown_in(each)
    elif isinstance(value, str) and not re.fullmatch(r"[a-z_-]+", value):
        yield from Page(value).texts


@pytest.mark.slow
@pytest.mark.parametrize("visitor", VISITORS)
def test_no_page_has_any_english(club, visitor):
    pages = {name: club.path(pattern) for name, pattern, _ in routes() if "api:" not in name}
    nights = [session.get_absolute_url() for session in Session.objects.filter(table=None)]
    crawl = Crawl(VISITORS[visitor][1](club))
    crawl.follow([*nights, *pages.values(), *(job.get_absolute_url() for job in Job.objects.all())])
    crawl.read("nowhere", crawl.client.get("/nowhere/"))
    assert {name for name, *_query in crawl.routes} >= set(pages)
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
