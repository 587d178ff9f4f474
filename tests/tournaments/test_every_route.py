"""Every route against every role. A new route fails here until somebody says who may use it."""

import re

import pytest
from django.test import Client

from engine.cards import faces
from engine.notation.cards import read_cards
from tests.tournaments.visitors import VISITORS, Level, signed_in, tried
from tests.tournaments.world import CONTACT, HAND, routes
from tournaments.models import ApiToken

_PAGES = {
    Level.ANYBODY: """
        healthz set-language home tournaments games sign-in rule-sheet current-season
        api:schema api:reference
    """,
    Level.FOLLOWS_TOURNAMENT: """
        tournament screen standings standings-csv standings-xlsx tournament-games
        entries entry round seating-list teams share-tournament
    """,
    Level.WATCHES_TABLE: """
        session export export-csv export-xlsx
        audit history fingerprint viewer embed positions game-audit reviews share-session
    """,
    Level.RECORDS: "recorder recorder-state recorder-taps review review-session settle-session",
    Level.REFEREES: """
        sign-out my-account revoke-token player review-player
        rule-sets rule-set rule-sets-compare close reopen undo correct
        score-sheets start-clock round-table check-sheet extra-time accept-results
        penalise lift-penalty
    """,
    Level.ORGANISES: """
        club network actions official withdraw-invitation fair-play import import-preview job jobs
        backups backup-file club-audit club-export export-file
        ledger account payments withdraw-payment settle-club
        players list-import import-players export-players edit-player import-entries
        new-season edit-season season-sharing ratings-sharing season-pages tournament-pages
        rule-set-new rule-set-edit rule-set-delete
        new-session change-table seats followers sharing
        edit-session sessions-set-aside own-tables
        new-tournament tournament-settings stages finish-tournament reopen-tournament
        delete-tournament draw table-cards player-slips door-poster check-everybody-in
        publish-round take-back-round end-round replace-card
        undo-check-in move-change
        check-in withdraw substitute seat-latecomer change-entry keep-apart
        copy-tournament pick-members assign-teams show-standings
        sign-ups sign-up-settings sign-up-poster remove-sign-ups confirm-sign-up let-in
    """,
}
THE_LEAGUE = """
    ratings seasons season season-events season-results season-session season-tournament
    share-season
""".split()  # noqa: SIM905
"""For officials, for members, and for anybody once it is shared."""
PAGES = {name: level for level, names in _PAGES.items() for name in names.split()}
PAGES |= dict.fromkeys(THE_LEAGUE, Level.REFEREES)

ONLY_ORGANISERS_POST = {
    "entries": {"names": "Somebody"},
    "round": {},
    "season-events": {"session": 1},
    "season-session": {"weight": "2"},
    "season-tournament": {"weight": "2"},
    "settle-session": {"amount": "1", "key": "another"},
}
"""Pages that more people may read than write to."""

OPENED_BY_A_SECRET = """
    welcome reset-password table:recorder table:recorder-state table:recorder-taps
    table-card door own-page own-figures answer-for-table start-table follow
    review-own sign-up sign-up-calendar own-sign-up withdraw-sign-up
""".split()  # noqa: SIM905

_CALLS = {
    "GET POST DELETE": "tokens-list tokens-detail",
    "GET POST": """
        sessions-events sessions-taps sessions-undo sessions-close sessions-reopen
        games-review games-preview games-correct entries-penalise entries-lift-penalty
        rounds-start-clock tables-key-in tables-extra-time tables-accept
        sessions-reviews players-reviews
    """,
    "GET": """
        club log tournament-games sessions-list sessions-detail sessions-history sessions-table
        sessions-spreadsheet
        sessions-verification games-list games-detail games-audit games-replay gamesearch-list
        players-list players-detail players-figures ratings-list
        tournaments-list tournaments-detail tournaments-agenda tournaments-standings
        tournaments-disputes tournaments-spreadsheet entries-list entries-detail entries-record
        rounds-list rounds-detail rounds-flaws tables-detail
        seasons-list seasons-detail seasons-events seasons-standings seasons-spreadsheet
        rulesets-list rulesets-detail rulesets-presets rulesets-sheet
        seasons-results-spreadsheet tournaments-teams share-session share-tournament share-season
    """,
    "": """
        start-link sessions-move
        players-undo-import
        sessions-link players-anonymise players-imports players-link players-merge
        players-preview players-spreadsheet
        tournaments-check-in tournaments-finish tournaments-reopen
        entries-check-in entries-keep-apart entries-seat entries-substitute entries-withdraw
        rounds-end rounds-exchange rounds-move rounds-publish rounds-take-back
        entries-undo-check-in tables-move-change
        tables-card tables-confirm tables-dispute tables-replace-card
        ledger-list ledger-account ledger-currencies ledger-settlement ledger-spreadsheet
        payments-list payments-detail payments-withdraw
        jobs-list jobs-detail jobs-file jobs-imports jobs-retry backups-list backups-detail
        actions-list officials-list officials-detail officials-reset-password
        invitations-list invitations-detail
        tournaments-copy tournament-pages season-pages sign-up-page calendar
        signups-list signups-detail signups-confirm signups-let-in signups-withdraw signups-again
        signups-late
    """,
}
CALLS = {f"api:{name}": verbs.split() for verbs, names in _CALLS.items() for name in names.split()}
"""With the methods that a referee may use. An organiser may use them all."""


def among(names):
    return [route for route in routes() if route[0] in names]


def turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return to_sign_in or response.status_code in (401, 403, 404)


def shows(response, *texts):
    body = "" if response.streaming else response.content.decode(errors="replace")
    return any(text in body for text in texts)


def shows_the_hand(response):
    unplayed = read_cards(HAND)[-3:]
    return shows(response, HAND[-8:], faces(unplayed), str(list(unplayed))[1:-1])


def shows_the_sign_up(response, world):
    """Its contact details, or its private link."""
    return shows(response, CONTACT, world.sign_up.secret)


def test_every_route_has_an_entry():
    assert {name for name, _pattern, _view in routes()} == {*PAGES, *OPENED_BY_A_SECRET, *CALLS}


@pytest.mark.parametrize("visitor", VISITORS)
@pytest.mark.slow
def test_a_page_opens_to_those_who_belong_and_to_nobody_else(world, visitor):
    level, arrive, reads_the_league = VISITORS[visitor]
    client, wrong, opened = arrive(world), [], []
    for name, pattern, _view in among(PAGES):
        path = world.path(pattern)
        belongs = level >= PAGES[name] or (reads_the_league and name in THE_LEAGUE)
        answers = [tried(client, "GET", path)]
        if name not in ONLY_ORGANISERS_POST:
            answers.append(tried(client, "POST", path))
        answers = [(response, wrote) for response, wrote in answers if response.status_code != 405]
        assert answers, name
        for response, wrote in answers:
            if turned_away(response) == belongs or (wrote and not belongs):
                wrong.append((name, response.request["REQUEST_METHOD"], response.status_code))
            opened.append(response)
    assert wrong == []
    assert any(map(shows_the_hand, opened)) == (level >= Level.REFEREES)
    assert any(shows_the_sign_up(each, world) for each in opened) == (level == Level.ORGANISES)
    if level < Level.REFEREES and visitor != "player at the table":
        assert not any(shows(each, world.player.secret) for each in opened)


@pytest.mark.parametrize("visitor", ["league once shared", "table recorder", "referee"])
def test_those_who_may_only_read_a_page_cannot_write_through_it(world, visitor):
    client = VISITORS[visitor].arrive(world)
    for name, pattern, _view in among(ONLY_ORGANISERS_POST):
        data = ONLY_ORGANISERS_POST[name] | {"payer": world.player.pk}
        assert not tried(client, "POST", world.path(pattern), data=data)[1], name


def test_a_secret_opens_its_own_page_shows_no_hand_and_a_wrong_one_opens_nothing(world):
    organiser = signed_in(world.officials["organiser"])
    for name, pattern, _view in among(OPENED_BY_A_SECRET):
        response, _wrote = tried(Client(), "GET", world.path(pattern))
        assert not turned_away(response), name
        assert not shows_the_hand(response), name
        assert not shows(response, CONTACT), name
        for method in ("GET", "POST"):
            response, wrote = tried(organiser, method, world.path(pattern, secret="a-guess"))
            assert (response.status_code, wrote) == (403, False), name


@pytest.mark.parametrize("caller", ["organiser", "referee", "revoked", "cookie", "nobody"])
@pytest.mark.slow
def test_a_call_answers_those_who_belong_and_nobody_else(world, caller):
    calls = [(name, world.path(pattern), view.actions) for name, pattern, view in among(CALLS)]
    token = world.tokens.get(caller.replace("revoked", "organiser"))
    client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
    if caller == "revoked":
        ApiToken.objects.all().delete()
    if caller == "cookie":
        client.force_login(world.officials["organiser"])
    wrong = []
    for name, path, actions in calls:
        for method in {verb.upper() for verb in actions} - {"HEAD"}:
            response, wrote = tried(client, method, path, content_type="application/json")
            if caller == "organiser" or (caller == "referee" and method in CALLS[name]):
                right = response.status_code not in (401, 403)
            else:
                right = not wrote and response.status_code == (403 if caller == "referee" else 401)
            if not right or (caller != "organiser" and shows_the_sign_up(response, world)):
                wrong.append((name, method, response.status_code))
    assert wrong == []


def test_every_page_that_writes_needs_the_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.officials["organiser"])
    for name, pattern, _view in among({*PAGES, *OPENED_BY_A_SECRET}):
        assert tried(client, "POST", world.path(pattern))[0].status_code == 403, name


@pytest.mark.slow
def test_no_page_has_an_inline_script_or_style(world):
    client = signed_in(world.officials["organiser"])
    for name, pattern, _view in among({*PAGES, *OPENED_BY_A_SECRET}):
        response, _wrote = tried(client, "GET", world.path(pattern))
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            assert "default-src 'self'" in response["Content-Security-Policy"], name
            inline = r"""<script(?![^>]*(src=|application/json))|<style|\s(style|on[a-z]+)=["']"""
            assert not re.search(inline, response.text), name


@pytest.mark.slow
def test_a_number_too_large_for_the_database_is_just_not_found(world):
    client = signed_in(world.officials["organiser"])
    bearer = {"Authorization": f"Bearer {world.tokens['organiser']}"}
    for name, pattern, _view in routes():
        for gap in re.findall(r"<int:(\w+)>", pattern):
            path = world.path(pattern, **{gap: 10**30})
            answers = {
                tried(client, verb, path, headers=bearer)[0].status_code for verb in ("GET", "POST")
            }
            assert answers <= {302, 400, 404, 405, 415}, name
