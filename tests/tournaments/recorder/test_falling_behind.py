"""Refusals offer what was missed, and a mend is a correction that an undo takes back."""

import pytest
from django.test import Client

from replays.reading.history import history
from tests.club import checked, exported, record, start, tap
from tests.tournaments import days
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link

pytestmark = pytest.mark.django_db

FREE = "classic, opening=free"
RUN = "3? 4? 5? 6? 7? 8? 9? T? J? Q? K? A?"


class Table:
    def __init__(self, *lines, rules=FREE, official=(), **fields):
        self.session = start(*official, rules=rules, **fields)
        self.phone = Client()
        self.phone.url = open_table_link(session=self.session).get_absolute_url()
        self.taps(*lines)

    def tap(self, line, **fields):
        return tap(self.phone, self.session, line, **fields)

    def taps(self, *lines):
        for line in lines:
            answer = self.tap(line)
            assert answer.status_code == 201, answer.json()["error"]

    def refusal(self, line):
        return self.tap(line).json()["error"]

    def offers(self, line):
        return {offer["label"]: offer for offer in self.refusal(line).get("offers", [])}

    def take(self, offer):
        self.taps(*(each["line"] for each in offer["taps"]), offer["line"])

    def mend(self, line, how):
        return f'mend {self.lines().index(line)} "{line}" {how}'

    def lines(self):
        self.session.refresh_from_db()
        return exported(self.session).strip().split("\n")

    def told(self):
        checked(self.session)
        lines = [line for line in self.lines() if ": " in line]
        return "; ".join(lines).replace(": pass", "-")


@pytest.mark.parametrize(
    ("plays", "refused", "label", "then"),
    [
        (
            "An: 5?; Chi: 7?; An: 9?",
            "Bình: J?",
            "They did play, and I missed it",
            "An: 5?; Bình: ??; Chi: 7?; Dũng-; An: 9?; Bình: J?",
        ),
        (
            "An: 5?; Chi: 7?; An: 9?; Chi: J?",
            "Bình: K?",
            "They did play, and I missed it",
            "An: 5?; Bình: ??; Chi: 7?; Dũng-; An: 9?; Bình: ??; Chi: J?; An-; Bình: K?",
        ),
        (
            "An: 5?",
            "Bình: 3? 3?",
            "Bình won the trick with a play that I missed",
            "An: 5?; Bình: ??; Chi-; Dũng-; An-; Bình: 3? 3?",
        ),
        (
            "An: 5?",
            "Bình: 8? 8?",
            "An led, and I missed it",
            "An: 5?; Bình-; Chi-; Dũng-; An: ?? ??; Bình: 8? 8?",
        ),
        (
            "An: ??",
            "Bình: 8? 8?",
            "The lead that I missed was 2 cards",
            "An: ?? ??; Bình: 8? 8?",
        ),
        (
            "An: 5?; Chi: 6?; Dũng: 7?",
            "Bình: 9?",
            "Dũng won a trick that I missed, and then led 7",
            "An: 5?; Bình-; Chi: 6?; Dũng: ??; An-; Chi-; Dũng: 7?; An-; Bình: 9?",
        ),
        (
            "An: 9D 9H; An: 3S",
            "Bình: 9H",
            "I am not sure of the suit in An’s 9♦ 9♥",
            "An: 9D 9?; Bình-; Chi-; Dũng-; An: 3S; Bình: 9H",
        ),
        (
            "An: 9? 9? 9? 9?; An: 3S",
            "Bình: 9?",
            "I did not really see An’s 9 9 9 9",
            "An: ?? ?? ?? ??; Bình-; Chi-; Dũng-; An: 3S; Bình: 9?",
        ),
        (
            "An: 5?; An: out; Bình: 7?",
            "An: 9?",
            "An is not out",
            "An: 5?; Bình: 7?; Chi-; Dũng-; An: 9?",
        ),
        (
            f"An: {RUN}; An: ??",
            "An: 5?",
            "An did not play one unseen card",
            f"An: {RUN}; Bình-; Chi-; Dũng-; An: 5?",
        ),
    ],
)
def test_an_offer_mends_the_record_and_lets_the_play_in(plays, refused, label, then):
    table = Table(*plays.split("; "))
    table.take(table.offers(refused)[label])
    assert table.told() == then


def test_a_player_who_is_short_of_cards_is_said_to_be():
    refusal = Table(f"An: {RUN}").refusal("An: 5? 5?")
    assert refusal["message"] == "The record gives An only 1 card."


def test_a_missed_opening_is_offered():
    table = Table(rules="classic")
    table.take(table.offers("Bình: 8? 8?")["An led, and I missed it"])
    assert table.told() == "An: ?? ??; Bình: 8? 8?"


def test_a_card_already_played_is_refused_with_who_played_it():
    assert "An" in Table("An: 9H", "An: 3S").refusal("Bình: 9H")["message"]


def test_a_bomb_on_a_two_of_no_suit_asks_for_that_play():
    table = Table("An: 2?", rules="southern, opening=free")
    offers = table.offers("Bình: 8? 8? 8? 8?")
    assert list(offers) == [f"It was 2{suit}" for suit in "♠♣♦♥"]
    assert offers["It was 2♥"]["taps"][0]["said"] == "Mended: An plays 2♥."
    table.take(offers["It was 2♥"])
    assert table.told() == "An: 2H; Bình: 8? 8? 8? 8?"


@pytest.mark.parametrize("missed", ["x", None], ids=["unseen", "unnoticed"])
def test_a_bomb_on_a_missed_play_is_a_chop_and_no_lead(missed):
    table, bomb = Table("An: 3S", rules="southern"), "Chi: leads 9999"
    if missed:
        table.taps(missed)
    else:
        offer = table.offers(bomb)["It bombed a play by Bình that I missed"]
        table.taps(offer["taps"][0]["line"])
        bomb = offer["line"]
    table.take(table.offers(bomb)["It was 2♥"])
    assert table.told() == "An: 3S; Bình: 2H; Chi: bombs 9? 9? 9? 9?"


def test_a_bomb_that_is_tapped_as_a_lead_locks_nobody_out():
    table = Table("An: 3S", "x", "Chi: leads 9999")
    assert table.told() == "An: 3S; Bình: ??; Chi: bombs 9? 9? 9? 9?"


def test_a_key_that_was_shown_as_an_answer_is_never_a_lead():
    assert Table("An: 2H").refusal("answers to 2s")["code"] == "does_not_beat"


def test_a_fifth_card_of_a_rank_names_every_play_of_it_and_doubts_the_shortest_first():
    table = Table("An: 99", "An: 9", "An: 789", "An: 3")
    error = table.refusal("Bình: 9")
    assert error["message"] == (
        "That is more 9s than the pack has. Already played: An 9 9; An 9; An 7 8 9."
    )
    assert error["offers"][0]["label"] == "I did not really see An’s 9"


def test_a_wrong_tribute_is_forgotten_without_telling_who_has_the_card():
    swaps = ["Bình: gives 2D 2H to An", "An: gives 4S 4C to Bình"]
    table = Table("Result An, Bình", *swaps, "An: 5", rules="san-jose", players=("An", "Bình"))
    error = table.refusal("Bình: 2D")
    assert "An" not in str(error)
    table.taps(error["offers"][0]["taps"][0]["line"])
    assert table.refusal("mend swaps")["code"] == "no_change"
    table.taps("Bình: 2D")
    assert table.told() == "Bình: gives ?? ?? to An; An: gives ?? ?? to Bình; An: 5?; Bình: 2D"
    table.taps("undo")
    assert "♦" not in table.tap("Bình: 3").json()["state"]["undo"]
    table.taps("undo")
    assert swaps[0] in table.lines()


def test_nothing_tells_of_a_recorded_hand():
    hand = "Dũng: holds 4S 4C 5S 6S 7S 8S 9S TS JS QS KS AS 2S"
    table = Table("An: 5?", "Bình: 7?", official=[hand])
    for line in ("Chi: 9S", table.mend("Bình: 7?", "to Bình: 7S")):
        error = table.refusal(line)
        assert (error["code"], "offers" in error) == ("card_not_held", False)
        assert "Dũng" not in error["message"]
    table.taps(table.mend("Bình: 7?", "to Bình: 7H"))
    assert hand in table.lines()
    assert table.refusal(table.mend(hand, "remove"))["code"] == "syntax"


def test_undo_takes_back_each_tap_and_each_mend_in_turn():
    table, seen = Table(), []
    for step in [
        "An: 5?",
        "Dũng: 9?",
        ("Chi: pass", "to Chi: x"),
        "Chi: K?",
        ("An: 5?", "to An: 4?"),
    ]:
        seen.append(table.told())
        table.taps(step if isinstance(step, str) else table.mend(*step))
    assert table.tap("x").json()["state"]["undo"]
    assert table.tap("undo").json()["state"]["undo"] == "The mend “An plays 4”."
    for earlier in reversed(seen):
        table.taps("undo")
        assert table.told() == earlier


def test_a_mend_and_its_undoing_are_corrections_in_the_history():
    table = Table("An: 5?", "Chi: 9?")
    table.taps(table.mend("Bình: pass", "to Bình: x"))
    undo_last(session=table.session, author="lan", reason="it was a pass")
    log = table.session.log
    *_earlier, mend, undone = history(log, log.events.order_by("seq"), hide_cards=False)
    assert (mend.kind, mend.reason) == ("correction", "Mended in the recorder")
    assert undone.reason == "The mend was undone: it was a pass"
    table.taps("undo")
    assert table.told() == "An: 5?"


def test_a_later_play_that_cannot_stand_stops_the_mend():
    table = Table("An: 5?", "Bình: 7?", "Chi: 9?")
    error = table.refusal(table.mend("Bình: 7?", "to Bình: J?"))
    assert error["message"].startswith("Then what came later cannot stand: “Chi plays 9”.")
    assert table.told() == "An: 5?; Bình: 7?; Chi: 9?"


def test_a_refused_mend_offers_to_make_room_for_it():
    table = Table("An: Q?", "An: J?")
    offers = table.offers(table.mend("Bình: pass", "to Bình: x"))
    table.take(offers["An won a trick that I missed, and then led J"])
    assert table.told() == "An: Q?; Bình: ??; Chi-; Dũng-; An: ??; Bình-; An: J?"

    table = Table("An: 9?", "An: 9H")
    offers = table.offers(table.mend("An: 9?", "to An: 9H"))
    table.take(offers["I am not sure of the suit in An’s 9♥"])
    assert table.told() == "An: 9H; Bình-; Chi-; Dũng-; An: 9?"


@pytest.mark.parametrize("noticed", ["9?", "4? 4?"])
def test_a_trick_that_went_to_the_wrong_player_takes_the_later_plays_with_it(noticed):
    table = Table("An: 5", "9", "44", "88")
    offers = table.offers(table.mend(f"Bình: {noticed}", f"to Chi: {noticed}"))
    table.take(offers["Chi played 9, and the later plays move round too"])
    assert table.told() == "An: 5?; Bình-; Chi: 9?; Dũng-; An-; Chi: 4? 4?; Dũng: 8? 8?"


def test_a_pass_that_a_later_play_implies_cannot_be_removed():
    table = Table("An: 5?", "Chi: 9?")
    assert table.refusal(table.mend("Bình: pass", "remove"))["code"] == "no_change"


def test_a_mend_counts_once_however_it_comes_again():
    table = Table("An: 5?", "Bình: 9?")
    mend, sent = table.mend("Bình: 9?", "shift"), {"seq": table.session.log.seq, "game": 1}
    assert table.tap(mend, key="k", **sent).status_code == 201
    assert table.tap(mend, key="k", **sent).status_code == 200
    assert table.tap(mend, **sent).status_code == 409
    assert table.refusal(mend)["code"] == "changed"
    assert table.told() == "An: 5?; Bình: ??; Chi: 9?"


@pytest.mark.parametrize(
    "line",
    [
        'mend 99 "An: 5?" remove',
        'mend 3 "An: 5?" burn',
        'mend 3 "An: 5?" to Result An, Bình, Chi, Dũng',
        'mend 3 "An: 5?" to Khoa: 5?',
        'mend 3 "" remove',
        'mend 3 "An: pass" shift',
    ],
)
def test_a_malformed_mend_is_refused(line):
    table = Table("An: 5?")
    assert table.tap(line).status_code == 422
    assert table.told() == "An: 5?"


def test_a_phone_mends_only_what_came_after_an_officials_ruling():
    table = Table("An: 5?")
    record(table.session, 'Bình: 4? stands "agreed"')
    table.taps("Chi: 7?", "Dũng: 8?")
    for mend in ("Chi: 7?", "to Chi: 7H"), ("Dũng: 8?", "remove"):
        table.taps(table.mend(*mend))
        assert table.refusal(table.mend("An: 5?", "to An: 3?"))["code"] == "ask_official"
    ruled = table.lines().index('Bình: 4? stands "agreed"')
    assert table.refusal(f'mend {ruled} "Bình: 4?" remove')["code"] == "ask_official"


def test_a_phone_undoes_its_mend_past_an_officials_penalty():
    table = Table("An: 5?")
    table.taps(table.mend("An: 5?", "to An: 6?"))
    record(table.session, 'Chi: penalty 1 "slow"')
    table.taps("undo")
    assert table.told() == 'An: 5?; Chi: penalty 1 "slow"'


def test_a_mend_can_end_a_game_and_reopen_it():
    table = Table(f"An: {RUN}", "An: 5?", players=("An", "Bình"))
    assert checked(table.session)["totals"] == {"An": "1", "Bình": "-1"}
    table.taps(table.mend("An: 5?", "remove"))
    table.lines()
    assert checked(table.session)["games"][0]["places"] is None
    table.taps("undo")
    table.lines()
    assert checked(table.session)["totals"] == {"An": "1", "Bình": "-1"}


def test_a_phone_cannot_reopen_a_game_whose_hands_were_shown():
    hand = "Bình: holds 4S 4C 5S 6S 7S 8S 9S TS JS QS KS AS 2S"
    table = Table(f"An: {RUN}", "An: 5?", players=("An", "Bình"), official=[hand])
    assert table.refusal(table.mend("An: 5?", "remove"))["code"] == "revealed"


def test_going_out_with_cards_keeps_the_plays_and_is_in_the_audit():
    table = Table("An: 5?", "Bình: 7?", players=("An", "Bình"))
    table.taps("Bình: out")
    assert table.told() == "An: 5?; Bình: 7?; Bình: out"
    [game] = checked(table.session)["games"]
    assert game["places"] == {"Bình": 1, "An": 2}
    assert "missing" in str(game["unchecked"])


def test_a_tournaments_phone_mends_its_game_and_the_standings_follow():
    tournament = days.new(4, days.rotation(rounds=1))
    table = days.publish(tournament).tables.get()
    phone, session = days.phone_at(table), table.session
    first, second, third, fourth = days.seated(table)
    for line in (f"{first}: 3S", f"{third}: 9?", *(f"{p}: out" for p in (first, third, fourth))):
        assert tap(phone, session, line).status_code == 201
    scores = days.scores(tournament)

    at = tap(phone, session, "x", game=1).json()["state"]["moves"]["lines"][-1][0]
    mend = f'mend {at} "{fourth}: out" to {second}: out'
    assert tap(phone, session, mend, game=1).status_code == 201
    session.refresh_from_db()
    assert checked(session)["games"][0]["places"][fourth] == 4
    assert days.scores(tournament)[fourth] < scores[fourth]
