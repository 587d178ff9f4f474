"""A round's life: the draw, moves by hand, publishing, the clock, and its end."""

from fractions import Fraction

from tests.club_machine import draw_checks
from tests.club_machine.club import seated, seating
from tests.club_machine.model import draws, teams
from tests.club_machine.model.cups import Draft
from tests.club_machine.model.tables import Round, Table
from tests.club_machine.site import OFFICIALS, ORGANISER
from tests.club_machine.steps.catalogue import drafted, in_play, some_table, step, unfinished


def unconfirmed(club):
    """The model checks that nothing is confirmed too soon. Any line, even a seat's, asks again."""
    if not (club.cup.in_play and club.cup.settings["needs_confirmation"]):
        return []
    return [table for table in club.cup.in_play.tables if not club.shown(table)["confirmed"]]


def held_up(club):
    """Whether the tournament cannot go on to the next round, or its end."""
    tables = club.cup.in_play.tables if club.cup.in_play else []
    playing = not all(table.done(club.now) for table in tables)
    return club.cup.open_disputes or playing or unconfirmed(club)


def end_in_model(cup):
    if round := cup.in_play:
        round.ended = True
        for table in round.tables:
            table.closed = True


def draft_path(cup):
    return f"{cup.path}rounds/{len(cup.rounds) + 1}/"


@step(3, unfinished)
def draw(club, dice):
    cup = club.cup
    due = draws.due(cup)
    # Asking twice for a draft that is up to date changes nothing.
    body = {"number": len(cup.rounds) + 1, "again": bool(cup.draft) and dice.random() < 0.5}
    anew = body["again"] or not cup.draft
    expected = {"refused": not due or due.size < 2 or (anew and held_up(club))}
    expected["unsure"] = cup.apart or held_up(club)
    if dice.random() < 0.3:
        answer = club.site.press(ORGANISER, f"/{cup.path}draw/", body, **expected)
    else:
        answer = club.site.call(ORGANISER, f"{cup.path}rounds/", body, **expected)
    if answer is None:
        return False
    end_in_model(cup)
    cup.draft, due = Draft(cup.draw_settings), draws.due(cup)
    board = club.site.get(draft_path(cup))
    draw_checks.who_is_in(cup, due, board)
    assert cup.settings["stages"][board["stage"] - 1] is due.stage, "The stage"
    if anew:
        draw_checks.who_sits_where(club, due, board)
    return True


@step(6, drafted)
def exchange_seats(club, dice):
    path = draft_path(club.cup)
    before = seating(club.site.get(path))
    players = [entry for seats in before for entry in seats]
    if len(players) < 2:
        return
    one, other = dice.sample(players, 2)
    body, unsure = {"entry": one, "other": other}, not club.cup.draft.untouched
    if board := club.site.call(ORGANISER, f"{path}exchange/", body, unsure=unsure):
        swap = {one: other, other: one}
        *tables, sitting_out = [[swap.get(entry, entry) for entry in seats] for seats in before]
        assert seating(board) == [*tables, sorted(sitting_out)]


@step(4, drafted)
def move_player(club, dice):
    path = draft_path(club.cup)
    *tables, sitting_out = before = seating(club.site.get(path))
    source, target = dice.choice([seats for seats in before if seats]), dice.choice(before)
    if source is target:
        return
    entry, number = dice.choice(source), None if target is sitting_out else tables.index(target) + 1
    full = number and len(target) == club.cup.size
    body = {"entry": entry, "table": number}
    unsure = len(source) <= 3 or not number or not club.cup.draft.untouched
    if board := club.site.call(ORGANISER, f"{path}move/", body, refused=full, unsure=unsure):
        source.remove(entry)
        target.append(entry)
        assert list(map(set, seating(board))) == list(map(set, before))


@step(8, lambda cup: cup.draft and draws.due(cup) and draws.due(cup).cut)
def play_off(club, dice):
    """One who lost the lot at a cut changes places with one who won it."""
    path, due = draft_path(club.cup), draws.due(club.cup)
    drawn = {entry for seats in seating(club.site.get(path)) for entry in seats}
    pairs = [
        (winner, loser)
        for winner in sorted(drawn)
        for loser in sorted(due.possible - drawn)
        if due.allows(drawn - {winner} | {loser})
    ]
    if pairs and club.cup.draft.untouched:
        body = dict(zip(("entry", "other"), dice.choice(pairs), strict=True))
        club.site.call(ORGANISER, f"{path}exchange/", body)
        club.reached["play-off"] += 1


def _out_of_date(cup, due, players):
    """A wish is nothing to a draft that lacks either player, or whose seeding decides who meets."""
    then, now, kind = cup.draft.rests_on, cup.draw_settings, due.stage["kind"]
    wished = any(pair <= players for pair in then.apart ^ now.apart)
    return (
        (kind in ("rotation", "swiss") and (wished or then.remainder != now.remainder))
        or (kind in ("swiss", "knockout") and then.hidden != now.hidden)
        or any(then.teams[entry] != now.teams[entry] for entry in players & then.teams.keys())
        or not due.allows(players)
    )


@step(3, drafted)
def publish(club, dice):
    cup, path, due = club.cup, draft_path(club.cup), draws.due(club.cup)
    drawn = seating(club.site.get(path))
    players = {entry for seats in drawn for entry in seats}
    stale = _out_of_date(cup, due, players)
    expected = {"refused": stale or cup.open_disputes, "unsure": not cup.draft.untouched}
    if not (board := club.site.call(ORGANISER, f"{path}publish/", **expected)):
        return False
    assert seating(board) == drawn, "What was published is not the draft"
    draw_checks.who_is_in(cup, due, board)
    rules, stake = cup.settings["rules"], Fraction(cup.settings["stake"])
    round = Round(board["number"], due.stage, due.cut, rules, stake, set(drawn[-1]))
    round.drawn_under, round.matches = cup.draw_settings, draw_checks.matches(board)
    round.has_byes = teams.has_byes(cup, due.stage, players)
    round.stood_for = {each for each in cup.entrants if draws.heir(cup, each) in players} - players
    round.tables = [Table(round, t["number"], t["session"], seated(t)) for t in board["tables"]]
    cup.rounds.append(round)
    cup.draft = None
    kind = due.stage["kind"]
    club.reached.update([kind, f"tables of {cup.size}", *["cut"] * due.cut])
    club.reached[f"{kind} bye" if round.has_byes else "sit-out"] += bool(drawn[-1])
    return True


@step(3, in_play)
def take_back(club, dice):
    cup, round = club.cup, club.cup.in_play
    disputed = any(dispute.table.round is round for dispute in cup.disputes)
    recorded = disputed or any(table.games for table in round.tables)
    # An undone game, or a change of players, is on the record too.
    unsure = any(table.over_since or table.changes or table.rewritten for table in round.tables)
    path = f"{cup.path}rounds/{round.number}/take-back/"
    if club.site.call(ORGANISER, path, refused=recorded, unsure=unsure):
        cup.rounds.pop()
        for penalty in cup.penalties:
            penalty.round = min(penalty.round, len(cup.rounds))
        cup.draft = Draft(round.drawn_under, untouched=False)
        club.reached["take-back"] += 1


@step(2, in_play)
def end_round(club, dice):
    cup, round, early = club.cup, club.cup.in_play, dice.random() < 0.6
    expected = {"refused": cup.open_disputes if early else held_up(club)}
    expected["unsure"] = any(table.in_hand for table in round.tables) or unconfirmed(club)
    path = f"{cup.path}rounds/{round.number}/end/"
    if club.site.call(ORGANISER, path, {"early": early}, **expected):
        club.reached["early end"] += not all(table.done(club.now) for table in round.tables)
        end_in_model(cup)


def timed(cup):
    return cup.in_play and cup.in_play.stage["minutes"]


@step(8, timed)
def run_clock(club, dice):
    round = club.cup.in_play
    if round.clock_started:
        club.site.wait(dice.choice([17, 31, 31]))
        club.reached["time up"] += club.now > round.tables[0].deadline
    else:
        club.site.call(dice.choice(OFFICIALS), f"{club.cup.path}rounds/{round.number}/start-clock/")
        round.clock_started = club.now


@step(3, timed)
def give_extra_time(club, dice):
    table = dice.choice(club.cup.in_play.tables)
    body = {"minutes": table.extra_minutes + dice.choice([5, 20])}
    club.site.call(dice.choice(OFFICIALS), f"{club.path(table)}extra-time/", body)
    table.extra_minutes = body["minutes"]


@step(2, lambda cup: cup.rounds)
def close_or_reopen_table(club, dice):
    table = some_table(club, dice)
    path = f"sessions/{table.session}/{'reopen' if table.closed else 'close'}/"
    expected = {"refused": table.in_hand and not table.closed, "unsure": club.cup.finished}
    if club.site.call(dice.choice(OFFICIALS), path, **expected):
        table.closed = not table.closed
        club.cup.touch()
