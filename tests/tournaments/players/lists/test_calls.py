import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import RESULT, start
from tests.spreadsheets import workbook
from tests.tournaments import days
from tournaments.models import Player
from tournaments.players.adding import add_player
from tournaments.profiles.merging import merge_players

IMPORTS, UNDO = "/api/v1/players/imports/", "/api/v1/players/undo-import/"
TABLE = "Stone,Jeff,m\nHill,Mark,m"


def called(players):
    return [player["called"] for player in players]


@pytest.mark.parametrize("columns", ["family,given", ["family", "given", ""]])
def test_unclear_columns_are_refused_until_they_are_given(api, columns):
    error = api.post(IMPORTS, {"text": TABLE}).json()["error"]
    assert error["code"] == "unclear_columns"
    assert "A (“Stone”), B (“Jeff”)" in error["message"]
    answer = api.post(IMPORTS, {"text": TABLE, "columns": columns}).json()
    assert (answer["added"], called(answer["players"])) == (2, ["Jeff Stone", "Mark Hill"])


def test_a_sheet_is_chosen_by_its_name(api):
    def send(**fields):
        file = SimpleUploadedFile("list.xlsx", workbook([["Name"], ["An"]], [["Name"], ["Chi"]]))
        return api.post(IMPORTS, {"file": file, **fields}, format="multipart").json()

    assert send()["error"]["code"] == "unclear_sheet"
    assert send(sheet="Trang 3")["error"]["code"] == "no_such_sheet"
    assert called(send(sheet="Trang 2")["players"]) == ["Chi"]


def test_rows_can_be_renamed_included_and_matched(api):
    an = add_player(name="Ân")
    body = {"text": "Total\nAn\n#REF!", "names": {"0": "Tô (Cao)"}, "players": {"1": an.pk}}
    answer = api.post(IMPORTS, body).json()
    assert (answer["added"], called(answer["players"])) == (1, ["Tô (Cao)", "Ân"])
    assert [row["line"] for row in answer["left_out"]] == [3]
    assert api.post(IMPORTS, body | {"names": {"3": "x"}}).json()["error"]["code"] == "bad_row"


def test_undoing_keeps_whoever_has_played_or_been_merged(api):
    cup, older = days.new(0), add_player(name="Mai Le")
    done = api.post(IMPORTS, {"text": "An\nKhách\nMai", "tournament": cup.pk}).json()
    start(RESULT)
    merge_players(keep=Player.objects.get(name="Mai"), duplicate=older, author="lan")
    undone = api.post(UNDO, {"id": done["id"]}).json()
    assert (undone["removed"], undone["removed_entries"], called(undone["kept"])) == (1, 3, ["An"])
    assert Player.objects.filter(name="Mai").exists()
    assert api.post(UNDO, {"id": done["id"]}).json()["removed"] == 0
