"""Whatever is done on the phone between hand-ins, the club ends with its games and its debts."""

from contextlib import suppress
from random import Random

import pytest

from engine import Scoresheet
from engine.events import Result, Tag
from engine.notation.lines import read_line
from replays.errors import Declined
from replays.pocket.money import balances
from replays.reading.sentences import named
from replays.recording.corrections import correct_game
from replays.recording.edits import Edit
from replays.recording.table import change_table
from replays.rotation.next_game import next_table
from replays.store.roster import LogRoster
from replays.store.sheets import portable_lines
from replays.transfers import settle
from tests.club import checked, run_import
from tests.replays.pocket.phone import Phone
from tournaments.models import Player, Session
from tournaments.money import ledger
from tournaments.players.identities import rename_player

NAMES = ["An", "Bình", "Chi", "Dũng", "Em"]
RULES = ["southern", "classic", "san-jose", "southern, red_two=9"]


def seats_of(phone):
    found = []
    phone.do(lambda evening: found.extend(next_table(evening).players))
    return found


def tap(phone, random):
    seats = random.sample(seats := seats_of(phone), len(seats))
    card = random.choice("3456789JQKA") + random.choice("SCDH")
    lines = [
        *[f"Result {', '.join(seats)}"] * 4,
        *[f"{seats[0]}: {card}"] * 3,
        f"{seats[0]}: deals",
        f"{seats[0]}: chops {seats[1]} for red 2",
        f'{seats[0]}: pays {seats[1]} 1 "late"',
        'Void "misdeal"',
    ]
    phone.tap(random.choice(lines))


def undo(phone, _random):
    phone.tap("undo")


def reseat(phone, random):
    players, rules, stake = random.sample(NAMES, 4), random.choice(RULES), random.choice("125")
    phone.do(lambda e: change_table(e.keeper, players=players, rules=rules, stake=stake))


def mend(phone, random):
    def change(evening):
        game = random.choice(evening.games)
        lines = named(portable_lines(game), LogRoster(evening).name)
        results = [
            read_line(f"Result {', '.join(random.sample(line.event.players, 4))}")
            if isinstance(line.event, Result)
            else line
            for line in lines
        ]
        tag = random.choice([Tag("Stake", "7"), Tag("Rules", random.choice(RULES))])
        edit = random.choice([Edit(lines=results), Edit(tags=(tag,), onward=random.random() < 0.5)])
        with suppress(Declined):
            correct_game(log=evening, number=game.number, edit=edit, author="x", reason="slip")

    phone.do(change)


def pay(phone, random):
    def change(evening):
        transfers = settle(balances(evening))
        for transfer in random.sample(transfers, random.randint(0, len(transfers))):
            evening.pay(*transfer)

    phone.do(change)


def withdraw(phone, random):
    phone.do(lambda e: e.payments and e.withdraw(random.randrange(len(e.payments))))


def in_the_ledger():
    found = ledger.balances(Session.objects.get().currency).items()
    return {player.name.replace(" Lớn", ""): owed for player, owed in found if owed}


def results(report):
    games = (game for game in report["games"] if game["payouts"])
    return [sorted(game["payouts"].items()) for game in games]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 10))]
)
def test_the_club_ends_with_the_phones_games_and_no_earlier_copy_adds_any(db, seed):
    random, phone, copies = Random(seed), Phone(), []
    phone.start(rules=random.choice(RULES), draw_dealer=seed % 2)
    steps = [tap] * 7 + [undo, reseat, mend, pay, pay, withdraw]
    for _hand_in in range(8):
        for _step in range(random.randint(1, 5)):
            random.choice(steps)(phone, random)
        copies.append(phone.export())
        result = run_import(copies[-1], take_file=True).result
        assert result.get("code") in (None, "duplicate"), (result, copies[-2:])
        clubs = str(results(checked(Session.objects.get()))).replace(" Lớn", "")
        if clubs == str(results(Scoresheet(copies[-1]).report())):
            assert in_the_ledger() == phone.unpaid()
        if random.random() < 0.2:
            player = random.choice(Player.objects.all())
            rename_player(player=player, name=f"{player.name} Lớn", author="lan")
    # A game that is taken back on the phone stays in the club until another has its place.
    phone.tap('Void "late"')
    while (
        len(Scoresheet(phone.export()).report()["games"]) <= Session.objects.get().log.games.count()
    ):
        phone.taps(f"Result {', '.join(seats_of(phone))}")
    result = run_import(phone.export(), take_file=True).result
    assert "code" not in result, (result, copies[-1], phone.export())
    for copy in copies:
        assert run_import(copy, only_new=True).result["code"] == "duplicate"
    clubs = str(results(checked(Session.objects.get()))).replace(" Lớn", "")
    assert clubs == str(results(Scoresheet(phone.export()).report()))
    assert in_the_ledger() == phone.unpaid()
