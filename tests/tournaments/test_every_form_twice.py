"""Every page's route is sent a form twice. A new route fails here until it is given a form."""

from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.messages import ERROR, get_messages
from django.test import Client

from tests.club import PLAYERS, RESULT, start
from tests.tournaments import days
from tests.tournaments.filled_forms import (
    accept,
    as_shown,
    at_night,
    door,
    drawn,
    exchange,
    failed_job,
    finished,
    form,
    imported_list,
    in_cup,
    latecomer,
    moved_change,
    of_sign_up,
    played,
    player_list,
    previewed_import,
    published,
    review,
    rule_set,
    settle,
    settle_session,
    signing_up_again,
    upload,
)
from tests.tournaments.sign_up.helpers import opened
from tests.tournaments.test_every_route import OPENED_BY_A_SECRET
from tests.tournaments.visitors import signed_in, tried
from tests.tournaments.world import routes
from tournaments.organising.forms import SettingsForm
from tournaments.players.adding import player_called

TOKEN = "a" * 64
PASSWORD = "ba-bich-13"

ONLY_READ = """
    healthz home tournaments games rule-sheet rule-sets rule-set rule-sets-compare
    tournament screen standings standings-csv standings-xlsx tournament-games entry seating-list
    score-sheets table-cards player-slips door-poster table-card own-page own-figures
    check-sheet
    export-csv export-xlsx
    session export audit history fingerprint viewer embed positions game-audit
    recorder recorder-state table:recorder table:recorder-state
    player ratings seasons season season-results actions jobs backup-file export-file
    ledger account export-players set-language followers follow sessions-set-aside
    current-season teams reviews share-session share-tournament share-season
    sign-ups sign-up-poster sign-up-calendar
""".split()  # noqa: SIM905
WITH_KEYS_OF_THEIR_OWN = ["recorder-taps", "table:recorder-taps"]

PATTERNS = {name: pattern for name, pattern, _view in routes() if not name.startswith("api:")}


RULES = {"preset": "classic", "stake": "2"}
TABLE = RULES | {"name": "Friday", "direction": "clockwise", "seat1": "An", "seat2": "Chi"}
CUP = RULES | {"name": "Cup", "kind": "rotation", "length": 1, "games": 1, "names": "A\nB\nC\nD"}
SEASON = {"name": "Spring", "first_day": "2026-01-01", "last_day": "2026-03-31"}
STAGES = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-kind": "swiss", "form-0-games": 2}
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}
CORRECTION = {
    "rules": "classic",
    "stake": "2",
    "confirm": "Tapped wrongly",
    "text": "Game 1\nSeats An, Bình, Chi, Dũng\nResult An, Bình, Dũng, Chi",
}


FORMS = {
    "sign-in": lambda w: form({"username": "referee", "password": "long enough"}),
    "sign-out": lambda w: form(),
    "welcome": lambda w: form({"username": "mai", "password1": PASSWORD, "password2": PASSWORD}),
    "reset-password": lambda w: form(NEW_PASSWORD),
    "my-account/token": lambda w: form({"action": "token", "name": "scoreboard"}),
    "my-account/password": lambda w: form(
        NEW_PASSWORD | {"action": "password", "old_password": "long enough"}
    ),
    "revoke-token": lambda w: form(),
    "club/settings": lambda w: form({"action": "settings", "name": "Ours"}),
    "club/invite": lambda w: form({"action": "invite", "guest": "Hà", "role": "referee"}),
    "network": lambda w: form({"address": "automatic"}),
    "official/reset": lambda w: form({"action": "reset"}),
    "official/deactivate": lambda w: form({"action": "deactivate"}),
    "withdraw-invitation": lambda w: form(),
    "fair-play": lambda w: form(),
    "review": review,
    "review-session": review,
    "review-player": review,
    "review-own": review,
    "import": lambda w: form({"file": upload()}),
    "import-preview": previewed_import,
    "job": failed_job,
    "backups": lambda w: form(),
    "club-audit": lambda w: form(),
    "club-export": lambda w: form(),
    "payments": lambda w: form({"payer": w.player.pk, "amount": "4", "key": "once"}),
    "withdraw-payment": lambda w: form(),
    "settle-club": lambda w: form(settle(start(RESULT))),
    "settle-session": settle_session,
    "players": lambda w: form({"name": "Hà"}),
    "import-players": lambda w: form(player_list()),
    "list-import": lambda w: form(pk=imported_list().pk),
    "import-entries": lambda w: form(player_list()),
    "edit-player/rename": lambda w: form({"action": "rename", "name": "Hà"}),
    "edit-player/renew": lambda w: form({"action": "renew"}),
    "new-season": lambda w: form(SEASON),
    "edit-season/save": lambda w: form(SEASON),
    "edit-season/delete": lambda w: form({"delete": ""}),
    "season-events": lambda w: form({"session": start(RESULT).pk}),
    "season-session": lambda w: form({"weight": "2"}),
    "season-tournament": lambda w: form({"weight": "2"}),
    "season-sharing": lambda w: form({"share": ""}),
    "ratings-sharing": lambda w: form({"share": ""}),
    "season-pages": lambda w: form({"private_events": "on"}),
    "tournament-pages": lambda w: form(),
    "rule-set-new": lambda w: form(rule_set(), query="?from=classic"),
    "rule-set-edit": lambda w: form(rule_set()),
    "rule-set-delete": lambda w: form(),
    "new-session": lambda w: form(TABLE),
    "change-table": lambda w: at_night(TABLE),
    "sharing": lambda w: at_night({"action": "link"}),
    "start-table": lambda w: form(TABLE),
    "own-tables": lambda w: form({"action": "revoke"}),
    "seats": lambda w: at_night({"seen": PLAYERS, "player": "An", "other": "Chi"}),
    "edit-session/save": lambda w: at_night(
        {"action": "save", "name": "Tết", "date": "2026-02-17"}
    ),
    "edit-session/set-aside": lambda w: at_night({"action": "set-aside"}),
    "close": lambda w: at_night(),
    "reopen": lambda w: at_night(closed=True),
    "undo": lambda w: at_night(),
    "correct": lambda w: at_night(CORRECTION, number=1),
    "new-tournament": lambda w: form(CUP),
    "tournament-settings": lambda w: form(
        as_shown(SettingsForm(tournament=w.tournament), name="Autumn Cup")
    ),
    "stages": lambda w: in_cup(days.new(8), STAGES),
    "finish-tournament": lambda w: in_cup(played()),
    "reopen-tournament": lambda w: in_cup(finished()),
    "delete-tournament": lambda w: in_cup(days.new(4)),
    "copy-tournament": lambda w: form(
        {"name": "Week 2", "date": "2030-01-05", "players": [w.player.pk]}
    ),
    "show-standings": lambda w: in_cup(days.new(4, standings_hidden=True)),
    "sign-up-settings": lambda w: in_cup(days.new(4), {"status": "open", "cap": 8}),
    "sign-up/name": lambda w: form({"name": "Mai Mới"}, secret=opened().secret),
    "sign-up/waiting": lambda w: form({"name": "Mai Mới", "team": "Huế"}),
    "own-sign-up": signing_up_again,
    "withdraw-sign-up": lambda w: of_sign_up("Mai Mới"),
    "confirm-sign-up/member": lambda w: form({"player": player_called("Guest").pk}),
    "confirm-sign-up/new": lambda w: form({"nickname": "Tí"}),
    "let-in": lambda w: of_sign_up("Mai Mới", cap=1),
    "remove-sign-ups": lambda w: of_sign_up("Mai Mới"),
    "pick-members": lambda w: form({"players": [player_called("Hà").pk]}),
    "assign-teams": lambda w: form({"team": "Cần Thơ", "players": [w.player.pk]}),
    "entries": lambda w: form({"names": "Hà"}),
    "check-in": lambda w: in_cup(days.new(4, needs_check_in=True)),
    "check-everybody-in": lambda w: in_cup(days.new(4, needs_check_in=True)),
    "undo-check-in": lambda w: in_cup(days.new(4)),
    "move-change": moved_change,
    "door": door,
    "withdraw": lambda w: in_cup(days.new(8)),
    "substitute": lambda w: in_cup(published(), {"name": "Hà"}),
    "seat-latecomer": latecomer,
    "change-entry": lambda w: form({"fixed_table": 1}),
    "keep-apart": lambda w: form({"other": w.other_table.seats.first().entry_id}),
    "penalise": lambda w: form({"points": "2", "reason": "late"}),
    "lift-penalty": lambda w: form(),
    "draw": lambda w: in_cup(days.new(8), {"number": 1}),
    "round": exchange,
    "publish-round": lambda w: in_cup(drawn()),
    "take-back-round": lambda w: in_cup(published()),
    "start-clock": lambda w: in_cup(published(minutes=30)),
    "end-round": lambda w: in_cup(played()),
    "round-table": lambda w: form(
        {"seq": w.other_table.session.log.seq, "text": "1234"}, table=w.other_table.number
    ),
    "extra-time": lambda w: form({"minutes": 5}),
    "accept-results": accept,
    "replace-card": lambda w: form(),
    "answer-for-table": lambda w: form({"reason": "wrong order"}),
}
"""By the route's name. A page with several forms has each after a slash."""


def everything_stored():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models()
    }


def send(client, path, fields):
    for field in fields.values():
        if isinstance(field, BytesIO):
            field.seek(0)
    return client.post(path, fields | {"csrfmiddlewaretoken": TOKEN})


def test_every_route_has_a_form_or_only_reads():
    with_forms = {case.partition("/")[0] for case in FORMS}
    assert set(PATTERNS) == {*with_forms, *ONLY_READ, *WITH_KEYS_OF_THEIR_OWN}


def test_a_route_that_only_reads_takes_no_form(world):
    client = signed_in(world.officials["organiser"])
    for name in ONLY_READ:
        path = world.path(PATTERNS[name])
        client.get(path)  # A page of printed links makes them when it is first opened.
        assert not tried(client, "POST", path)[1], name


@pytest.mark.slow
@pytest.mark.parametrize("case", FORMS)
def test_a_form_sent_twice_writes_once_and_is_answered_the_same(world, case):
    fields, gaps = FORMS[case](world)
    query, name = gaps.pop("query", ""), case.partition("/")[0]
    path = world.path(PATTERNS[name], **gaps) + query
    client = (
        Client()
        if name in ("sign-in", *OPENED_BY_A_SECRET)
        else signed_in(world.officials["organiser"])
    )
    cookies_before, before = client.cookies.output(header="", sep=";"), everything_stored()

    first = send(client, path, fields)
    once = everything_stored()
    assert [m.message for m in get_messages(first.wsgi_request) if m.level == ERROR] == []
    assert first.status_code == 302 or 'class="secret"' in first.text
    changed = {label for label in once if once[label] != before[label]}
    assert changed - {"sessions.Session"} or name == "sign-out"

    # The second click may leave before the first answer's cookies have come, or after.
    hasty = Client()
    hasty.cookies.load(cookies_before)
    for browser in (hasty, client):
        again = send(browser, path, fields)
        assert (again.status_code, again.get("Location")) == (
            first.status_code,
            first.get("Location"),
        )
        assert everything_stored() == once
