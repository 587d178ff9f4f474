from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Refusal, Scoresheet, events
from engine.cards import UNSEEN, seen
from engine.events import Line, Pass, Play, Tag
from engine.notation.writer import write
from engine.play.secrecy import face_down
from engine.rules.rule_set import decks_for
from engine.rules.valuables import in_hand
from engine.scoring.table import Table
from tests.engine.helpers import read, state
from tests.engine.random_play import RULE_SETS, as_lines, evening, quick, replayed, seeds

every_rule_set = pytest.mark.parametrize("rule_set", RULE_SETS)


@every_rule_set
@quick(8)
@given(seed=seeds)
def test_no_card_is_made_or_lost_and_every_game_sums_to_zero(rule_set, seed):
    table, dealt, gone = Table(), Counter(), Counter()
    for event in evening(rule_set, seed):
        table.apply(event, 0)
        match event:
            case events.NewGame():
                dealt, gone = Counter(), Counter()
            case events.Holds():
                dealt.update(event.cards)
            case Play():
                gone.update(event.cards)
                held = Counter(c for p in table.seats for c in table.game.hands.held(p))
                assert held + gone == dealt
                assert max(dealt.values()) <= decks_for(len(table.seats))
    for game in table.games:
        assert sum(game.payouts.values()) == sum(game.points.values())
        assert bool(game.points) == game.setup.rules.in_points
        assert {finding.code for finding in game.findings} <= {"out_of_turn"}


@every_rule_set
@quick(8)
@given(seed=seeds)
def test_a_legal_game_stays_legal_and_honest_however_much_of_it_is_hidden(rule_set, seed):
    random, played = Random(seed), evening(rule_set, seed)
    no_hands = [None if isinstance(event, events.Holds) else event for event in played]
    turned = [face_down(line).event for line in as_lines(played)]
    some = [random.choice(pair) for pair in zip(played, turned, strict=True)]
    truth = replayed(played).games
    for record in (no_hands, turned, some):
        for game, true in zip(replayed(record).games, truth, strict=True):
            assert (game.places, game.findings) == (true.places, true.findings)
            for player, hand in game.hands.items():
                assert Counter(seen(hand)) <= Counter(true.hands[player])
            assert game.payouts == true.payouts


def slip(random, table):
    """Anything that a recorder might enter, right or wrong."""
    player, other = random.choice(table.seats), random.choice(table.seats)
    pool = [*table.game.hands.held(player), *random.sample(range(UNSEEN), 2)]
    cards = seen(tuple(sorted(random.sample(pool, random.choice([1, 1, 2]))))) or (0,)
    order = tuple(random.sample(table.seats, len(table.seats)))
    ruling = random.choice([None, None, "why"])
    return random.choice(
        [
            Play(player, cards, random.choice([None, None, "stacks", "bombs"]), ruling),
            Play(player, cards, None, ruling),
            Pass(player, ruling),
            events.Holds(player, tuple(sorted(random.sample(range(UNSEEN), 13)))),
            events.Gives(player, random.choice([cards, (UNSEEN,) * len(cards)]), other),
            events.Trades(player, cards, random.choice([cards, (UNSEEN,), (7,)]), other),
            events.Claims(player, cards),
            events.Left(player, cards),
            events.Result(order, tuple(random.choice([None, 3]) for _ in order)),
            events.Frozen(order[:1]),
            events.Stuck(player, ("red 2",)),
            events.AsPlayed("why"),
            events.NewGame(),
        ]
    )


@every_rule_set
@quick(4)
@given(seed=seeds)
@pytest.mark.slow
def test_a_refused_event_changes_nothing_and_an_accepted_one_breaks_nothing(rule_set, seed):
    random, played = Random(seed), evening(rule_set, seed)
    second_game = max(n for n, event in enumerate(played) if event == events.NewGame())
    for stop in (random.randint(4, len(played)), second_game + random.randint(1, 6)):
        passes = Tag("Passes", random.choice(["implied", "written"]))
        table = replayed([*played[:stop], passes])
        for _ in range(25):
            before = state([table.game, table.setup])
            try:
                table.apply(slip(random, table), 1)
            except Refusal:
                assert state([table.game, table.setup]) == before
        assert sum(table.totals.values()) == sum(sum(game.points.values()) for game in table.games)


words = st.text(st.sampled_from('aĐ ế"\\#“”[]:,'), max_size=8).map(str.strip)


@every_rule_set
@quick(4)
@given(seed=seeds, note=words, value=words)
def test_the_text_reads_back_with_the_same_events_comments_and_tags(rule_set, seed, note, value):
    random = Random(seed)
    played = [Tag("Event", value), *evening(rule_set, seed), None]
    played += [events.Penalty("An", 2, f"<{value}>"), events.Void(f"<{note}>")]
    lines = [Line(event, random.choice([None, note]) if event else note) for event in played]
    assert read(write(lines).encode())[1] == lines


def without_needless_passes(played):
    """Leaves out each run of passes that the play after it can only mean."""
    table, kept, run = Table(), [], []
    for event in played:
        if isinstance(event, Pass) and table.game.deal.opened:
            run.append(event)
            continue
        implied = table.game.passes_before(event) if isinstance(event, Play) else []
        for passed in run:
            table.apply(passed, 0)
        if isinstance(event, Play) and table.game.passes_before(event):
            return kept  # A play ahead of turn cannot be told from passes left out.
        table.apply(event, 0)
        kept += [event] if implied == run else [*run, event]
        run = []
    return kept


@every_rule_set
@quick(5)
@given(seed=seeds)
@pytest.mark.slow
def test_leaving_out_passes_gives_the_same_game(rule_set, seed):
    played = evening(rule_set, seed)
    kept = without_needless_passes(played)
    _, lines = read(write(as_lines([Tag("Passes", "implied"), *kept])))
    assert [line.event for line in lines[1:]] == played[: len(lines) - 1]


@pytest.mark.parametrize("rule_set", ["southern", "dem-la", "dem-la, quad=9, frozen_factor=3"])
@quick(30)
@given(seed=seeds)
def test_a_game_noted_by_its_result_pays_as_if_it_had_been_played(rule_set, seed):
    played = evening(rule_set, seed, games=1)
    table = replayed(played)
    game, finish = table.game, table.game.finish
    order = finish.ranking.order
    notes = [events.Result(order, tuple(map(finish.cards_left.get, order)))]
    notes += [events.Frozen(finish.frozen)] if finish.frozen else []
    for bomber, bombed, charge, escaped in game.charges.chops:
        notes += [] if escaped else [events.Chops(bomber, bombed, charge.valuables)]
    for player in order:
        if held := in_hand(game.hands.held(player), game.rules.prices):
            notes.append(events.Stuck(player, held))
    if finish.by == "claim":
        notes = [replace(game.deal.claim, cards=())]
    noted = read(write(as_lines([*played[:4], *notes])))[0].table
    assert (noted.totals, noted.next) == (table.totals, table.next)
    assert noted.games[0].places == table.games[0].places


PIECES = [
    *[
        "\n",
        "\nA: ",
        "\nB: ",
        "\nGame\n",
        "\nSeats ",
        "\nResult ",
        "\nFrozen ",
        "\nVoid ",
        "A",
        "B",
    ],
    *[
        "3S",
        "2♥",
        "??",
        "pass",
        "holds ",
        "gives ",
        " to ",
        "left ",
        "claims ",
        "stacks ",
        "bombs ",
    ],
    *[" stands ", '"x"', "penalty 1", "stuck with quad", "wins instantly", "[Rules ", "[Stake "],
    *'[]"“”\\#:,;() \r\x00İ٣\u0301',
]
near_notation = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
begun = near_notation.map('[Rules "southern"]\nSeats A, B\n'.__add__)


@quick(300)
@given(source=st.one_of(begun, near_notation, st.text(), st.binary(), begun.map(str.encode)))
def test_anything_at_all_gives_a_result_that_reads_back_or_a_refusal(source):
    try:
        sheet = Scoresheet(source)
    except Refusal as refusal:
        line, words = refusal.line, str(refusal)
    else:
        assert str(Scoresheet(str(sheet))) == str(sheet)
        assert sheet.report()["totals"] == Scoresheet(str(sheet)).report()["totals"]
        return
    assert line >= 1
    assert not {"\n", "\r", "\x00", "\x1b"} & set(words)
