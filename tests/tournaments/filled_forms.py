"""A form to send, with whatever it needs that the world does not have."""

from io import BytesIO

from engine.rules.rule_set import Rules
from tests.club import RESULT, record, start
from tests.tournaments import days
from tests.tournaments.sign_up.helpers import opened, signed
from tests.tournaments.world import LAN
from tournaments import tasks
from tournaments.entries.lineups import withdraw
from tournaments.entries.list_imports import import_players
from tournaments.models import Job, SeatChange
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import player_called, private_link
from tournaments.players.lists.preview import Preview
from tournaments.rounds.disputes import dispute_results
from tournaments.rulesets.editor import RuleSetForm
from tournaments.sessions.closing import close_session
from tournaments.sessions.imports import import_file
from tournaments.sign_up import signing_up


def form(fields=None, **gaps):
    """What to send, and what goes into the route's gaps in place of the world's own."""
    return fields or {}, gaps


def as_shown(shown, **typed):
    return {field.name: field.value() for field in shown if field.value() is not None} | typed


def at_night(fields=None, *, lines=(RESULT,), closed=False, **gaps):
    session = start(*lines)
    if closed:
        close_session(session=session, **LAN)
    return form({"seq": session.log.seq} | (fields or {}), session_id=session.pk, **gaps)


def in_cup(cup, fields=None, name="P01"):
    return form(fields, tournament_id=cup.pk, pk=days.entry(cup, name).pk, number=1, table=1)


def drawn():
    cup = days.new(8)
    days.draw(cup)
    return cup


def published(count=8, **stage):
    cup = days.new(count, days.rotation(1, **stage))
    days.publish(cup)
    return cup


def played():
    cup = published()
    days.play(cup.rounds.get())
    return cup


def finished():
    cup = played()
    finish_tournament(tournament=cup, **LAN)
    return cup


def door(world):
    cup = days.new(4, needs_check_in=True)
    return form({"entry": days.entry(cup, "P01").pk}, secret=cup.door_secret)


def exchange(world):
    cup = drawn()
    one, other = (table.seats.first().entry_id for table in cup.rounds.get().tables.all())
    return in_cup(cup, {"entry": one, "other": other})


def latecomer(world):
    cup = published(7)
    days.enter(cup, "Late")
    [table] = [each for each in cup.rounds.get().tables.all() if each.seats.count() == 3]
    return in_cup(cup, {"table": table.number}, "Late")


def accept(world):
    cup = played()
    table = cup.rounds.get().tables.first()
    dispute_results(seat=table.seats.first(), reason="wrong order")
    return in_cup(
        cup,
        {"seq": table.session.log.seq, "dispute": table.disputes.get().pk, "answer": "It stands."},
    )


def moved_change(world):
    cup = published(4, games=3)
    withdraw(entry=days.entry(cup, "P01"), **LAN)
    return in_cup(cup, {"change": SeatChange.objects.get().pk, "from_game": 2})


def settle(session):
    players = {str(each.player): each.player_id for each in session.attendances.all()}
    return {"payer": players["Dũng"], "payee": players["An"], "amount": "1", "key": "once"}


def settle_session(world):
    session = start(RESULT)
    return form(settle(session), session_id=session.pk)


def played_out():
    plays = ["An: 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS", "Bình: pass", "An: 2S"]
    hand = "Bình: holds 3H 3D 4H 4D 6H 6D 8H 8D TH TD QH QD KH"
    return record(start(players=["An", "Bình"]), hand, *plays)


def review(world):
    session, an = played_out(), player_called("An")
    private_link(an)
    return form(session_id=session.pk, number=1, pk=an.pk, secret=an.secret)


def failed_job(world):
    Job.objects.filter(pk=world.job.pk).update(state=Job.State.FAILED)
    return form()


def previewed_import(world):
    job = import_file(filename="night.tln", content=upload().read(), author="lan", preview=True)
    tasks.run(job.pk)
    job.refresh_from_db()
    return form({"action": "import", "seen": job.result["seen"]}, pk=job.pk)


def upload():
    file = BytesIO(b"Seats An, Chi\nResult Chi, An\n")
    file.name = "night.tln"
    return file


def rule_set():
    return as_shown(RuleSetForm(rules=Rules()), name="Theirs") | {"shown": ""}


def imported_list():
    return import_players(rows=Preview("Khách Một", {}).rows, **LAN)[0]


def player_list():
    shown = Preview("Khách Một\nKhách Hai", {})
    return {"source": shown.context()["source"], "reading": shown.reading, "action": "import"}


def of_sign_up(name, fields=None, **settings):
    page = opened(1, **settings)
    [made] = signed(page, name)
    fields = fields or {"sign_up": made.pk, "sure": 1}
    return form(fields, tournament_id=page.tournament_id, pk=made.pk, secret=made.secret)


def signing_up_again(world):
    [made] = signed(opened(), "Mai Mới")
    signing_up.withdraw(sign_up=made)
    return form(secret=made.secret)
