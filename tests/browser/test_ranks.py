"""The pad of ranks."""

import pytest
from playwright.sync_api import expect

from engine import PRESETS
from engine.events import Pass, Play
from engine.notation.lines import read_line
from replays.recorder.shorthand import read_ranks
from tests.browser.club import EIGHT, FOUR
from tests.browser.games import simulate
from tests.browser.screens import misfits
from tests.browser.test_small_screens import SIZES, all_in_view
from tests.browser.thumb import PLAYS, Thumb, as_recorded, by_ranks, rank_keys, shape_keys

ALL_PASS = ["Bình: pass", "Chi: pass", "Dũng: pass"]

pytestmark = pytest.mark.slow


@pytest.fixture
def after(club, scan):
    """A table with these lines, and a new phone that has scanned it."""

    def after(*lines, rules="classic", players=FOUR, **options):
        table = club.table(*lines, rules=rules, players=players)
        phone = scan(table, pad="ranks", **options)
        phone.keys(PLAYS)
        return table, phone

    return after


def plays_in(table):
    events = [read_line(line).event for line in table.lines()]
    return [as_recorded(event) for event in events if isinstance(event, Play)]


@pytest.mark.parametrize(
    ("rules", "players", "offline"),
    [
        *[(preset, FOUR, False) for preset in PRESETS],
        ("classic, out_of_turn=tolerate", FOUR, False),
        ("classic", EIGHT[:5], False),
        ("southern", FOUR, True),
        ("pang", FOUR, True),
    ],
)
def test_a_whole_game_is_recorded_by_ranks(after, screens, rules, players, offline):
    setup, events = simulate(rules, players, seed=len(rules))
    table, phone = after(rules=rules, players=players)
    if offline:
        screens.expect_errors("ERR_INTERNET_DISCONNECTED")
        phone.go_offline()
    thumb = Thumb(setup)
    for event in events:
        if isinstance(event, Play | Pass) and (keys := thumb.keys(event)):
            phone.keys(*keys)
            if not offline:
                phone.saved()
    phone.go_online()
    phone.saved()
    assert plays_in(table) == [by_ranks(event) for event in events if isinstance(event, Play)]
    expect(phone["#game-1"]).to_be_visible()


def test_an_answer_is_one_tap_and_shows_with_whose_turn_it_is(after):
    table, phone = after("An: 3S 4S 5S")
    expect(phone["[data-rank='6'] small"]).to_have_text("7–9")
    with phone.recording(taps=1):
        phone.ranks("9")
    expect(phone["#top"]).to_have_text("Bình789")
    expect(phone["#prompt"]).to_have_text("Chi to play")
    assert table.lines()[1:] == ["Bình: 7? 8? 9?"]


def test_a_double_tap_is_one_play_and_two_quick_keys_are_two(after):
    table, phone = after("An: 3S")
    phone.double_tap(phone["[data-rank='2']"])
    seven, eight = (phone[f"[data-rank='{rank}']"].bounding_box() for rank in (4, 5))
    middle = seven["y"] + seven["height"] / 2
    phone.touch_quickly((seven["x"] + seven["width"] - 4, middle), (eight["x"] + 4, middle))
    phone.saved()
    assert table.lines()[1:] == ["Bình: 5?", "Chi: 7?", "Dũng: 8?"]


@pytest.mark.parametrize("offline", [False, True])
def test_the_last_play_is_given_to_another_player_and_gets_a_suit(after, screens, offline):
    table, phone = after("An: 3S 3C")
    if offline:
        screens.expect_errors("ERR_INTERNET_DISCONNECTED")
        phone.go_offline()
    phone.ranks("9")
    phone.keys("#top")
    phone.tap(phone.seat("Dũng"))
    expect(phone["#top small"]).to_have_text("Dũng")
    phone.keys("#top", ".suits > :last-child > :last-child", "#fixed")
    phone.go_online()
    phone.saved()
    assert table.lines()[1:] == ["Bình: pass", "Chi: pass", "Dũng: 9H 9?"]


def test_a_bomb_is_offered_on_a_2_and_asks_who_played_it(after):
    table, phone = after("An: 3S", rules="southern")
    expect(phone["#bombs"]).to_be_hidden()
    phone.ranks("2H")
    expect(phone["#bombs button"]).to_have_text(["Quad", "3 pairs", "4 pairs"])
    phone.tap(phone.button("Quad", within="#bombs"))
    phone.ranks("8")
    expect(phone["#prompt"]).to_have_text("Who played it?")
    phone.tap(phone.seat("Dũng"))
    phone.saved()
    assert table.lines()[1:] == ["Bình: 2H", "Chi: pass", "Dũng: bombs 8? 8? 8? 8?"]


@pytest.mark.parametrize("row", ["bombs", "shapes"])
def test_a_bomb_on_a_missed_play_asks_who_and_which_2(after, row):
    table, phone = after("An: 3S", rules="southern")
    phone.press("I missed that")
    phone.saved()
    phone.keys(*{"bombs": ["#bombs [value='4x1']"], "shapes": shape_keys((0, 1, 2, 3))}[row])
    phone.ranks("9")
    phone.tap(phone.seat("Chi"))
    phone.press("It was 2♥")
    phone.saved()
    assert table.lines()[1:] == ["Bình: 2H", "Chi: bombs 9? 9? 9? 9?"]


@pytest.mark.parametrize(
    ("rules", "top", "key", "then"),
    [
        ("classic", "2H", "2S", "An: 2S"),
        ("classic", "2C", "2D", "Bình: 2D"),
        ("classic", "5H", "5", "An: 5?"),
        ("classic", "5D", "5", "Bình: 5?"),
        ("classic", "5? 5? 5?", "5", "An: 5?"),
        ("classic", "2C 2H", "2S", "An: 2S"),
        ("northern", "5?", "5", "An: 5?"),
    ],
)
def test_a_key_of_the_tops_own_rank_says_whether_it_leads(after, rules, top, key, then):
    table, phone = after(f"An: {top}", rules=f"{rules}, opening=free")
    [selector] = rank_keys(read_ranks(key))
    expect(phone[f"{selector} small"]).to_have_text("new lead" if then.startswith("An") else "")
    phone.ranks(key)
    phone.saved()
    assert table.lines()[-1] == then


def test_a_notice_covers_neither_the_play_nor_a_key_and_goes_at_the_next_tap(after):
    _table, phone = after("An: 3S")
    phone.ranks("5")
    phone.saved()
    phone.press("Undo")
    expect(phone["#toast"]).to_have_text("Undone: Bình plays 5.")
    keys = phone["#missed"].bounding_box()
    assert phone["#toast"].bounding_box()["y"] >= keys["y"] + keys["height"]
    phone.ranks("9")
    assert phone["#toast"].is_hidden()


def test_the_pad_is_one_tap_away_after_a_game_and_comes_back_with_an_undo(after):
    lines = ("An: 3? 4? 5? 6? 7? 8? 9? T? J? Q? K? A?", "Bình: pass")
    _table, phone = after(*lines, players=FOUR[:2])
    phone.ranks("5")
    expect(phone["#play-on"]).to_be_visible()
    phone.press("Undo")
    phone.saved()
    phone.ranks("6")
    phone.press("Record game 2 play by play")
    expect(phone["#ranks"]).to_be_visible()


def test_a_swap_lights_its_giver_and_takes_only_as_many_cards_as_are_owed(after):
    _table, phone = after("Result An, Bình, Chi, Dũng", rules="san-jose")
    expect(phone.seat("Dũng")).to_have_attribute("aria-pressed", "true")
    phone.keys("#plays [data-card='51']")
    expect(phone["#give"]).to_be_disabled()


def test_a_frozen_player_is_not_called_out(after):
    _table, phone = after("An: 3S", "Bình: 4?", "Chi: 5?", "An: out", rules="southern")
    expect(phone["#seats small"]).to_have_text(["out", "12", "12", "13 · frozen"])


def test_after_an_unseen_lead_the_pad_asks_for_the_shape(after):
    table, phone = after("An: 3S")
    phone.ranks("Triple")
    phone.press("I missed that")
    phone.ranks("9")
    phone.tap(phone.button("Run of 3", within=".other-shapes"))
    phone.press("I missed that")
    phone.saved()
    assert table.lines()[1:] == [*ALL_PASS, "An: ?? ?? ??", "Bình: 7? 8? 9?", "Chi: ?? ?? ??"]


def test_undo_takes_back_half_a_play_first(after):
    table, phone = after("An: 3S 3C")
    phone.ranks("2S")
    phone.press("Undo")
    phone.ranks("2H")
    phone.press("Suit not seen")
    phone.saved()
    assert table.lines() == ["An: 3S 3C", "Bình: 2H 2?"]


def test_tributes_are_given_on_the_full_pad(after):
    table, phone = after("Result An, Bình, Chi, Dũng", rules="san-jose")
    phone.keys("#plays [data-card='51']", "#plays [data-card='50']", "#give", "#all-unseen")
    phone.ranks("5")
    phone.saved()
    assert (table.lines()[1], table.lines()[-1]) == ("Dũng: gives 2D 2H to An", "An: 5?")


def test_the_phone_remembers_its_pad(after):
    table, phone = after("An: 3S")
    phone.press("All cards")
    phone.open(table.link)
    expect(phone["#plays .pad"]).to_be_visible()
    phone.press("Ranks only")
    phone.open(table.link)
    expect(phone["#ranks"]).to_be_visible()


def test_every_key_is_56_px_on_an_ordinary_phone(after):
    _table, phone = after("An: 3S", "Bình: 2S", rules="thirteen, stacking=yes")
    keys = phone[":is(#ranks, #moves, #seats, #bombs) button:visible"].all()
    assert len(keys) == 22 + 4 + 4 + 5
    assert min(key.bounding_box()[side] for key in keys for side in ("width", "height")) >= 56


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("players", [FOUR, EIGHT], ids=["four", "eight"])
def test_nothing_is_cut_off(after, width, height, players):
    lines = (f"{players[0]}: 3S", f"{players[1]}: 2S")
    size = {"width": width, "height": height}
    _table, phone = after(*lines, rules="pang", players=players, viewport=size)
    all_in_view(phone.page, ":is(#ranks, #moves, #seats, #bombs) button, #prompt, #top")
    assert misfits(phone.page, least=32) == []


def test_a_game_is_typed_by_its_ranks(club, laptop):
    table = club.table()
    laptop.goto(f"{table.path}record/")
    expect(laptop.locator("#title")).to_have_text("Game 1")
    laptop.keyboard.type("an: 345\n10JQ\np\nx\n99\n")
    expect(laptop.locator("#top")).to_have_text("Dũng99")
    assert table.lines() == [
        "An: 3? 4? 5?",
        "Bình: T? J? Q?",
        "Chi: pass",
        "Dũng: ?? ?? ??",
        "An: pass",
        "Bình: pass",
        "Dũng: 9? 9?",
    ]
