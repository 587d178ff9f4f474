"""What the calls do. Who may make them is in test_every_route.py."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from tests.club import RESULT, record, start
from tournaments import tasks
from tournaments.accounts.throttling import WRONG_SECRETS
from tournaments.models import ApiToken, Player


@pytest.fixture
def call(api):
    """Makes a call that must succeed, and returns its JSON."""

    def made(path, body=None, method=None):
        verb = method or ("get" if body is None else "post")
        response = getattr(api, verb)(f"/api/v1/{path}", body)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    return made


def column(page, name):
    return [row[name] for row in page["results"]]


def test_events_since_a_seq_come_in_order_with_todays_names(call, session):
    seen = session.log.seq
    record(session, "An: 3S", "Bình: pass")
    an = Player.objects.get(name="An").pk
    assert call(f"players/{an}/", {"nickname": "Cao"}, "patch")["called"] == "An (Cao)"
    events = call(f"sessions/{session.pk}/events/?since={seen}")
    assert column(events, "seq") == [seen + 1, seen + 2]
    assert column(events, "line") == ['"An (Cao)": 3S', "Bình: pass"]


def test_a_list_is_paged_and_filtered(call, db):
    sessions = [start(players=["An", other]).pk for other in ("Bình", "Chi", "Chi")]
    chi = Player.objects.get(name="Chi").pk
    first = call(f"sessions/?player={chi}&page_size=1")
    assert (first["count"], column(first, "id")) == (2, [sessions[2]])
    assert column(call(first["next"].partition("/api/v1/")[2]), "id") == [sessions[1]]
    assert column(call("players/?q=binh"), "name") == ["Bình"]


def test_taps_follow_a_rotation_and_can_be_undone(call, db):
    rotation = {"style": "loser_leaves", "waiting": ["Chi"]}
    made = call("sessions/", {"players": ["An", "Bình"], "rotation": rotation})
    here, seq = f"sessions/{made['id']}/", made["seq"]
    for key, line in enumerate(["Result An, Bình", "Result Chi, An"]):
        seq = call(f"{here}taps/", {"seq": seq, "key": key, "line": line})["seq"]
    assert call(f"{here}table/")["players"] == ["Bình", "Chi"]
    call(f"{here}undo/", {"seq": seq, "reason": "wrong way round"})
    assert call(here)["totals"] == {"An": "1", "Bình": "-1"}
    assert call(f"{here}history/")["results"][0]["reason"] == "wrong way round"


def test_a_correction_is_previewed_and_then_made(call, session):
    record(session, RESULT)
    here = f"sessions/{session.pk}/games/1/"
    lines = [*call(here)["lines"][:-1], "Result An, Bình, Dũng, Chi"]
    [change] = call(f"{here}preview/", {"lines": lines})["games"]
    assert {"name": "Chi", "before": "1", "after": "-3"} in change["payouts"]
    assert call(f"sessions/{session.pk}/")["totals"]["Chi"] == "1"
    call(f"{here}correct/", {"lines": lines, "seq": session.log.seq, "reason": "misread"})
    audit = call(f"{here}audit/")
    assert {(each["payer"], each["amount"]) for each in audit["transfers"]} == {("Chi", "1")}


def test_a_replay_shows_each_hand_as_it_was_later_learnt(call, session):
    record(session, "An: 3S", "Bình: 9H")
    steps = call(f"sessions/{session.pk}/games/1/replay/")["steps"]
    assert steps[0]["hands"][1].startswith("9H ??")
    assert (steps[-1]["pile"], steps[-1]["turn"]) == (["3S", "9H"], 2)


def test_a_kept_fingerprint_is_found_again(call, session):
    here = f"sessions/{session.pk}/"
    seq = call(f"{here}close/", {})["seq"]
    kept = call(f"{here}verification/")["fingerprint"]
    call(f"{here}reopen/", {})
    record(session, RESULT)
    found = call(f"{here}verification/?fingerprint={kept}")
    assert (found["fault"], found["matches"], found["changes_since"]) == (None, seq, 1)


def test_the_proposed_payments_clear_the_ledger(call, session):
    record(session, RESULT)
    assert column(call("ledger/"), "balance") == ["1", "1", "1", "-3"]
    for key, each in enumerate(call("ledger/settlement/")["results"]):
        parties = {side: each[side]["id"] for side in ("payer", "payee")}
        paid = call("payments/", parties | {"amount": each["amount"], "key": key})
    assert set(column(call("ledger/"), "balance")) == {"0"}
    call(f"payments/{paid['id']}/withdraw/", {})
    assert column(call(f"ledger/account/?player={paid['payer']}"), "balance")[-1] == "-1"


def test_a_file_is_imported_by_a_job_and_comes_back_in_an_export(api, call, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    file = SimpleUploadedFile("night.tln", b"Seats An, Chi\nResult Chi, An\n")
    queued = api.post("/api/v1/jobs/imports/", {"file": file}, format="multipart")
    assert (queued.status_code, queued.json()["state"]) == (202, "waiting")
    tasks.run(queued.json()["id"])
    assert call(f"jobs/{queued.json()['id']}/")["result"]["games"] == 1
    tasks.run(export := call("jobs/", {"kind": "export"})["id"])
    archive = zipfile.ZipFile(io.BytesIO(api.get(f"/api/v1/jobs/{export}/file/").getvalue()))
    assert b"Result Chi, An" in archive.read(archive.namelist()[0])


def test_a_roster_is_previewed_and_then_imported(call, session):
    text = "An\nBinh\nMai\n"
    rows = call("players/preview/", {"text": text})["rows"]
    assert [row["status"] for row in rows] == ["known", "likely_duplicate", "new"]
    imported = call("players/imports/", {"text": text, "skip": [1]})["players"]
    assert [player["name"] for player in imported] == ["An", "Mai"]
    assert Player.objects.count() == 5


def test_a_round_is_rearranged_keyed_in_disputed_and_ended(api, call):
    stages = [{"kind": "swiss", "length": 2, "games": 1}]
    here = f"tournaments/{call('tournaments/', {'name': 'Cup', 'stages': stages})['id']}/"
    call(f"{here}entries/", {"names": list("ABCDEFGH")})
    one, other = (t["seats"][0]["entry"] for t in call(f"{here}rounds/", {"number": 1})["tables"])
    round = f"{here}rounds/1/"
    call(f"{round}exchange/", {"entry": one, "other": other})
    assert call(f"{round}flaws/") == {"repeats": [], "together": [], "moved": []}
    assert call(f"{here}agenda/")["step"] == "publish"
    for table in call(f"{round}publish/", {})["tables"]:
        sheet = {"seq": table["seq"], "text": "1234"}
        last = call(f"{round}tables/{table['number']}/key-in/", sheet)
    call(f"{round}tables/2/dispute/", {"entry": one, "reason": "I came second"})
    assert api.post(f"/api/v1/{round}end/").json()["error"]["code"] == "disputed"
    call(f"{round}tables/2/accept/", {"seq": last["seq"]})
    call(f"{round}end/", {})
    call(f"{here}entries/{other}/penalise/", {"points": "0.5", "reason": "late"})
    best = call(f"{here}standings/")["results"][:2]
    assert [(row["entry"], row["phases"][0]["score"]) for row in best] == [
        (one, "3"),
        (other, "2.5"),
    ]
    assert call(f"{here}entries/{one}/record/")["rounds"][0]["table"] == 2


def test_a_season_counts_a_night_until_it_is_left_out(call, session):
    record(session, RESULT)
    days = {"first_day": "2000-01-01", "last_day": "2999-01-01"}
    here = f"seasons/{call('seasons/', {'name': 'All', **days})['id']}/"
    assert column(call(f"{here}standings/"), "points") == ["60", "60", "60", "20"]
    call(f"{here}events/", {"kind": "session", "id": session.pk, "left_out": True})
    assert call(f"{here}standings/")["count"] == 0


def test_a_token_is_stored_hashed_and_stops_working_when_revoked(call):
    secret = call("tokens/", {"name": "scoreboard"})["token"]
    assert secret not in str(list(ApiToken.objects.values()))
    board = APIClient(headers={"Authorization": f"Bearer {secret}"})
    assert board.get("/api/v1/club/").status_code == 200
    call(f"tokens/{call('tokens/')['results'][0]['id']}/", method="delete")
    assert board.get("/api/v1/club/").status_code == 401


def test_guessing_tokens_is_throttled_and_a_right_one_still_works(call):
    guesser = APIClient(headers={"Authorization": "Bearer tl_guess"})
    answers = [guesser.get("/api/v1/club/") for _ in range(WRONG_SECRETS + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [401, 429]
    assert call("club/")["currency"] == ""


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "words"),
    [
        ("get", "nothing/", None, 404, "not_found", "nothing at this address"),
        ("get", "sessions/99/", None, 404, "not_found", "nothing at this address"),
        ("get", "sessions/?since=soon", None, 400, "invalid", "since: "),
        ("get", "tournaments/?until=5%25", None, 400, "invalid", "5%"),
        ("get", "rule-sets/sheet/?rules=sothern", None, 422, "bad_rules", "southern"),
        ("put", "club/", {}, 405, "method_not_allowed", "PUT"),
        ("post", "tournaments/", {"name": "x", "stages": [{}]}, 400, "invalid", "stages.0.kind"),
    ],
)
def test_every_error_has_one_shape(api, method, path, body, status, code, words):
    response = getattr(api, method)(f"/api/v1/{path}", body)
    error = response.json().pop("error")
    assert (response.status_code, error["code"], set(error)) == (status, code, {"code", "message"})
    assert words in error["message"]
