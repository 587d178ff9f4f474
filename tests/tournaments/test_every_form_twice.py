"""Every page's route is sent a form twice. A new route fails here until it is given a form."""

from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.messages import ERROR, get_messages
from django.test import Client

from engine.rules.rule_set import Rules
from tests.club import PLAYERS, RESULT, record, start
from tests.tournaments import days
from tests.tournaments.test_every_route import OPENED_BY_A_SECRET, signed_in, tried
from tests.tournaments.world import LAN, routes
from tournaments import tasks
from tournaments.entries.lineups import withdraw
from tournaments.entries.list_imports import import_players
from tournaments.models import Job, SeatChange
from tournaments.organising.forms import SettingsForm
from tournaments.organising.setup import finish_tournament
from tournaments.players.lists.preview import Preview
from tournaments.rounds.disputes import dispute_results
from tournaments.rulesets.editor import RuleSetForm
from tournaments.sessions.closing import close_session
from tournaments.sessions.imports import import_file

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
""".split()  # noqa: SIM905
WITH_KEYS_OF_THEIR_OWN = ["recorder-taps", "table:recorder-taps"]

PATTERNS = {name: pattern for name, pattern, _view in routes() if not name.startswith("api:")}


def form(fields=None, **gaps):
    """What to send, and what goes into the route's gaps in place of the world's own."""
    return fields or {}, gaps


def as_shown(shown, **typed):
    return {field.name: field.value() for field in shown if field.value() is not None} | typed


def at_night(fields=None, *, lines=(RESULT,), closed=False, **gaps):
    session = start(*lines)
    if closed:
        close_session(session=session, **LAN)
    return form({"seq": session.log.seq} | (fields or {}), session_id=session.pk, **gaps)


def in_cup(cup, fields=None, name="P01"):
    return form(fields, tournament_id=cup.pk, pk=days.entry(cup, name).pk, number=1, table=1)


def drawn():
    cup = days.new(8)
    days.draw(cup)
    return cup


def published(count=8, **stage):
    cup = days.new(count, days.rotation(1, **stage))
    days.publish(cup)
    return cup


def played():
    cup = published()
    days.play(cup.rounds.get())
    return cup


def finished():
    cup = played()
    finish_tournament(tournament=cup, **LAN)
    return cup


def door(world):
    cup = days.new(4, needs_check_in=True)
    return form({"entry": days.entry(cup, "P01").pk}, secret=cup.door_secret)


def exchange(world):
    cup = drawn()
    one, other = (table.seats.first().entry_id for table in cup.rounds.get().tables.all())
    return in_cup(cup, {"entry": one, "other": other})


def latecomer(world):
    cup = published(7)
    days.enter(cup, "Late")
    [table] = [each for each in cup.rounds.get().tables.all() if each.seats.count() == 3]
    return in_cup(cup, {"table": table.number}, "Late")


def accept(world):
    cup = played()
    table = cup.rounds.get().tables.first()
    dispute_results(seat=table.seats.first(), reason="wrong order")
    return in_cup(
        cup,
        {"seq": table.session.log.seq, "dispute": table.disputes.get().pk, "answer": "It stands."},
    )


def moved_change(world):
    cup = published(4, games=3)
    withdraw(entry=days.entry(cup, "P01"), **LAN)
    return in_cup(cup, {"change": SeatChange.objects.get().pk, "from_game": 2})


def settle(session):
    players = {str(each.player): each.player_id for each in session.attendances.all()}
    return {"payer": players["Dũng"], "payee": players["An"], "amount": "1", "key": "once"}


def settle_session(world):
    session = start(RESULT)
    return form(settle(session), session_id=session.pk)


def review(world):
    plays = ["An: 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS", "Bình: pass", "An: 2S"]
    hand = "Bình: holds 3H 3D 4H 4D 6H 6D 8H 8D TH TD QH QD KH"
    session = record(start(players=["An", "Bình"]), hand, *plays)
    return form(session_id=session.pk, number=1)


def failed_job(world):
    Job.objects.filter(pk=world.job.pk).update(state=Job.State.FAILED)
    return form()


def previewed_import(world):
    job = import_file(filename="night.tln", content=upload().read(), author="lan", preview=True)
    tasks.run(job.pk)
    job.refresh_from_db()
    return form({"action": "import", "seen": job.result["seen"]}, pk=job.pk)


def upload():
    file = BytesIO(b"Seats An, Chi\nResult Chi, An\n")
    file.name = "night.tln"
    return file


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


def rule_set():
    return as_shown(RuleSetForm(rules=Rules()), name="Theirs") | {"shown": ""}


def imported_list():
    return import_players(rows=Preview("Khách Một", {}).rows, **LAN)[0]


def player_list():
    shown = Preview("Khách Một\nKhách Hai", {})
    return {"source": shown.context()["source"], "reading": shown.reading, "action": "import"}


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
