"""What holds after every step."""

from fractions import Fraction

from tests.club_machine.club import seated, seating
from tests.club_machine.model import money, seasons, sign_ups, standings, teams
from tests.club_machine.model.cups import WITHDRAWN
from tests.club_machine.site import ORGANISER, REFEREE


def check(club):
    # The site has already made sure that a refusal changed no row.
    if club.checked_at != club.site.changes:
        club.checked_at = club.site.changes
        for each in (rounds, entries, places, penalties, disputes, ledger):
            each(club)
        if any(club.cup.teams.values()):
            teams_table(club)
        if club.cup.page:
            waiting_list(club)
        if club.season:
            league_table(club)


def rounds(club):
    cup = club.cup
    listed = [each["status"] for each in club.site.get(f"{cup.path}rounds/")]
    due = ["ended" if each.ended else "in_play" for each in cup.rounds]
    assert listed == due + ["draft"] * bool(cup.draft), "The rounds' statuses"
    sessions = {each["id"]: each for each in club.site.get(f"sessions/?tournament={cup.id}")}
    closed = {table.session: table.closed for table in cup.tables}
    assert {pk: each["closed"] for pk, each in sessions.items()} == closed, "The closed sessions"
    for each in cup.rounds:
        # Reading every log after every step would leave time for few steps.
        now = {t: (sessions[t.session]["seq"], repr(t)) for t in each.tables}
        moved = [table for table in each.tables if club.checked.get(table) != now[table]]
        club.checked |= now
        if moved or each is cup.rounds[-1]:
            board(club, each)
        for table in moved:
            log(club, table)


def board(club, round):
    shown = club.site.get(f"{club.cup.path}rounds/{round.number}/")
    everybody = [entry for seats in seating(shown) for entry in seats]
    assert len(everybody) == len(set(everybody)), "Somebody has two seats"
    assert set(seating(shown)[-1]) == round.sitting_out, "Who sits out"
    for table, state in zip(round.tables, shown["tables"], strict=True):
        where = f"round {round.number}, table {table.number}"
        assert state["played"] == len(table.counted), f"The games played at {where}"
        assert state["done"] == table.done(club.now), f"Whether {where} is done"
        seats = table.seats(table.to_record)
        one_left = len(seats) < 2 and len(seated(state)) < 2
        if state["done"] and not one_left:
            seats = table.sitting
        assert set(seated(state)) == set(seats), f"The seats at {where}"
        if club.cup.settings["needs_confirmation"] and table.counted and not round.ended:
            agreed = None in table.agreed or len(table.agreed) > 1
            assert agreed or not state["confirmed"], f"Too few have confirmed {where}"


def log(club, table):
    path = f"sessions/{table.session}/"
    stored = [game for game in club.site.get(path)["games"] if game["payouts"] is not None]
    over = [game for game in table.games if game.over]
    assert len(stored) == len(over), f"The finished games of session {table.session}"
    for number, (found, game) in enumerate(zip(stored, over, strict=True), 1):
        where = f"game {number} of session {table.session}"
        assert bool(found["void"]) == game.void, f"Whether {where} is void"
        assert list(found["payouts"]) == list(map(club.name, game.seats)), f"The seats of {where}"
        for entry in game.seats if game.counts else ():
            name = club.name(entry)
            assert found["places"][name] == game.place(entry), f"The places of {where}"
            assert Fraction(found["payouts"][name]) == game.payout(entry), f"The payouts of {where}"
    if not table.done(club.now):
        next_seats = table.seats(len(table.games) + 1)
        if not table.in_hand and len(next_seats) > 1:
            in_round = list(map(club.name, seated(club.shown(table))))
            assert club.site.get(f"{path}table/")["players"] == in_round, "The log's next seats"
    assert club.site.get(f"{path}verification/")["fault"] is None


def entries(club):
    cup = club.cup
    fees, prizes = money.fees(cup), money.prizes(cup)
    rows = {row["id"]: row for row in club.site.get(f"{cup.path}entries/")}
    assert rows.keys() == cup.entrants.keys(), "Who is entered"
    for entry, entrant in cup.entrants.items():
        row = rows[entry]
        assert (row["player"]["id"], row["status"]) == (entrant.player, entrant.status)
        assert (row["team"], row["pays_fee"]) == (entrant.team, entrant.pays_fee)
        assert Fraction(row["fee"]) == fees.get(entry, 0), f"The fee of entry {entry}"
        assert Fraction(row["prize"]) == prizes.get(entry, 0), f"The prize of entry {entry}"


def places(club):
    cup = club.cup
    listed = club.site.get(f"{cup.path}standings/")
    rows = {row["entry"]: row for row in listed}
    for rounds in cup.phases:
        numbers = {str(each.number) for each in rounds}
        for entry, due in standings.figures(cup, rounds).items():
            assert entry in rows, f"Entry {entry} is missing from the standings"
            [phase] = [each for each in rows[entry]["phases"] if numbers & each["rounds"].keys()]
            found = {name: Fraction(phase[name]) for name in due}
            assert found == due, f"The figures of entry {entry} in rounds {sorted(numbers)}"
    due = standings.places(cup)
    assert {entry: row["place"] for entry, row in rows.items() if row["place"]} == due, "The places"
    assert [row["place"] for row in listed[: len(due)]] == sorted(due.values()), "Their order"
    for entry, row in rows.items():
        assert row["withdrawn"] == (cup.entrants[entry].status == WITHDRAWN)


def teams_table(club):
    rows, due = club.site.get(f"{club.cup.path}teams/"), teams.table(club.cup)
    assert {row["team"]: (row["place"], Fraction(row["score"])) for row in rows} == due, "The teams"
    in_order = sorted(place for place, _score in due.values() if place)
    assert [row["place"] for row in rows[: len(in_order)]] == in_order, "The teams' order"


def waiting_list(club):
    cup = club.cup
    rows = club.site.get(f"{cup.path}sign-ups/")
    found = {row["id"]: (row["state"], row["number"]) for row in rows}
    assert found == {each.id: sign_ups.standing(cup, each) for each in cup.sign_ups}, "The sign-ups"
    page = club.site.get(f"{cup.path}sign-up-page/")
    due = cup.page | {"taken": sign_ups.taken(cup), "takes_sign_ups": sign_ups.is_open(cup)}
    assert {name: page[name] for name in due} == due, "The public page"


def league_table(club):
    rows = club.site.get(f"{club.season.path}standings/")
    found = {row["player"]["id"]: (row["place"], Fraction(row["points"])) for row in rows}
    assert found == seasons.table(club.season, club.cups, club.nights), "The season's table"
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows), "Its order"


def penalties(club):
    given = club.cup.penalties
    for entry in {penalty.entry for penalty in given}:
        found = club.site.get(f"{club.cup.path}entries/{entry}/record/")["penalties"]
        due = {each.id: (each.points, each.lifted) for each in given if each.entry == entry}
        assert {each["id"]: (Fraction(each["points"]), each["lifted"]) for each in found} == due


def disputes(club):
    found = {
        each["reason"]: (each["entry"], not each["settled_at"], each["answer"])
        for each in club.site.get(f"{club.cup.path}disputes/", REFEREE)
    }
    assert found == {
        each.reason: (each.entry, each.open, each.answer) for each in club.cup.disputes
    }


def ledger(club):
    in_use = {cup.settings["currency"] for cup in club.cups}
    for currency in sorted(in_use.union(each.currency for each in club.nights + club.payments)):
        rows = club.site.get(f"ledger/?currency={currency}")
        found = {row["player"] and row["player"]["id"]: Fraction(row["balance"]) for row in rows}
        assert sum(found.values()) == 0, "The ledger does not sum to zero"
        due = money.balances(currency, club.cups, club.nights, club.payments)
        assert {party: owed for party, owed in found.items() if owed} == due, "The balances"


def whole_club(club):
    """What `verify` does. It replays every log, so it waits for a tournament's or a run's end."""
    job = club.site.call(ORGANISER, "jobs/", {"kind": "audit"})
    result = club.site.get(f"jobs/{job['id']}/")["result"]
    assert (result["faults"], result["later_fault"]) == ([], None)
