"""Short ways to play a tournament in a test."""

from unittest import mock

import pytest
from django.test import Client

from replays.errors import Declined
from replays.reading.games import last_game
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tests.club import record
from tournaments.entries.entering import enter_players
from tournaments.organising.setup import create_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.rounds.draws import draw_round
from tournaments.rounds.score_sheets import key_in
from tournaments.rounds.transitions import end_round, publish_round
from tournaments.sessions.sharing import open_table_link
from tournaments.standings.reports import entries_of
from tournaments.standings.results import results_of
from tournaments.tables.board import board, state_of

LAN = {"author": "lan"}
FINAL = StagePlan("final", cut=4, games=1)


def rotation(rounds=2, games=1, **more):
    return StagePlan("rotation", rounds, games=games, **more)


def names(count):
    return [f"P{number:02}" for number in range(1, count + 1)]


def new(count=8, *stages, **options):
    """Players are called P01, P02 and so on."""
    options = {"name": "Tết Cup", "seed": 13} | options
    tournament = create_tournament(stages=stages or [rotation()], **options, **LAN)
    enter(tournament, *names(count))
    return tournament


def enter(tournament, *called):
    return enter_players(tournament=tournament, players=map(player_called, called), **LAN)


def entry(tournament, name):
    return tournament.entries.get(player__name=name)


def draw(tournament, **options):
    number = tournament.rounds.exclude(published_at=None).count() + 1
    return draw_round(tournament=tournament, number=number, **options, **LAN)


def publish(tournament):
    round = draw(tournament)
    publish_round(round=round, **LAN)
    return round


def seating(round):
    return [[str(seat.entry) for seat in state.seats] for state in board(round).tables]


def table_of(round, name):
    return round.tables.get(seats__entry__player__name=name)


def play_table(table, games=1, key=None):
    """The same result each time: by default, the lower number always wins."""
    state = state_of(table)
    order = sorted((str(seat.entry) for seat in state.seats), key=key)
    text = "\n".join([f"Result {', '.join(order)}"] * games)
    key_in(session=state.session, text=text, seq=state.session.log.seq, **LAN)


def play(round, key=None):
    for table in round.tables.all():
        play_table(table, round.games or 1, key)
    return round


def play_round(tournament, key=None):
    round = play(publish(tournament), key)
    end_round(round=round, **LAN)
    return round


def key(table, text, **options):
    session = state_of(table).session
    key_in(session=session, text=text, seq=session.log.seq, **options, **LAN)


def phone_at(table):
    phone = Client()
    phone.url = open_table_link(session=table.session).get_absolute_url()
    phone.get(f"{phone.url}state/")
    return phone


def seated(table):
    """As the round has it, after showing that the log agrees."""
    state = state_of(table)
    names, log = [str(seat.entry) for seat in state.seats], state.session.log
    assert list(map(LogRoster(log).name, Sheet.of(last_game(log)).table.setup.seats)) == names
    return names


def result(table):
    """The next game's line, with the places in seat order."""
    return f"Result {', '.join(seated(table))}"


def at(moment):
    return mock.patch("django.utils.timezone.now", return_value=moment)


def declined(act, **arguments):
    with pytest.raises(Declined) as caught:
        act(**arguments, **LAN)
    return caught.value


def prizes(tournament):
    return {str(each): each.prize for each in tournament.entries.all() if each.prize}


def open_with_a_play(table):
    opener = table.seats.first().entry
    record(table.session, f"{opener}: 3S")


def figures(tournament, phase=0):
    """Each name's row of standings."""
    entries, groups = entries_of(tournament), results_of(tournament).phases[phase].groups
    return {str(entries[row.player]): row for group in groups for row in group}


def scores(tournament, phase=0):
    return {name: row.score for name, row in figures(tournament, phase).items()}


def places(tournament):
    entries = entries_of(tournament)
    return {str(entries[pk]): place for pk, place in results_of(tournament).places.items()}
