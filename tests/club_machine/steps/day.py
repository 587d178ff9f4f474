"""The next thing to do. Without it, chance alone would seldom get past round 1."""

from tests.club_machine.model import draws
from tests.club_machine.model.cups import EXPECTED
from tests.club_machine.steps import disputes, entries, recording, rounds, setup
from tests.club_machine.steps.catalogue import step, unfinished


@step(60, unfinished)
def carry_on(club, dice):
    cup, round = club.cup, club.cup.in_play
    playing = [table for table in round.tables if not table.done(club.now)] if round else []
    if cup.open_disputes:
        disputes.accept(club, dice, cup.open_disputes[0].table)
    elif cup.having(EXPECTED) and not cup.rounds:
        entries.check_everybody_in(club, dice)
    elif playing:
        _play(club, dice, dice.choice(playing))
    elif waiting := rounds.unconfirmed(club):
        disputes.accept(club, dice, waiting[0])
    elif not (due := draws.due(cup)):
        setup.finish(club, dice)
    elif (cup.draft and rounds.publish(club, dice)) or rounds.draw(club, dice):
        return
    elif cup.apart:
        entries.keep_apart(club, dice)
    elif due.cut or len(cup.phases) > 1:
        setup.finish(club, dice)
    else:
        entries.enter(club, dice)


def _play(club, dice, table):
    minutes_alone = not table.round.stage["games"]
    if minutes_alone and (not table.deadline or club.now < table.deadline) and table.games:
        rounds.run_clock(club, dice)
    elif dice.random() < 0.5:
        recording.tap_result(club, dice, table)
    else:
        recording.key_in(club, dice, table)
