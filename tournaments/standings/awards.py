"""What a tournament hands on to the ledger and the season: fees, places and prizes."""

from decimal import Decimal

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from replays.amounts import smallest_unit
from replays.models import Score
from tournaments.models import Entry, Tournament
from tournaments.standings.prizes import award, prize_amounts
from tournaments.standings.results import results_of


def award_again(tournament: Tournament) -> None:
    """For a change that can move a fee, a place or a prize, even after the end."""
    if tournament.awards_kept:
        tournament.awards_kept = False
        tournament.save(update_fields=["awards_kept"])
    update_awards(tournament)


def update_awards(tournament: Tournament) -> None:
    if tournament.awards_kept:
        return
    entries, fee, payers = tournament.entries, tournament.entry_fee, _payers(tournament)
    entries.filter(pk__in=payers).exclude(fee=fee).update(fee=fee)
    entries.exclude(Q(pk__in=payers) | Q(fee=0)).update(fee=0)
    if tournament.finished:
        Entry.objects.bulk_update(_misplaced(tournament), ["place", "prize"], batch_size=200)
    else:
        entries.exclude(place=None, prize=0).update(place=None, prize=0)


def update_all_awards() -> None:
    for pk in list(Tournament.objects.values_list("pk", flat=True)):
        with transaction.atomic():
            for tournament in Tournament.objects.select_for_update().filter(pk=pk):
                update_awards(tournament)


def awards_are_right(tournament: Tournament) -> bool:
    paying = set(_payers(tournament).values_list("pk", flat=True))
    fees = tournament.entries.values_list("pk", "fee")
    right = all(fee == (tournament.entry_fee if pk in paying else 0) for pk, fee in fees)
    return tournament.awards_kept or (right and not _misplaced(tournament))


def prize_list(tournament: Tournament) -> list[Decimal]:
    pool = tournament.entries.aggregate(fees=Sum("fee"))["fees"] or Decimal(0)
    return prize_amounts(tournament.prizes, pool, smallest_unit(tournament.currency))


def _payers(tournament: Tournament) -> QuerySet[Entry]:
    """Whoever has played and, until the end, whoever is there to play."""
    games = Score.objects.filter(
        participant__attendance__player=OuterRef("player"),
        participant__attendance__session__table__round__tournament=tournament,
        place__isnull=False,
    )
    waiting = Q() if tournament.finished else Q(status=Entry.Status.PRESENT)
    return tournament.entries.filter(waiting | Q(Exists(games)), pays_fee=True)


def _misplaced(tournament: Tournament) -> list[Entry]:
    """The entries whose stored place or prize is wrong, with the right ones put in."""
    places = results_of(tournament).places if tournament.finished else {}
    entries = list(tournament.entries.all())
    passed_over = {e.pk for e in entries if e.withdrawn and not tournament.withdrawn_take_prizes}
    contenders = {pk: place for pk, place in places.items() if pk not in passed_over}
    prizes = award(contenders, prize_list(tournament), smallest_unit(tournament.currency))
    wrong = []
    for entry in entries:
        due = places.get(entry.pk), prizes.get(entry.pk, Decimal(0))
        if (entry.place, entry.prize) != due:
            entry.place, entry.prize = due
            wrong.append(entry)
    return wrong
