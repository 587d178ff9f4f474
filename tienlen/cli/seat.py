"""`seat`, which prints a seating plan and needs no database."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from tournaments.seating import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, rotation
from tournaments.seating.history import pairs
from tournaments.seating.rounds import PAIR, SEATS


@click.command()
@click.option("--players", type=int, required=True, metavar="N", help="How many: 2 to 1,000.")
@click.option("--rounds", type=int, required=True, metavar="R", help="How many: 1 to 50.")
@click.option("--table-size", default=SEATS, metavar="T", help="Players at a table: 2, 3 or 4.")
@click.option("--seed", default=0, metavar="S", help="The same seed gives the same plan.")
@click.option("--sit-outs", is_flag=True, help="Let a remainder sit out, not play at short tables.")
@click.option("--json", "as_json", is_flag=True, help="Print the plan as one line of JSON.")
def seat(
    players: int, rounds: int, table_size: int, seed: int, sit_outs: bool, as_json: bool
) -> None:
    """Print a seating plan in which players meet again as seldom as can be found."""

    _check_range("--players", players, MIN_PLAYERS, MAX_PLAYERS)
    _check_range("--rounds", rounds, 1, MAX_ROUNDS)
    if not PAIR <= table_size <= SEATS:
        message = f"A table seats {PAIR} to {SEATS} players, not {table_size:,}."
        raise click.BadParameter(message, param_hint="'--table-size'")
    field = range(1, players + 1)
    plan = rotation(field, rounds, seed=seed, size=table_size, sit_outs=sit_outs)
    click.echo(json.dumps({"rounds": plan}) if as_json else "\n".join(_for_people(plan, field)))


def _check_range(option: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        message = f"A plan takes {least:,} to {most:,} {option.lstrip('-')}, not {number:,}."
        raise click.BadParameter(message, param_hint=f"'{option}'")


def _for_people(plan: Sequence[tuple[tuple[int, ...], ...]], field: range) -> Iterator[str]:

    width, table_width = len(str(field[-1])), len(str(len(plan[0])))
    for number, tables in enumerate(plan, 1):
        yield f"Round {number}"
        for table, players in enumerate(tables, 1):
            yield f"  Table {table:>{table_width}}: " + "  ".join(f"{p:>{width}}" for p in players)
        if bench := sorted(set(field).difference(*tables)):
            yield "  Sitting out: " + ", ".join(map(str, bench))
        yield ""
    yield "Each table is in order of play."
    met = Counter(pair for tables in plan for pair in pairs(tables))
    if again := [times for times in met.values() if times > 1]:
        yield f"Pairs who meet again: {len(again):,}. Most meetings of one pair: {max(again)}."
    else:
        yield "Nobody meets twice."
