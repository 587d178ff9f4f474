"""Simulated games by ranks alone, with plays missed and mended, end as they really did."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random
from uuid import uuid4

import pytest

from engine import PRESETS
from engine.cards import TWO, UNSEEN, blurred, rank_of
from engine.events import Left, Line, Out, Pass, Play
from engine.notation.writer import write_line
from engine.play.game import Game
from engine.play.trick import Move
from engine.scoring.outcome import Outcome
from replays.recorder.answers import answer_tap
from replays.recorder.mend_taps import as_a_tap
from replays.recorder.mending import Mend
from replays.records import PHONE
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tests.browser.games import simulate
from tests.club import PLAYERS, checked, start
from tournaments.sessions.scorekeeper import ClubScorekeeper

pytestmark = pytest.mark.django_db


class Recorder:
    """Somebody at the table who remembers a missed play when the record makes them think of it."""

    def __init__(self, rules, players):
        self.session = start(rules=rules, players=players)
        self.keeper = ClubScorekeeper(self.session, f"{PHONE}1", by_official=False)
        self.wording = LogRoster(self.session.log).wording
        self.label = {self.wording.name(p): p for p in self.sheet.table.seats}
        self.played = []
        """Each real play so far, with the taps that record it."""
        self.how = Counter()

    @property
    def sheet(self):
        return Sheet.of(self.keeper.log.last_game())

    def tap(self, line, ahead=False):
        """Why not, if it is refused."""
        sent = {"seq": str(self.keeper.log.seq), "key": uuid4().hex, "line": line, "game": "1"}
        return answer_tap(self.keeper, sent | {"ahead": str(ahead)})[1].get("error")

    def must(self, *taps):
        for tap in taps:
            assert not (error := self.tap(*tap)), (tap, error, self.sheet.text)

    def missing(self):
        """Each real play that the record lacks, and the line after it. None if it has others."""
        events = enumerate(line.event for line in self.sheet.lines)
        recorded, gaps = [(at, e) for at, e in events if isinstance(e, Play)], []
        for play, _taps in reversed(self.played):
            last = recorded[-1][1] if recorded else None
            unseen = (UNSEEN,) * len(play.cards)
            if (
                last
                and self.label[play.player] == last.player
                and last.cards in (play.cards, unseen)
            ):
                following, _last = recorded.pop()
                gaps.append((None, following))
            else:
                gaps.append((play, gaps[-1][1] if gaps else None))
        return None if recorded else [gap for gap in reversed(gaps) if gap[0]]

    def record(self, play, taps):
        self.played.append((play, taps))
        *passes, last = taps
        for each in passes:
            self.tap(*each)
        if error := self.tap(*last):
            if any(map(self.takes, error.get("offers", []))):
                self.how["by an offer"] += 1
            else:
                self.catch_up()

    def takes(self, offer):
        """An offer that turns out not to be what happened is undone."""
        lines = [*(tap["line"] for tap in offer.get("taps", [])), offer.get("line")]
        if None in lines or any(line.endswith(": out") for line in lines):
            return False
        before = self.sheet.text
        self.must(*([line] for line in lines))
        if self.missing() is not None:
            return True
        self.must(*[["undo"]] * len(lines))
        assert self.sheet.text == before
        return False

    def catch_up(self):
        """Puts in each missed play from the list, or else undoes back to it."""
        while gaps := self.missing():
            play, following = gaps[0]
            if following is None:
                break
            unseen = replace(
                play, player=self.label[play.player], cards=(UNSEEN,) * len(play.cards)
            )
            error = self.tap(as_a_tap(Mend(following, "before", unseen), self.sheet, self.wording))
            if error and not any(map(self.takes, error.get("offers", []))):
                break
            self.how["from the list"] += 1
        if gaps and gaps[0][1] is None:
            refused = [
                self.tap(*tap) for _play, taps in self.played[-len(gaps) :] for tap in taps[-1:]
            ]
            self.how["at the end"] += 1
            if not any(refused) and self.missing() == []:
                return
        elif gaps == []:
            return
        self.how["by undoing"] += 1
        while self.sheet.under_way or self.sheet.over:
            self.must(["undo"])
        for _play, taps in self.played:
            for tap in taps[:-1]:
                self.tap(*tap)
            self.must(taps[-1])


def by_rank(play):
    twos = tuple(card for card in play.cards if rank_of(card) == TWO)
    return replace(play, cards=blurred(play.cards[: len(play.cards) - len(twos)]) + twos)


def taps_for(play, game, passes):
    """Passes are left out wherever the play says enough."""
    line = write_line(Line(play))
    if not game.plays and passes:
        return [[write_line(Line(passes[0]))], [line]]
    if game.trick.lead_due and not play.mark and play.player == game.trick.turn:
        return [[line.replace(": ", ": leads ", 1)]]
    ahead = bool(game.passes_before(play))
    spelt = ahead or play.mark or play.player in game.trick.passed
    return [*([write_line(Line(each))] for each in passes if spelt), [line, ahead]]


def play_out(rules, players, seed):
    setup, events = simulate(rules, players, seed)
    truth, game, random = Game(setup), Game(setup), Random(seed)
    for number, event in enumerate(events):
        truth.apply(event, number)
    # Nobody misses a bomb or its target, which is where money changes hands.
    plays = truth.plays
    loud = {p.line for pair in pairwise(plays) if pair[1].move is Move.BOMB for p in pair}
    counts_matter = setup.rules.ending == "first_out" or setup.rules.freezes
    recorder, passes = Recorder(rules, players), []
    for number, event in enumerate(events):
        if isinstance(event, Pass):
            passes.append(event)
        elif isinstance(event, Play):
            play, goes_out = by_rank(event), len(event.cards) == game.hands.count(event.player)
            taps, passes = taps_for(play, game, passes), []
            if not goes_out and number not in loud and random.random() < 0.1:
                recorder.played.append((play, taps))
                recorder.how["missed"] += 1
            else:
                if number in loud or (goes_out and counts_matter and not game.finish.went_out):
                    recorder.catch_up()
                recorder.record(play, taps)
            if goes_out and recorder.sheet.table.game.hands.count(recorder.label[play.player]):
                out = [write_line(Line(Out(play.player)))]
                recorder.must(out)
                recorder.how["out with cards"] += 1
        elif isinstance(event, Left):
            recorder.must([write_line(Line(event))])
        game.apply(event, number)
    return recorder, Outcome.of(truth)


def check(rules, players, seed):
    recorder, truth = play_out(rules, players, seed)
    recorder.session.refresh_from_db()
    checked(recorder.session)
    outcome, name = recorder.sheet.outcome, recorder.wording.name
    assert {name(p): place for p, place in outcome.places.items()} == truth.places
    assert {name(p): amount for p, amount in outcome.payouts.items()} == truth.payouts
    return recorder.how


def test_a_game_with_missed_plays_gets_its_places_and_payouts():
    assert check("southern", PLAYERS, 1)["missed"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", PRESETS)
def test_so_do_many_and_mostly_without_undoing(rules):
    how = sum((check(rules, PLAYERS[: 4 - seed % 3], seed) for seed in range(6)), Counter())
    print(rules, dict(how))
    assert how["by undoing"] <= how["missed"] / 4
