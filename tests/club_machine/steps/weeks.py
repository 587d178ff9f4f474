"""Same as last week."""

from copy import deepcopy
from datetime import timedelta

from tests.club_machine.model import weeks
from tests.club_machine.model.cups import EXPECTED, PRESENT, Cup, Entrant
from tests.club_machine.site import ORGANISER
from tests.club_machine.steps.catalogue import step


@step(16, lambda cup: cup.finished)
def same_as_last_week(club, dice):
    last, regulars = club.cup, weeks.regulars(club.cup)
    away = dice.sample(regulars, dice.randint(0, min(2, len(regulars) - 2)))
    others = [player for player in club.names if player not in regulars]
    new = dice.sample(others, dice.randint(0, min(2, len(others))))
    body = {"leave_out": away, "add": new, "again": False}
    made = club.site.call(ORGANISER, f"{last.path}copy/", body)
    club.site.call(ORGANISER, f"{last.path}copy/", body, refused=True)

    cup = Cup(made["id"], deepcopy(last.settings), last.date + timedelta(weeks=1), follows=last)
    club.cups.append(cup)
    own = {"id": cup.id, "date": str(cup.date), "follows": last.id, "finished": False}
    own |= {"name": f"Week {len(weeks.earlier(cup)) + 1}", "seed": made["seed"]}
    assert made == club.site.get(last.path) | own, "The copy's settings"
    # Its seed is new, and a run must be the same when it is repeated.
    club.site.call(ORGANISER, cup.path, {"seed": dice.randrange(1000)}, method="PATCH")

    entered = {row["id"]: row["player"]["id"] for row in club.site.get(f"{cup.path}entries/")}
    assert set(entered.values()) == {*regulars, *new} - set(away), "Who is in the copy"
    status = EXPECTED if cup.settings["needs_check_in"] else PRESENT
    for entry, player in sorted(entered.items()):
        cup.entrants[entry] = Entrant(player, status, **weeks.team_and_fee(cup, player))
    cup.apart = weeks.kept_apart(cup)
    cup.page = last.page and last.page | {"status": "open"}
    club.reached.update(["copy", *["ticked off"] * bool(away)])
