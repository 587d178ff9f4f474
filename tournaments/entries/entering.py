"""Entering players in a tournament, checking them in, and their seating constraints."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.limits import MAX_ENTRIES, SMALLEST_TABLE
from tournaments.common.versions import refresh_players
from tournaments.entries.teams import set_teams
from tournaments.models import Entry, KeptApart, Player, SeatChange, Tournament, published
from tournaments.rounds.changing import changing
from tournaments.standings.awards import award_again

_TABLES = MAX_ENTRIES // SMALLEST_TABLE


def enter_players(*, tournament: Tournament, players: Iterable[Player], author: str) -> list[Entry]:
    """Returns the new entries. Whoever is entered already stays as they are."""
    with changing(tournament, author) as log:
        entered = set(tournament.entries.values_list("player", flat=True))
        new = {player.pk: player for player in players if player.pk not in entered}
        if len(entered) + len(new) > MAX_ENTRIES:
            message = _("A tournament takes at most %(limit)d players.") % {"limit": MAX_ENTRIES}
            raise Declined("too_large", message)
        expected = tournament.needs_check_in and not tournament.rounds.exists()
        status = Entry.Status.EXPECTED if expected else Entry.Status.PRESENT
        if len(new) == 1:
            log(gettext_noop("Entered {player} in {event}."), player=next(iter(new.values())))
        elif new:
            log(gettext_noop("Entered {count} players in {event}."), count=len(new))
        refresh_players(pk__in=new)
        return Entry.objects.bulk_create(
            Entry(tournament=tournament, player=player, status=status) for player in new.values()
        )


def check_in(*, entry: Entry, author: str) -> None:
    """Also brings back a player who had withdrawn. They are drawn from the next round on."""
    with changing(entry.tournament, author) as log:
        if set_status(entry, Entry.Status.PRESENT):
            log(gettext_noop("Checked {player} in at {event}."), player=entry.player)


def undo_check_in(*, entry: Entry, author: str) -> None:
    with changing(entry.tournament, author) as log:
        if not can_undo_check_in(entry):
            message = _("%(player)s has had a seat. Withdraw them instead.") % {"player": entry}
            raise Declined("seated", message)
        if set_status(entry, Entry.Status.EXPECTED):
            log(gettext_noop("Took back {player}’s check-in at {event}."), player=entry.player)


def can_undo_check_in(entry: Entry) -> bool:
    joins = SeatChange.objects.filter(Q(newcomer=entry) | Q(leaver=entry))
    return not entry.seats.filter(published("round__")).exists() and not joins.exists()


def set_status(entry: Entry, status: Entry.Status) -> bool:
    """Whether that changed it. Whoever is back has their own place again."""
    entry.status = status
    refresh_players(pk=entry.player_id)
    other = Entry.objects.filter(pk=entry.pk).exclude(status=status)
    return bool(other.update(status=status, substitute=None, substituted_in=None))


def check_everybody_in(*, tournament: Tournament, author: str) -> None:
    with changing(tournament, author) as log:
        tournament.entries.filter(status=Entry.Status.EXPECTED).update(status=Entry.Status.PRESENT)
        refresh_players(entries__tournament=tournament)
        log(gettext_noop("Checked everybody in at {event}."))


def change_entry(
    *, entry: Entry, fixed_table: int | None, pays_fee: bool, team: str | None = None, author: str
) -> None:
    """Without `team`, that stays as it is."""
    if fixed_table is not None and not 1 <= fixed_table <= _TABLES:
        raise Declined(
            "no_such_table", _("There is no table %(number)d.") % {"number": fixed_table}
        )
    with changing(entry.tournament, author, even_if_finished=True) as log:
        if team is not None:
            set_teams(tournament=entry.tournament, teams={entry.player: team}, author=author)
        entry.refresh_from_db(fields=["team", "fixed_table", "pays_fee"])
        if (entry.fixed_table, entry.pays_fee) == (fixed_table, pays_fee):
            return
        moves_a_fee = entry.pays_fee != pays_fee
        entry.fixed_table, entry.pays_fee = fixed_table, pays_fee
        entry.save(update_fields=["fixed_table", "pays_fee"])
        if moves_a_fee:
            award_again(entry.tournament)
        log(gettext_noop("Changed {player}’s table or fee at {event}."), player=entry.player)


def keep_apart(*, entry: Entry, other: Entry, apart: bool = True, author: str) -> None:
    if entry == other or entry.tournament_id != other.tournament_id:
        raise Declined("invalid", _("Choose another player of this tournament."))
    first, second = sorted([entry, other], key=lambda each: each.pk)
    with changing(entry.tournament, author) as log:
        if apart:
            KeptApart.objects.get_or_create(first=first, second=second)
            phrase = gettext_noop("Kept {player} and {other} apart at {event}.")
        else:
            KeptApart.objects.filter(first=first, second=second).delete()
            phrase = gettext_noop("Let {player} and {other} meet again at {event}.")
        log(phrase, player=entry.player, other=other.player)
