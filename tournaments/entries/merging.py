"""One person who was entered twice in a tournament becomes one entry."""

from django.db.models import F, Q

from tournaments.entries.lineups import line_up_with, withdraw
from tournaments.models import Entry, KeptApart, Player, Round, Seat, SeatChange, Tournament
from tournaments.players.games import games_of
from tournaments.rounds.changing import changing
from tournaments.standings.cuts import Cut

_STATUSES = [Entry.Status.PRESENT, Entry.Status.WITHDRAWN, Entry.Status.EXPECTED]
"""Of two, the one that comes first here holds."""


def merge_entries(*, tournament: Tournament, keep: Player, duplicate: Player, author: str) -> None:
    """A step of merging the players, which moves the duplicate's games."""
    with changing(tournament, author, even_if_finished=True):
        kept, gone = (tournament.entries.get(player=player) for player in (keep, duplicate))
        terms = _terms(kept, gone)
        _free_one_seat(kept, gone, author)
        _merge_seats(kept, gone)
        _merge_wishes(kept, gone)
        _merge_in_cuts(kept, gone)
        gone.penalties.update(entry=kept)
        gone.disputes.update(entry=kept)
        Entry.objects.filter(substitute=gone).update(substitute=kept)
        Entry.objects.filter(pk=kept.pk).update(**terms)
        gone.delete()


def _terms(*both: Entry) -> dict[str, object]:
    """A substitute pays no fee for the other's sake, which is no reason to waive the one fee."""
    own = [each for each in both if not each.came_as_substitute]
    status = min((Entry.Status(each.status) for each in both), key=_STATUSES.index)
    replaced = (each for each in both if each.substitute and each.substitute not in both)
    away = next(replaced, None) if status == Entry.Status.WITHDRAWN else None
    return {
        "status": status,
        "pays_fee": all(e.pays_fee for e in own) if own else any(e.pays_fee for e in both),
        "came_as_substitute": not own,
        "team": next((each.team for each in both if each.team), ""),
        "fixed_table": next((each.fixed_table for each in both if each.fixed_table), None),
        "substitute": away and away.substitute,
        "substituted_in": away and away.substituted_in,
    }


def _free_one_seat(kept: Entry, gone: Entry, author: str) -> None:
    """If both are seated in the round in play, a table plays on without one of them."""
    one, other = line_up_with(kept), line_up_with(gone)
    if not (one and other):
        return
    if not _has_played(gone, other.table.pk):
        leaver = None if other.stopped else gone
    elif not _has_played(kept, one.table.pk):
        leaver = None if one.stopped else kept
    else:
        leaver = None if one.stopped or other.stopped else gone
    if leaver:
        withdraw(entry=leaver, author=author)


def _has_played(entry: Entry, table: int | None) -> bool:
    return bool(table) and games_of(entry.player).filter(log__session__table=table).exists()


def _merge_seats(kept: Entry, gone: Entry) -> None:
    def worth(seat: Seat) -> tuple[bool, ...]:
        line_up = line_up_with(seat.entry) if seat.round.is_live else None
        plays_on = bool(line_up and not line_up.stopped)
        played = _has_played(seat.entry, seat.table_id)
        return plays_on, played, bool(seat.position), bool(seat.table_id), seat.entry == kept

    for seat in gone.seats.all():
        if other := kept.seats.filter(round=seat.round_id).first():
            min(seat, other, key=worth).delete()
    gone.seats.update(entry=kept)
    SeatChange.objects.filter(leaver=gone).update(leaver=kept)
    SeatChange.objects.filter(newcomer=gone).update(newcomer=kept)
    SeatChange.objects.filter(leaver=kept, newcomer=F("leaver")).delete()


def _merge_wishes(kept: Entry, gone: Entry) -> None:
    for pair in KeptApart.objects.filter(Q(first=gone) | Q(second=gone)):
        first, second = sorted([kept.pk, pair.first_id + pair.second_id - gone.pk])
        if first != second:
            KeptApart.objects.get_or_create(first_id=first, second_id=second)


def _merge_in_cuts(kept: Entry, gone: Entry) -> None:
    def merged(entries: list[int]) -> list[int]:
        return list(dict.fromkeys(kept.pk if pk == gone.pk else pk for pk in entries))

    for round in Round.objects.filter(tournament=kept.tournament_id, cut__isnull=False):
        if round.cut:
            cut = Cut(**round.cut)
            through = merged(cut.through)
            round.cut = cut._replace(
                through=through,
                absent=[pk for pk in merged(cut.absent) if pk not in through],
                tied=merged(cut.tied),
                by_hand=merged(list(cut.by_hand)),
            )._asdict()
            round.save(update_fields=["cut"])
