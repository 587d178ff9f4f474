"""An evening from the phone app is handed in again and again, and no game is doubled or lost."""

import json

import pytest

from replays.links import write_fragment
from replays.recording.writing import close_log
from tests.club import RESULT, checked, correct, event, record, run_import
from tests.tournaments.sessions.importing.pages import answer, result_of, upload
from tournaments import tasks
from tournaments.models import Job, Player, Session
from tournaments.players.adding import add_player
from tournaments.players.identities import rename_player
from tournaments.profiles.merging import merge_players
from tournaments.sessions.exports import log_text

pytestmark = pytest.mark.django_db

HEAD = '[Id "phone-1"]\n[Event "Bếp"]\n[Rules "southern"]\nSeats An, Bình, Chi, Dũng\n'
AN, BINH = RESULT, "Result Bình, An, Dũng, Chi"
CHI, DUNG = "Result Chi, Dũng, An, Bình", "Result Dũng, Chi, Bình, An"


def evening(*games, head=HEAD):
    return head + "".join(f"Game {number}\n{game}\n" for number, game in enumerate(games, 1))


def link_to(text):
    return f"https://club.example/app/#{write_fragment(text)}"


def hand_in(*games, **options):
    return run_import(evening(*games), **options).result


def winners():
    """Of the club's one session, whose log must be sound."""
    games = checked(Session.objects.get())["games"]
    return [game["places"] and min(game["places"], key=game["places"].get) for game in games]


def findings():
    return [
        each["code"]
        for game in checked(Session.objects.get())["games"]
        for each in game["findings"]
    ]


def test_a_pasted_link_is_previewed_and_imported_and_its_text_stays_text(organiser):
    text = evening(AN, BINH).replace("Bếp", "<i>Bếp</i>")
    address = organiser.post("/import/", {"link": f"Tối qua: {link_to(text)} !"}).url
    tasks.run(Job.objects.get().pk)
    page = organiser.get(address)
    assert "2 games will be added" in page.text
    assert "<i>Bếp" not in page.text
    answer(organiser, page)
    assert (Session.objects.get().name, winners()) == ("<i>Bếp</i>", ["An", "Bình"])


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (link_to(evening(AN))[:-9], "That link is cut short."),
        (link_to(evening(AN))[:-9] + "<script>x", "That link is cut short."),
        (link_to(evening(AN))[:-9] + "A" * 9, "That link is damaged."),
        ("https://club.example/app/", "That link holds no evening."),
        ("", "Give either a file or a link."),
    ],
    ids=range(5),
)
def test_a_bad_link_is_declined_beside_what_was_pasted(organiser, link, words):
    page = organiser.post("/import/", {"link": link})
    assert words in page.text
    assert "<script>x" not in page.text
    assert not Job.objects.exists()


def test_the_api_takes_a_link_and_the_choice_of_versions(api):
    def send(**fields):
        sent = api.post("/api/v1/jobs/imports/", fields, format="multipart")
        if sent.status_code != 202:
            return sent.json()["error"]
        tasks.run(sent.json()["id"])
        return Job.objects.latest("pk").result

    assert send(link=link_to(evening(AN, BINH)))["games"] == 2
    mended = link_to(evening(CHI, DUNG, AN))
    assert send(link=mended)["games"] == [1, 2]
    assert send(link=mended[:-1])["code"] == "link_cut_short"
    for wrong in ({"take_file": True, "only_new": True}, {"versions": '{"1": "mine"}'}):
        assert send(link=mended, **wrong)["code"] == send()["code"] == "invalid"
    done = send(link=mended, take_file=True, versions=json.dumps({"1": "club"}))
    assert (done["games"], done["sessions"][0]["corrected"]) == (1, [2])
    assert winners() == ["An", "Dũng", "An"]


def test_a_file_that_a_share_sheet_has_renamed_is_the_same_evening():
    hand_in(AN)
    assert result_of(evening(AN, BINH), "Bếp.tln.txt")["games"] == 1


def test_a_mended_game_is_shown_beside_the_clubs_and_can_be_taken_as_a_correction(organiser):
    hand_in(AN, BINH)
    page = upload(organiser, evening(CHI, BINH, DUNG))
    [difference] = page.context["result"]["differences"]
    assert [(line["in"], line["text"]) for line in difference["lines"]] == [
        ("club", "Result: An 1st, Bình 2nd, Chi 3rd, Dũng last."),
        ("file", "Result: Chi 1st, Dũng 2nd, An 3rd, Bình last."),
    ]
    assert difference["payouts"][0] == {"name": "An", "club": "2", "file": "-1"}
    assert 'name="game:1" value="file" checked' in page.text

    page = answer(organiser, page, "read", **{"game:1": "file"})
    assert "Corrected to the file’s version: game 1." in page.text
    assert page.context["sessions"][0]["totals"][0][:2] == ("An", (-1 - 2) - 2)
    assert winners() == ["An", "Bình"]

    answer(organiser, page, **{"game:1": "file"})
    assert winners() == ["Chi", "Bình", "Dũng"]
    audit = organiser.get(f"{Session.objects.get().get_absolute_url()}audit/").text
    assert "As in the file that was handed in" in audit
    assert hand_in(CHI, BINH, DUNG)["code"] == "duplicate"


def test_a_choice_that_was_not_previewed_stores_nothing(organiser):
    hand_in(AN, BINH)
    page = answer(
        organiser, upload(organiser, evening(CHI, BINH, DUNG)), "read", **{"game:1": "club"}
    )
    assert "Nothing was imported yet" in answer(organiser, page, **{"game:1": "file"}).text
    assert winners() == ["An", "Bình"]


def test_the_clubs_own_correction_is_suggested_and_later_deals_stand_on_it():
    hand_in(AN, f"Dũng: deals\nAn: 3S\n{BINH}")
    correct(Session.objects.get(), 1, result=event(CHI))
    games = AN, f"Dũng: deals\nAn: 3S\n{BINH}", f"Chi: deals\n{AN}"
    [difference] = hand_in(*games)["differences"]
    assert (difference["game"], difference["was_the_clubs"], difference["suggested"]) == (
        1,
        True,
        "club",
    )
    assert hand_in(*games, only_new=True)["games"] == 1
    assert winners() == ["Chi", "Bình", "An"]
    assert "wrong_dealer" not in findings()


def test_a_game_played_in_place_of_one_that_the_club_has_voided_is_suggested():
    hand_in(AN, BINH)
    correct(Session.objects.get(), 2, added=[event('Void "Never played"')])
    assert hand_in(AN, BINH, DUNG)["differences"][0]["suggested"] == "club"
    assert hand_in(AN, CHI, DUNG)["differences"][0]["suggested"] == "file"
    hand_in(AN, CHI, DUNG, take_file=True)
    assert winners() == ["An", "Chi", "Dũng"]


def test_a_game_is_added_with_the_lead_that_it_had_though_the_club_keeps_another_result():
    hand_in(AN)
    assert hand_in(BINH, f"Chi: deals\nBình: 9S\n{DUNG}", only_new=True)["games"] == 1
    assert winners() == ["An", "Dũng"]
    assert set(findings()) <= {"old_result"}


def test_an_older_copy_changes_nothing_even_if_a_game_was_mended_after_it():
    hand_in(AN, BINH)
    hand_in(CHI, BINH, DUNG, AN, take_file=True)
    for older in ([AN], [AN, BINH], [CHI, BINH], [CHI, "Chi: 4S"]):
        assert hand_in(*older, take_file=True)["code"] == "duplicate"
    assert winners() == ["Chi", "Bình", "Dũng", "An"]


@pytest.mark.parametrize("newer", [BINH, f"{AN}\nAn: chops Dũng for red 2"])
def test_going_back_to_an_earlier_version_is_offered_and_has_to_be_asked_for_by_game(newer):
    hand_in(AN)
    hand_in(newer, take_file=True)
    older = hand_in(AN, take_file=True)
    assert (older["code"], older["differences"][0]["version"]) == ("duplicate", "club")
    hand_in(AN, versions={"1": "file"})
    assert checked(Session.objects.get())["totals"]["An"] == "2"


def test_a_later_copy_that_says_all_is_paid_leaves_the_ledger_and_says_so():
    hand_in(AN)
    result = run_import(evening(AN, BINH) + '[Money "settled"]').result
    assert "stays owed" in result["warnings"][0]["message"]
    assert not Session.objects.get().settled


def test_a_shorter_copy_that_the_club_never_had_is_asked_about_and_takes_no_game_away():
    hand_in(AN, BINH, CHI)
    asked = hand_in(DUNG)
    assert (asked["games_beyond"], asked["differences"][0]["suggested"]) == (2, "club")
    hand_in(DUNG, take_file=True)
    assert winners() == ["Dũng", "Bình", "Chi"]


def test_a_game_handed_in_half_played_is_finished_though_a_play_was_undone():
    hand_in(AN, "An: 3S\nBình: 9S")
    later = AN, f"An: 3S\nBình: 8S\n{BINH}", CHI
    assert hand_in(*later)["differences"][0]["offered"] == ["file"]
    assert hand_in(*later, only_new=True)["code"] == "games_differ"
    assert hand_in(*later, take_file=True)["games"] == 1
    assert winners() == ["An", "Bình", "Chi"]


def test_the_end_of_a_half_played_game_shows_in_the_preview():
    hand_in(AN, "An: 3S")
    [said] = hand_in(AN, f"An: 3S\n{BINH}", preview=True)["sessions"]
    assert (said["continued"], said["totals"][0]["amount"]) == (True, "1")


@pytest.mark.parametrize("flip", [False, True])
def test_a_chop_that_one_copy_adds_to_an_earlier_game_is_not_overlooked(flip):
    copies = [[AN, BINH], [f"{AN}\nAn: chops Dũng for red 2"]]
    first, second = reversed(copies) if flip else copies
    hand_in(*first)
    assert hand_in(*second)["code"] == "games_differ"


def test_a_mended_stake_is_taken_for_every_game_that_it_reached():
    hand_in(AN, AN)
    text = evening(AN, AN, AN, head=f'{HEAD}[Stake "5"]\n')
    assert run_import(text, take_file=True).result["sessions"][0]["corrected"] == [1, 2]
    assert checked(Session.objects.get())["totals"]["An"] == "30"


def test_an_evening_handed_in_before_its_first_game_takes_the_seats_and_dealer_that_played():
    hand_in("Dũng: deals")
    text = evening("Em: deals\nResult Em, An", head=HEAD.replace("Bình, Chi, Dũng", "Em"))
    assert run_import(text).result["games"] == 1
    assert (winners(), run_import(text).result["code"]) == (["Em"], "duplicate")


def test_games_that_the_club_and_the_phone_each_went_on_to_are_all_kept_once():
    hand_in(AN)
    session = record(Session.objects.get(), "Game", BINH)
    assert hand_in(AN, CHI)["differences"][0]["offered"] == ["club", "file", "both"]
    assert hand_in(AN, CHI, versions={"2": "both"})["games"] == 1
    assert hand_in(AN, CHI)["code"] == hand_in(AN, BINH)["code"] == "duplicate"
    assert hand_in(AN, CHI, DUNG)["games"] == 1
    assert hand_in(AN, AN, DUNG, take_file=True)["sessions"][0]["corrected"] == [3]
    assert winners() == ["An", "Bình", "An", "Dũng"]
    assert run_import(log_text(session, hide_cards=False)).result["code"] == "duplicate"


def test_a_closed_session_takes_a_correction_and_is_closed_again():
    hand_in(AN)
    close_log(log=Session.objects.get().log, author="lan")
    hand_in(BINH, take_file=True)
    assert (winners(), Session.objects.get().log.closed) == (["Bình"], True)


def test_renamed_and_merged_players_keep_their_games_through_a_correction():
    hand_in(AN, BINH)
    an, binh = Player.objects.get(name="An"), Player.objects.get(name="Bình")
    rename_player(player=an, name="Lê Văn Lớn", author="lan")
    merge_players(keep=add_player(name="Trần Thị Bé"), duplicate=binh, author="lan")
    said = hand_in(BINH, BINH, AN, take_file=True)
    assert (said["games"], said["players"]) == (1, [])
    assert winners() == ["Trần Thị Bé", "Trần Thị Bé", "Lê Văn Lớn"]
    assert Player.objects.count() == 4
