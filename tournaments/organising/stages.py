"""The stages of a tournament, which can be changed up to the round in play."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common import limits
from tournaments.models import Stage, Tournament, published
from tournaments.rounds.changing import changing
from tournaments.rounds.transitions import drop_draft

Kind = Stage.Kind


class StagePlan(NamedTuple):
    kind: str
    length: int = 1
    cut: int | None = None
    games: int | None = None
    minutes: int | None = None


def set_stages(*, tournament: Tournament, stages: Sequence[StagePlan], author: str) -> None:
    with changing(tournament, author) as log:
        stages = [_with_cut(plan, tournament.table_size) for plan in stages]
        _check(stages, tournament.table_size)
        old = list(tournament.stages.all())
        for number, (stage, plan) in enumerate(zip_longest(old, stages), 1):
            if stage:
                _prepare_change(stage, plan)
            if plan:
                tournament.stages.update_or_create(number=number, defaults=plan._asdict())
            else:
                stage.delete()
        if old:
            log(gettext_noop("Changed the stages of {event}."))


def fit_stages(tournament: Tournament) -> None:
    """After a change of the tables' size. A final shrinks to fit, and the rest must still hold."""
    size = tournament.table_size
    tournament.stages.filter(kind=Kind.FINAL, cut__gt=size).update(cut=size)
    _check([StagePlan(*row) for row in tournament.stages.values_list(*StagePlan._fields)], size)


def _with_cut(plan: StagePlan, table_size: int) -> StagePlan:
    """A final that names no cut fills its table."""
    return plan._replace(cut=table_size) if plan.kind == Kind.FINAL and plan.cut is None else plan


def _prepare_change(stage: Stage, plan: StagePlan | None) -> None:
    played = stage.rounds.filter(published()).count()
    if played and (plan is None or (plan.kind, plan.cut) != (stage.kind, stage.cut)):
        raise _in_stage(stage.number, _("It has begun, so its kind and its cut must stay."))
    if plan and plan.kind != Kind.KNOCKOUT and plan.length < played:
        raise _in_stage(stage.number, _("More rounds than that have been played in it."))
    if plan is None:
        drop_draft(stage.tournament, stage=stage)


def _check(stages: Sequence[StagePlan], table_size: int) -> None:
    rounds = sum(plan.length for plan in stages)
    if not 1 <= len(stages) <= limits.MAX_STAGES or rounds > limits.MAX_ROUNDS:
        message = _("A tournament has from 1 to %(stages)d stages, and at most %(rounds)d rounds.")
        most = {"stages": limits.MAX_STAGES, "rounds": limits.MAX_ROUNDS}
        raise Declined("too_large", message % most)
    for number, (plan, following) in enumerate(zip_longest(stages, stages[1:]), 1):
        for fault in _faults(plan, following, table_size, first=number == 1):
            raise _in_stage(number, fault)


def _faults(
    plan: StagePlan, following: StagePlan | None, table_size: int, *, first: bool
) -> Iterator[str]:
    seats = {"size": table_size}
    if plan.length < 1:
        yield _("It needs at least one round.")
    if not plan.games and not plan.minutes:
        yield _("Give its rounds a number of games, or a number of minutes, or both.")
    if (plan.games or 0) > limits.MAX_GAMES or (plan.minutes or 0) > limits.MAX_MINUTES:
        most = {"games": limits.MAX_GAMES, "minutes": limits.MAX_MINUTES}
        yield _("A round lasts at most %(games)d games and %(minutes)d minutes.") % most
    if first and (plan.cut or plan.kind == Kind.FINAL):
        yield _("Everybody plays in the first stage, so it cannot be a final or have a cut.")
    if plan.cut is not None and not 2 <= plan.cut <= limits.MAX_ENTRIES:
        yield _("A cut lets from 2 to %(limit)d players through.") % {"limit": limits.MAX_ENTRIES}
    if plan.kind == Kind.FINAL and (following or not plan.cut or plan.cut > table_size):
        yield _("A final comes last, and has one table: for the best %(size)d at most.") % seats
    if plan.kind == Kind.KNOCKOUT and not (following and following.kind == Kind.FINAL):
        yield _("A knockout leads to a final. Add one after it.")
    if plan.kind == Kind.KNOCKOUT and plan.cut and plan.cut <= table_size:
        yield (_("A knockout needs more than one table. For %(size)d, choose a final.") % seats)


def _in_stage(number: int, fault: str) -> Declined:
    return Declined(
        "invalid", _("Stage %(number)d: %(fault)s") % {"number": number, "fault": fault}
    )
