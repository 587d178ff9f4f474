from random import Random

import pytest

from engine import PRESETS
from engine.events import Line, Penalty, Result, Void
from engine.notation.lines import read_line
from replays.errors import Declined
from replays.reading.games import written
from replays.reading.history import history
from replays.reading.sentences import Told
from replays.recording.corrections import preview_correction
from replays.recording.edits import Edit
from replays.recording.writing import close_log, undo
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tests.club import PLAYERS, RESULT, checked, correct, event, exported, imported, start, totals
from tournaments.demo import simulate

pytestmark = pytest.mark.django_db

REVERSED = event("Result Dũng, Chi, Bình, An")
SWAPS = (
    "Dũng: gives 2D 2H to An",
    "An: gives 3C 4S to Dũng",
    "Chi: gives ?? to Bình",
    "Bình: gives ?? to Chi",
)


@pytest.fixture
def three_games():
    return start(RESULT, "Game", RESULT, "Game", RESULT)


def losers(session):
    return [min(g["payouts"], key=lambda p: float(g["payouts"][p])) for g in games(session)]


def losses(session):
    return [min(map(float, game["payouts"].values())) for game in games(session)]


def games(session):
    return checked(session)["games"]


def blamed(game):
    return [finding["player"] for finding in game["findings"] if finding["player"]]


def seats(session):
    return [" ".join(game["hands"]) for game in games(session)]


def retyped(session, number, old, new):
    lines = written(session.log.games.get(number=number).text, LogRoster(session.log))
    return [read_line(line.replace(old, new)) for line in lines]


def test_a_result_is_corrected_and_the_other_games_keep_theirs(three_games):
    correct(three_games, 2, result=REVERSED)
    assert losers(three_games) == ["Dũng", "An", "Dũng"]


def test_a_play_is_corrected():
    session = start("An: 3S", "Bình: 9S", RESULT, "Game", "An: 4S")
    correct(session, 1, lines=retyped(session, 1, "9S", "9H"))
    assert games(session)[0]["hands"]["Bình"].startswith("9H")


def test_a_correction_that_makes_a_later_play_illegal_names_it_and_changes_nothing():
    session = start("An: 3S", "Bình: 9S", "Chi: TS")
    before = exported(session)
    with pytest.raises(Declined, match="Game 1, at “Chi plays 10♠”"):
        correct(session, 1, lines=retyped(session, 1, "9S", "KS"))
    assert exported(session) == before


@pytest.mark.parametrize(("onward", "factors"), [(False, [1, 5, 1]), (True, [1, 5, 5])])
def test_a_stake_is_corrected_for_one_game_or_onward(three_games, onward, factors):
    usual = losses(three_games)[0]
    correct(three_games, 2, tags=(event('[Stake "5"]'),), onward=onward)
    assert losses(three_games) == [usual * factor for factor in factors]


@pytest.mark.parametrize(("onward", "last"), [(False, "classic"), (True, "southern")])
def test_rules_are_corrected_for_one_game_or_onward(three_games, onward, last):
    correct(three_games, 2, tags=(event('[Rules "southern"]'),), onward=onward)
    presets = three_games.log.games.order_by("number").values_list("preset", flat=True)
    assert list(presets) == ["classic", "southern", last]
    assert len(games(three_games)) == 3


LATEST = {
    "stake": {"tags": (event('[Stake "5"]'),)},
    "rules": {"tags": (event('[Rules "southern"]'),)},
    "seats": {"exchange": ("Dũng", "Giang")},
}


def handed_on(session):
    setup = Sheet.of(session.log.games.latest("number")).table.setup
    return {"stake": setup.stake, "rules": setup.rules, "seats": setup.seats}


@pytest.mark.parametrize("onward", [False, True])
@pytest.mark.parametrize(
    ("what", "last"),
    [*((what, RESULT) for what in LATEST), ("stake", "An: 5S"), ("rules", "An: 5S")],
)
def test_a_correction_of_the_latest_game_carries_on_only_when_asked(what, last, onward):
    session = start(RESULT, "Game", last)
    before = handed_on(session)
    correct(session, 2, **LATEST[what], onward=onward)
    assert [name for name, now in handed_on(session).items() if now != before[name]] == [
        what
    ] * onward
    assert checked(imported(exported(session))) == checked(session)


@pytest.mark.parametrize(("what", "lines"), [("seats", ["An: 5S"]), ("stake", [])])
def test_what_an_unfinished_game_cannot_keep_to_itself_must_be_asked_for(what, lines):
    session = start(RESULT, "Game", *lines)
    before = handed_on(session)
    with pytest.raises(Declined, match="games to come"):
        correct(session, 2, **LATEST[what])
    correct(session, 2, **LATEST[what], onward=True)
    assert handed_on(session)[what] != before[what]


def test_a_correction_onward_overrides_an_earlier_one_for_this_game_only(three_games):
    usual = losses(three_games)[0]
    correct(three_games, 1, tags=(event('[Stake "2"]'),))
    correct(three_games, 1, tags=(event('[Stake "3"]'),), onward=True)
    assert losses(three_games) == [usual * 3] * 3


def test_implied_passes_in_a_corrected_game_do_not_reach_the_next(three_games):
    correct(three_games, 1, tags=(event('[Passes "implied"]'),))
    assert not Sheet.of(three_games.log.games.get(number=2)).passes_implied


@pytest.mark.parametrize(("onward", "last"), [(False, "Dũng"), (True, "An")])
def test_two_players_taken_for_each_other_are_exchanged_in_one_step(three_games, onward, last):
    correct(three_games, 2, exchange=("An", "Dũng"), onward=onward)
    assert losers(three_games) == ["Dũng", "An", last]


def test_two_who_only_sat_in_each_others_places_keep_their_results(three_games):
    correct(three_games, 2, exchange=("An", "Dũng"), seats_only=True)
    assert losers(three_games) == ["Dũng"] * 3
    assert seats(three_games) == ["An Bình Chi Dũng", "Dũng Bình Chi An", "An Bình Chi Dũng"]


def test_a_game_is_given_to_whoever_really_sat_there(three_games):
    correct(three_games, 2, exchange=("Dũng", "Giang"))
    assert losers(three_games) == ["Dũng", "Giang", "Dũng"]
    assert three_games.attendances.filter(player__name="Giang").exists()


def test_a_later_game_stands_as_played_and_says_so():
    session = start(RESULT, "Game", "Dũng: deals", *SWAPS, "An: 5S", RESULT, rules="san-jose")
    before = games(session)[1]
    correct(session, 1, result=REVERSED)
    after = games(session)[1]
    assert "As played after An, Bình, Chi, Dũng" in exported(session)
    assert (after["payouts"], after["hands"]) == (before["payouts"], before["hands"])
    assert [(f["code"], f["player"]) for f in after["findings"]] == [("old_result", None)]


def test_the_leader_of_a_played_game_can_be_exchanged_too():
    session = start(RESULT, "Game", "An: 5S", RESULT)
    correct(session, 2, exchange=("An", "Dũng"))
    assert losers(session) == ["Dũng", "An"]
    assert [f["code"] for f in games(session)[1]["findings"]] == ["old_result"]


def test_a_preview_shows_the_payouts_that_will_change_and_writes_nothing(three_games):
    before, seq = games(three_games), three_games.log.seq
    edit = Edit(exchange=("Dũng", "Giang"))
    [change] = preview_correction(log=three_games.log, number=2, edit=edit)
    assert (games(three_games), three_games.log.seq) == (before, seq)
    assert three_games.log.participants.count() == 4
    loss = float(before[1]["payouts"]["Dũng"])
    assert (change.number, change.payouts) == (2, [("Dũng", loss, 0), ("Giang", 0, loss)])


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Game", "# none", "syntax"),
        (RESULT, "Game", "syntax"),
        (RESULT, "An: 3S", "game_unfinished"),
        ("Chi", "Nobody", "unknown_player"),
        ("Chi", "chi", "no_change"),
    ],
)
def test_a_correction_must_leave_one_whole_and_different_game(three_games, old, new, code):
    with pytest.raises(Declined) as declined:
        correct(three_games, 2, lines=retyped(three_games, 2, old, new))
    assert declined.value.code == code


def test_an_old_game_of_a_closed_session_is_voided(three_games):
    close_log(log=three_games.log, author="lan")
    correct(three_games, 1, added=(Void("misdeal"),))
    assert totals(three_games) == totals(start(RESULT, "Game", RESULT))
    assert three_games.log.closed


def test_the_history_shows_who_changed_what_and_why(three_games):
    correct(three_games, 1, result=REVERSED)
    undo(log=three_games.log, author="lan", reason="too soon")
    log = three_games.log
    *_, corrected, undone = history(log, log.events.order_by("seq"), hide_cards=False)
    assert (corrected.author, corrected.reason, corrected.game) == ("khoa", "misread", 1)
    went, came = ("-", Told(read_line(RESULT))), ("+", Told(Line(REVERSED)))
    assert corrected.changes == [went, came]
    assert (undone.author, undone.reason, undone.changes) == ("lan", "too soon", [went])


def random_edit(session, number, players, random):
    lines = Sheet.of(session.log.games.get(number=number)).lines
    results = [line.event for line in lines if isinstance(line.event, Result)]
    edits = [
        {"exchange": tuple(random.sample(players, 2))},
        {"tags": (event(f'[Stake "{random.randint(2, 10**6)}.5"]'),)},
        {"added": (Penalty(random.choice(players), 1, "why"),)},
    ]
    if not any(isinstance(line.event, Void) for line in lines):
        edits.append({"added": (Void("why"),)})
    for result in results:
        order = LogRoster(session.log).name
        rotated = tuple(map(order, result.players[1:] + result.players[:1]))
        edits += [{"result": Result(rotated, result.cards_left)}] * 3
    return random.choice(edits) | {"onward": random.random() < 0.5}


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_no_correction_forces_a_later_game_to_be_entered_again(preset, seats):
    random, players = Random(f"{preset} {seats}"), PLAYERS[:seats]
    session = start(rules=preset, players=players)
    simulate(session, random, games=4)
    for _ in range(5):
        number, before = random.randint(1, 4), games(session)
        edit = random_edit(session, number, players, random)
        correct(session, number, **edit)
        after = games(session)
        untouched = [n for n in range(4) if n < number - 1 or (n >= number and not edit["onward"])]
        assert [after[n]["payouts"] for n in untouched] == [before[n]["payouts"] for n in untouched]
        assert [blamed(game) for game in after] == [[]] * 4
        for game in session.log.games.all():
            game.over = False
            assert Sheet.of(game, hide_cards=True).over
    assert checked(imported(exported(session))) == checked(session)
