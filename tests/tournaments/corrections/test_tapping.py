"""Every slip is mended by tapping."""

import re

import pytest

from tests.club import RESULT, checked, exported, record, start, totals
from tests.tournaments.corrections.pages import Page, words

pytestmark = pytest.mark.django_db

EXTRAS = "southern, extras=Out on 3♠: 2 from each|Caught with 3♠: 1 to winner"


def saved(page, session):
    """The game's lines after its set-up."""
    assert page.save(), page.text
    checked(session)
    return exported(session).partition("Seats An, Bình, Chi, Dũng\n")[2].splitlines()


def test_two_places_are_swapped_with_the_money_in_view_before_anything_is_saved(referee):
    session = start(RESULT, rules="southern")
    page = Page(referee, session).swap("An", "Chi")
    assert "1st Chi +2 2nd Bình +1 3rd An −1 Last Dũng −2" in page.text
    assert "Chi +3 An −3 To save it" in page.text
    assert totals(session)["An"] == "2"
    assert saved(page, session) == ["Result Chi, Bình, An, Dũng"]
    assert page.answer.url == f"{session.get_absolute_url()}#game-1"


def test_a_change_of_mind_leaves_nothing_to_save(referee):
    page = Page(referee, start(RESULT)).swap("An", "Chi").swap("Chi", "An")
    page.tap("Penalty").choose("Who is", "An").choose("Why", "Misdeal").tap("Cancel")
    assert "To save it" not in page.text


def test_a_forgotten_chop_is_added_by_its_price(referee):
    session = start(RESULT, rules="southern", stake="5000")
    page = Page(referee, session).tap("Chop").choose("Who bombed", "Dũng").choose("Who was", "An")
    assert "Dũng +10,000 An −10,000" in page.tap("red 2 · 10,000").text
    page.tap("Dũng chopped An").tap("3 pairs · 15,000")
    assert saved(page, session) == [RESULT, "Dũng: chops An for red 2, 3 pairs"]


def test_a_chop_with_a_question_unanswered_says_which(referee):
    page = Page(referee, start(RESULT, rules="southern")).tap("Chop").choose("Who bombed", "An")
    assert "Tap one. What was bombed?" in page.tap("red 2 · 2").text
    assert page.fields["new-player"] == ["An"]


def test_a_chop_that_the_plays_show_is_named_before_another_is_added(referee):
    session = start("An: 3S", "Bình: 2H", "Chi: 9S 9C 9D 9H", RESULT, rules="southern")
    assert "from the plays: Chi chopped Bình: red 2." in Page(referee, session).tap("Chop").text


def test_a_chop_noted_before_the_result_is_removed(referee):
    session = start("An: chops Chi for red 2", RESULT, rules="southern")
    assert saved(Page(referee, session).tap("An chopped Chi").tap("Remove"), session) == [RESULT]


def test_leftovers_that_a_swap_rules_out_are_marked_and_moved(referee):
    session = start(RESULT, rules="southern")
    page = Page(referee, session).tap("Leftovers").tap("black 2").swap("Chi", "Dũng")
    assert "Dũng went out, and so has no leftovers." in page.text
    assert re.search(r'refused"><span>Dũng was left', page.html)
    page.tap("Dũng was left").choose("Who was left", "Chi").tap("Done")
    assert saved(page, session) == ["Result An, Bình, Dũng, Chi", "Chi: stuck with black 2"]


def test_a_frozen_player_goes_to_the_last_place(referee):
    session = start(RESULT, rules="southern")
    page = Page(referee, session).tap("Frozen").choose("Who played no", "Bình").tap("Done")
    assert saved(page, session) == ["Result An, Chi, Dũng, Bình", "Frozen Bình"]


def test_cards_left_rank_the_players(referee):
    session = start("Result An, Bình (2), Chi (5), Dũng (9)", rules="lu")
    page = Page(referee, session).tap("2 cards").tap("7")
    assert saved(page, session) == ["Result An, Chi (5), Bình (7), Dũng (9)"]


def test_plain_numbers_start_from_the_payouts_and_the_last_is_filled_in(referee):
    lines = [RESULT, "An: chops Chi for red 2", 'An: pays Chi 1 "a bet"']
    session = start(*lines, rules="southern", stake="5")
    page = Page(referee, session).tap("Plain numbers")
    assert [page.fields[f"new-seat{n}"] for n in range(4)] == [["+4"], ["+1"], ["-3"], ["-2"]]
    page.fill(seat0="6").tap("Dũng")
    assert saved(page, session) == ["Scores An +6, Bình +1, Chi -3, Dũng -4", lines[-1]]


def test_plain_numbers_start_from_what_has_been_tapped_so_far(referee):
    page = Page(referee, start(RESULT, rules="southern")).swap("An", "Dũng").tap("Plain numbers")
    assert [page.fields[f"new-seat{n}"] for n in range(4)] == [["-2"], ["+1"], ["-1"], ["+2"]]


def test_numbers_that_do_not_add_up_name_the_difference_and_are_kept(referee):
    page = Page(referee, start("Scores An 6, Bình -2, Chi -3, Dũng -1")).tap("Plain numbers")
    assert "is not an amount" in page.fill(seat0="six").tap("Done").text
    assert "add up to +1" in page.fill(seat0="7").tap("Done").text
    assert page.tap("Plain numbers").fields["new-seat0"] == ["+7"]


def test_points_need_not_add_up(referee):
    session = start(RESULT, rules="classic, payout=points")
    page = Page(referee, session).tap("Plain numbers")
    assert "add up" not in page.text
    page.fill(seat0="10").tap("Done")
    assert saved(page, session) == ["Scores An +10, Bình +2, Chi +1, Dũng 0"]


def test_two_scores_are_swapped_and_turned_back_into_places(referee):
    session = start("Scores An 6, Bình -1, Chi -2, Dũng -3")
    page = Page(referee, session).swap("An", "Dũng")
    assert "1st Dũng +6" in page.text
    page.tap("Give the result").tap("Dũng")
    assert saved(page, session) == ["Result Dũng, Bình, Chi, An"]


def test_a_named_extra_writes_its_side_payments_and_takes_them_all_back(referee):
    session = start(RESULT, rules=EXTRAS)
    page = Page(referee, session).tap("Out on 3♠ · 2").tap("An")
    assert "An +6 Bình −2 Chi −2 Dũng −2" in page.text
    page.tap("Out on 3♠ · 2").tap("Remove").tap("Caught with 3♠ · 1")
    assert "and An won" in page.tap("An").text
    assert saved(page.tap("Dũng"), session) == [RESULT, 'Dũng: pays An 1 "Caught with 3♠"']


def test_an_extra_that_pays_the_winner_follows_a_corrected_winner(referee):
    others = ['Dũng: pays An 1 "beer"']
    session = start(RESULT, 'Dũng: pays An 1 "Caught with 3♠"', *others, rules=EXTRAS)
    page = Page(referee, session).swap("An", "Dũng")
    assert "Dũng needs another player to pay" in page.text
    assert saved(page.swap("Dũng", "Bình"), session) == [
        "Result Bình, Dũng, Chi, An",
        'Dũng: pays Bình 1 "Caught with 3♠"',
        *others,
    ]


def test_a_side_payment_a_penalty_and_a_void_need_no_typing(referee):
    session = start(RESULT)
    page = Page(referee, session).tap("Void this game").choose("Why", "Misdeal").tap("Done")
    page.tap("Side payment").choose("Who pays", "An").choose("To whom", "Chi")
    assert "Give a reason." in page.tap("Done").text
    page.choose("Why", "A side bet").tap("Done")
    page.tap("Penalty").choose("Who is", "Chi").choose("How much", "2")
    page.choose("Why", "Showed a card").tap("Done")
    added = ['An: pays Chi 1 "A side bet"', 'Void "Misdeal"', 'Chi: penalty 2 "Showed a card"']
    assert saved(page, session) == [RESULT, *added]


def test_a_result_becomes_an_instant_win(referee):
    session = start(RESULT, "An: chops Chi for red 2", rules="southern")
    page = Page(referee, session).tap("Instant win").choose("Who won", "Chi").tap("Done")
    assert saved(page, session) == ["Chi: wins instantly"]


def test_plays_are_changed_put_in_and_removed(referee):
    session = start("An: 3S", "Bình: 9S", "Chi: pass", "Dũng: JS", "An: QS", RESULT)
    page = Page(referee, session).tap("Bình plays").choose("Which cards", "9♥").tap("Done")
    assert "Chi’s turn" in page.tap("Chi passes").tap("Remove").text
    page.tap("Dũng plays").tap("Add a play before it").choose("Who?", "Chi")
    page.choose("Which cards", "10♦").tap("Done").tap("Dũng plays").tap("all later plays")
    assert saved(page, session) == ["An: 3S", "Bình: 9H", "Chi: TD", RESULT]


def test_a_play_becomes_a_pass_and_an_illegal_one_stands(referee):
    session = start("An: 3S", "Bình: 9S", "Chi: TS")
    page = Page(referee, session).tap("Bình plays").choose("Which cards").tap("Done")
    page.tap("Chi plays").choose("Which cards", "10♠", "10♣").fill(stood="on").tap("Done")
    assert saved(page, session)[1:] == ["Bình: pass", 'Chi: TS TC stands "The table agreed"']


def test_opening_any_line_and_changing_nothing_changes_nothing(referee):
    hand = "Bình: holds 3D 4D 5D 6D 7D 8D 9D TD JD QD KC KD AD"
    lines = ["Dũng: deals", hand, "An: trades ?? ?? for ?? ?? with Chi", "An: 5S  # slowly"]
    lines += ["Bình: pass", RESULT, "Frozen Dũng", "An: chops Chi for black 2, black 2"]
    lines += ["Dũng: stuck with red 2", "Dũng: left 2H", 'An: pays Chi 0.5 "tea"']
    lines += ['Void "why"', 'An: penalty 9 "late"']
    page = Page(referee, start(RESULT, "Game", *lines, rules="southern, swap=trade"), 2)
    rows = re.findall(r'value="(\w+ \d+)"\s+class="told', page.html)
    assert len(rows) == len(lines) - 1
    for row in rows:
        text = page.send(tap=row).tap("Done").text
        assert "Tap two" in text or "is void" in text
        assert "Start again" not in text, row


def test_whoever_really_sat_there_takes_the_place_that_is_tapped_afterwards(referee):
    session = start(RESULT)
    page = Page(referee, session).tap("mixed up").choose("Whose name", "Dũng")
    page.fill(newcomer="Giang").tap("Done").swap("Giang", "An")
    assert "From the next game on: In order of play: An, Bình, Chi, Dũng." in page.text
    assert page.save()
    assert totals(session) == {"An": "-3", "Bình": "1", "Chi": "1", "Giang": "1"}


def test_a_known_player_typed_without_accents_is_no_newcomer(referee):
    page = Page(referee, start(RESULT)).tap("mixed up").choose("Whose name", "An")
    assert "1st Dũng" in page.fill(newcomer="dung").tap("Done").text


def test_one_player_did_not_play_and_another_did(referee):
    session = start(RESULT)
    page = Page(referee, session).tap("More or fewer").choose("Who played", "An", "Chi")
    assert page.fill(newcomer="Em").tap("Done").tap("Later games too").save()
    record(session, "Game", "Result Em, Chi, An")
    assert totals(session) == {"An": "-1", "Chi": "2", "Em": "-1"}


@pytest.mark.parametrize(("reach", "owed"), [("This game only", "-18"), ("Later games too", "-30")])
def test_the_stake_reaches_the_games_to_come_only_when_that_is_tapped(referee, reach, owed):
    session = start(RESULT)
    page = Page(referee, session).tap("The rules or the stake").fill(stake="5").tap("Done")
    assert page.tap(reach).save()
    assert totals(record(session, "Game", RESULT))["Dũng"] == owed


def test_the_rules_are_chosen_again(referee):
    session = start(RESULT)
    page = Page(referee, session).tap("The rules or the stake")
    assert page.fields["preset"] == ["classic"]
    assert page.send(preset="southern").save()
    assert totals(session)["An"] == "2"


def test_a_line_that_cannot_be_read_is_quoted_and_kept(referee):
    page = Page(referee, start(RESULT)).retype("Result", "Reslt")
    assert "“Reslt An" in page.text
    assert "Reslt" in page.fields["new-text"]


def test_a_reason_may_be_typed_and_cannot_be_left_out(referee):
    session = start(RESULT)
    page = Page(referee, session).swap("An", "Chi")
    assert "Give a reason." in page.tap("Save").text
    assert page.send(confirm="", reason="the sheet was wet").answer.status_code == 302
    assert session.log.events.latest("seq").reason == "the sheet was wet"


@pytest.mark.parametrize(
    "tap",
    [
        "swap 0 9",
        "swap",
        "chop 99",
        "chop 0",
        "line",
        "line 0",
        "extra 3",
        "noted 0",
        "noted 99",
        "count 77",
        "?",
    ],
)
def test_a_tap_that_no_button_sends_does_no_harm(referee, tap):
    page = Page(referee, start(RESULT, rules="southern"))
    assert page.send(tap=tap).answer.status_code == 200
    assert page.send(panel=tap).answer.status_code == 200
    assert "To save it" not in words(page.html)


def test_a_named_extra_is_one_row_in_money_that_moves_or_goes_whole(referee):
    paid = [f'{name}: pays An 2 "Out on 3♠"' for name in ("Bình", "Chi", "Dũng")]
    session = start(RESULT, *paid, rules=EXTRAS, stake="5000")
    page = Page(referee, session)
    assert "stakes" not in page.text
    page.tap("An gets 10,000 from each").tap("Chi")
    moved = [f'{name}: pays Chi 2 "Out on 3♠"' for name in ("An", "Bình", "Dũng")]
    assert saved(page, session) == [RESULT, *moved]
    assert saved(Page(referee, session).tap("Chi gets").tap("Remove"), session) == [RESULT]


def test_the_pages_script_is_only_told_that_it_is_saved_and_the_sheet_then_says_so(referee):
    session = start(RESULT)
    page = Page(referee, session).swap("An", "Chi")
    sent = page.fields | {"confirm": "Tapped wrongly"}
    for _tap in range(2):
        answer = referee.post(page.path, sent, headers={"X-Requested-With": "script"})
        assert (answer.status_code, answer.content) == (204, b"")
    assert session.log.events.filter(kind="correction").count() == 1
    assert "The game has been corrected." in referee.get(session.get_absolute_url()).text
