"""`tienlen seat`."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.tournaments.seating.checks import assert_is_a_round, field, repeat_count
from tienlen.cli.seat import seat
from tournaments.seating import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS


def run(arguments):
    return CliRunner().invoke(seat, arguments, catch_exceptions=False)


def plan(arguments):
    return json.loads(run(f"{arguments} --json").stdout)["rounds"]


def test_json_lists_rounds_of_tables_of_players_from_one():
    rounds = plan("--players 16 --rounds 5")
    assert len(rounds) == 5
    assert repeat_count(rounds) == 0
    for round in rounds:
        assert_is_a_round(round, field(16))


@pytest.mark.parametrize(("flag", "sizes"), [("", [4, 3, 3]), ("--sit-outs", [4, 4])])
def test_a_remainder_makes_tables_of_three_unless_it_is_to_sit_out(flag, sizes):
    [round] = plan(f"--players 10 --rounds 1 {flag}")
    assert [len(table) for table in round] == sizes


def test_the_seed_chooses_the_plan():
    arguments = "--players 16 --rounds 2"
    assert plan(arguments) == plan(f"{arguments} --seed 0") != plan(f"{arguments} --seed 1")


def test_people_get_the_same_plan_with_who_sits_out_and_the_repeats():
    first, second = (table for [table] in plan("--players 5 --rounds 2"))
    assert run("--players 5 --rounds 2").stdout.splitlines() == [
        "Round 1",
        "  Table 1: {}  {}  {}  {}".format(*first),
        f"  Sitting out: {15 - sum(first)}",
        "",
        "Round 2",
        "  Table 1: {}  {}  {}  {}".format(*second),
        f"  Sitting out: {15 - sum(second)}",
        "",
        "Each table is in order of play.",
        "Pairs who meet again: 3. Most meetings of one pair: 2.",
    ]
    assert run("--players 16 --rounds 5").stdout.endswith("Nobody meets twice.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 1 --rounds 3", "2 to 1,000 players, not 1."),
        ("--players 1000000000000 --rounds 3", "2 to 1,000 players, not 1,000,000,000,000."),
        ("--players 8 --rounds 0", "1 to 50 rounds, not 0."),
        ("--players 8 --rounds 51", "1 to 50 rounds, not 51."),
        ("--players 8 --rounds 3 --table-size 5", "2 to 4 players, not 5."),
        ("--players many --rounds 3", "'many' is not a valid integer"),
        ("--players 8", "Missing option '--rounds'"),
    ],
)
def test_a_plan_that_cannot_be_made_is_refused_with_its_cause(arguments, cause):
    refused = run(arguments)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert cause in refused.stderr


def test_tables_of_two_make_a_round_robin():
    rounds = plan("--players 6 --rounds 5 --table-size 2")
    assert ({len(round) for round in rounds}, repeat_count(rounds)) == ({3}, 0)


def test_the_help_states_the_limits():
    assert f"{MIN_PLAYERS} to {MAX_PLAYERS:,}" in run("--help").stdout
    assert f"1 to {MAX_ROUNDS}" in run("--help").stdout


def test_another_process_gives_the_same_plan_without_django():
    arguments = "--players 18 --rounds 4 --seed 3"
    script = "import sys; sys.modules['django'] = None; from tienlen.cli.seat import seat; seat()"
    other = subprocess.run(
        [sys.executable, "-c", script, *arguments.split(), "--json"],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        check=True,
    )
    assert json.loads(other.stdout)["rounds"] == plan(arguments)
