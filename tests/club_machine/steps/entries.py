"""Who comes and goes, their wishes, and their penalties."""

from fractions import Fraction

from tests.club_machine.model import draws
from tests.club_machine.model.cups import EXPECTED, PRESENT, WITHDRAWN, Entrant, Penalty
from tests.club_machine.model.tables import Change
from tests.club_machine.site import OFFICIALS, ORGANISER
from tests.club_machine.steps.catalogue import in_play, step, unfinished


def _do(club, entry, what, body=None, role=ORGANISER, **expected):
    answer = club.site.call(role, f"{club.cup.path}entries/{entry}/{what}/", body, **expected)
    if answer:
        club.cup.touch()
    return answer


def _outsiders(club):
    entered = {entrant.player for entrant in club.cup.entrants.values()}
    return [player for player in club.names if player not in entered]


def _from_game(club, dice, table):
    """What to send, and the game that it means. A paper table is ahead of the site."""
    if not table or dice.random() < 0.6:
        return {}, table and table.usual_game(club.now)
    number = table.after_changes + dice.randrange(3)
    return {"from_game": number}, number


def _playing_at(cup, entry):
    return cup.in_play and cup.in_play.table_of(entry)


@step(3, unfinished)
def enter(club, dice, count=1):
    cup, known = club.cup, _outsiders(club)
    players = dice.sample(known, min(len(known), dice.randint(count // 2, count)))
    body = {"players": players, "names": [club.new_name() for _ in range(count - len(players))]}
    for row in club.site.call(ORGANISER, f"{cup.path}entries/", body)["entries"]:
        club.names[row["player"]["id"]] = row["player"]["name"]
        at_door = cup.settings["needs_check_in"] and not (cup.rounds or cup.draft)
        status = EXPECTED if at_door else PRESENT
        cup.entrants[row["id"]] = Entrant(row["player"]["id"], status)
        _offer_seat(club, dice, row["id"])
    cup.touch()


@step(4, lambda cup: cup.having(EXPECTED, WITHDRAWN))
def check_in(club, dice):
    """It also brings back one who had withdrawn."""
    cup = club.cup
    entry = dice.choice(cup.having(EXPECTED, WITHDRAWN))
    if _do(club, entry, "check-in", refused=cup.finished):
        cup.bring_back(entry, PRESENT)
        _offer_seat(club, dice, entry)


@step(1, lambda cup: cup.having(EXPECTED) and not cup.finished)
def check_everybody_in(club, dice):
    club.site.call(ORGANISER, f"{club.cup.path}check-in/")
    club.cup.touch()
    for entry in club.cup.having(EXPECTED):
        club.cup.entrants[entry].status = PRESENT


@step(2, lambda cup: cup.settings["needs_check_in"] and cup.having(PRESENT))
def undo_check_in(club, dice):
    cup = club.cup
    entry = dice.choice(cup.having(PRESENT))
    seated = any(entry in table.players for table in cup.tables)
    unsure = cup.latest_round(entry) or cup.entrants[entry].stands_for
    if _do(club, entry, "undo-check-in", refused=seated or cup.finished, unsure=unsure):
        cup.entrants[entry].status = EXPECTED


@step(4, lambda cup: cup.having(PRESENT))
def withdraw(club, dice):
    cup = club.cup
    entry = dice.choice(cup.having(PRESENT))
    table = _playing_at(cup, entry)
    body, number = _from_game(club, dice, table)
    if _do(club, entry, "withdraw", body, refused=cup.finished):
        cup.entrants[entry].status = WITHDRAWN
        if table:
            table.changes.append(Change(number, entry, None))
            club.reached["withdrawal at a table"] += 1


@step(4, lambda cup: cup.having(PRESENT) and not cup.finished)
def substitute(club, dice):
    cup = club.cup
    entry = dice.choice(cup.having(PRESENT))
    table, due = _playing_at(cup, entry), draws.due(cup)
    body, number = _from_game(club, dice, table)
    body["player"] = dice.choice(_outsiders(club) or [club.new_player()])
    takes_seat = table and table.takes(number, club.now)
    expected = {}
    if not takes_seat:
        undecided = cup.in_play and not all(each.done(club.now) for each in cup.in_play.tables)
        refused = not due or (entry not in due.possible and not undecided)
        expected = {"refused": refused, "unsure": refused or entry not in due.certain}
    if row := _do(club, entry, "substitute", body, **expected):
        cup.entrants[entry].status = WITHDRAWN
        cup.entrants[row["id"]] = Entrant(
            body["player"],
            PRESENT,
            pays_fee=False,
            stands_for=entry,
            came_as_substitute=True,
            team=cup.teams[entry],
        )
        if table:
            table.changes.append(Change(number, entry, row["id"] if takes_seat else None))
        club.reached["substitute at a table" if takes_seat else "substitute in a draw"] += 1


def _unseated(cup):
    return cup.in_play and [each for each in cup.having(PRESENT) if not _playing_at(cup, each)]


def _offer_seat(club, dice, entry):
    """A seat is seldom free for long enough that chance alone would fill it."""
    tables = club.cup.in_play.tables if club.cup.in_play else []
    free = [t for t in tables if len(t.last_seats) < club.cup.size and not t.done(club.now)]
    if free and dice.random() < 0.8:
        take_free_seat(club, dice, entry, dice.choice(free))


@step(6, _unseated)
def take_free_seat(club, dice, entry=None, table=None):
    cup, round = club.cup, club.cup.in_play
    entry = entry or dice.choice(_unseated(cup))
    table = table or min(dice.choices(round.tables, k=2), key=lambda table: len(table.last_seats))
    body, number = _from_game(club, dice, table)
    elsewhere = any(entry in game.seats for t in round.tables if t is not table for game in t.games)
    full = any(
        len(table.seats(n)) == cup.size for n in range(number, max(number, table.after_changes) + 1)
    )
    refused = full or elsewhere or entry not in draws.still_in(cup)
    table.changes.append(Change(number, None, entry))
    unsure = not table.takes(number, club.now) or round.stage["kind"] in ("knockout", "final")
    table.changes.pop()
    unsure = unsure or any(entry in each.players for each in round.tables)
    if _do(club, entry, "seat", body | {"table": table.number}, refused=refused, unsure=unsure):
        table.changes.append(Change(number, None, entry))
        round.sitting_out.discard(entry)
        club.reached["latecomer"] += 1


@step(5, lambda cup: in_play(cup) and any(table.changes for table in cup.in_play.tables))
def move_change(club, dice):
    table = dice.choice([table for table in club.cup.in_play.tables if table.changes])
    *earlier, change = table.changes
    listed = [
        each["id"]
        for each in club.shown(table)["changes"]
        if Change(each["from_game"], each["leaver"], each["newcomer"]) == change
    ]
    number = max(1, change.from_game + dice.choice([-1, 1]))
    if not listed or number == change.from_game:
        return
    body = {"change": listed[-1], "from_game": number}
    recorded = min(number, change.from_game) <= len(table.games)
    unsure = not table.takes(number, club.now) or any(e.from_game > number for e in earlier)
    path = f"{club.path(table)}move-change/"
    if club.site.call(ORGANISER, path, body, refused=recorded, unsure=unsure):
        change.from_game = number


@step(1, unfinished)
def keep_apart(club, dice):
    cup = club.cup
    pair = min(cup.apart or [frozenset(dice.sample(list(cup.entrants), 2))], key=sorted)
    entry, other = sorted(pair)
    _do(club, entry, "keep-apart", {"other": other, "apart": not cup.apart})
    cup.apart ^= {pair}


@step(1, unfinished)
def waive_or_charge_fee(club, dice):
    entry, entrant = dice.choice(list(club.cup.entrants.items()))
    entrant.pays_fee = not entrant.pays_fee
    body = {"pays_fee": entrant.pays_fee}
    club.site.call(ORGANISER, f"{club.cup.path}entries/{entry}/", body, method="PATCH")


@step(3)
def penalise(club, dice):
    cup = club.cup
    entry, points = dice.choice(list(cup.entrants)), dice.choice(["0.5", "1", "10"])
    body = {"points": points, "reason": "late"}
    given = _do(club, entry, "penalise", body, dice.choice(OFFICIALS))
    cup.penalties.append(Penalty(given["id"], entry, Fraction(points), cup.latest_round(entry)))


@step(1, lambda cup: any(not penalty.lifted for penalty in cup.penalties))
def lift_penalty(club, dice):
    penalty = dice.choice([penalty for penalty in club.cup.penalties if not penalty.lifted])
    _do(club, penalty.entry, "lift-penalty", {"penalty": penalty.id}, dice.choice(OFFICIALS))
    penalty.lifted = True
