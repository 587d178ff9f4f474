"""Players who leave, stand in or arrive once a tournament is on. Finished games never change."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.entries.entering import enter_players, set_status
from tournaments.models import Entry, Player, Round, SeatChange, Table
from tournaments.rounds.changing import changing, latest_round, live_round
from tournaments.rounds.schedule import basis_of, is_out_of_date, next_round, still_in
from tournaments.rounds.tables import change_seats
from tournaments.standings.results import results_of
from tournaments.tables import seats
from tournaments.tables.board import state_at
from tournaments.tables.seats import LineUp


def withdraw(*, entry: Entry, from_game: int | None = None, author: str) -> None:
    """Their table plays on without them, and they keep what they have scored."""
    with changing(entry.tournament, author) as log:
        if line_up := line_up_with(entry):
            _leave(line_up, entry, None, from_game or line_up.usual_game, author)
        if set_status(entry, Entry.Status.WITHDRAWN):
            log(gettext_noop("Withdrew {player} from {event}."), player=entry.player)


def substitute(*, entry: Entry, player: Player, from_game: int | None = None, author: str) -> Entry:
    """`player` takes the seat, or else the place in the next draw. They pay no fee.

    They play for the leaver's team, unless they have one.
    """
    tournament = entry.tournament
    with changing(tournament, author) as log:
        entry.refresh_from_db(fields=["status", "substitute", "team"])
        if player == entry.player:
            raise Declined("invalid", _("Choose another player."))
        if entry.substitute and entry.substitute.player == player:
            return entry.substitute
        latest = latest_round(tournament)
        draft = latest if latest and latest.is_draft else None
        fitted = draft and not is_out_of_date(draft, results_of(tournament))

        new = enter_players(tournament=tournament, players=[player], author=author)
        made = tournament.entries.filter(pk__in=[each.pk for each in new])
        made.update(pays_fee=False, came_as_substitute=True)
        tournament.entries.filter(player=player, team="").update(team=entry.team)
        stand_in = tournament.entries.get(player=player)
        set_status(stand_in, Entry.Status.PRESENT)
        seated = (
            _hand_over_in_draft(draft, entry, stand_in)
            if draft
            else _hand_over(entry, stand_in, from_game, author)
        )
        set_status(entry, Entry.Status.WITHDRAWN)
        entry.substitute = stand_in
        entry.substituted_in = latest.number + (not seated and not draft) if latest else 1
        entry.save(update_fields=["substitute", "substituted_in"])

        coming = next_round(tournament, results_of(tournament))
        if not seated and not (coming and stand_in.pk in coming.field):
            message = _("As things stand %(player)s has no game left, so nobody can stand in.")
            raise Declined("nothing_left", message % {"player": entry})
        if draft and fitted and seated and coming:
            draft.basis = basis_of(tournament, coming)
            draft.save(update_fields=["basis"])
        phrase = gettext_noop("Put {other} in for {player} at {event}.")
        log(phrase, player=entry.player, other=player)
        return stand_in


def seat_latecomer(*, entry: Entry, table: int, from_game: int | None = None, author: str) -> None:
    """Takes a free seat. It suits one who returns, or was to sit out."""
    tournament = entry.tournament
    with changing(tournament, author) as log:
        if (round := live_round(tournament)) is None:
            raise Declined("not_in_play", _("No round is being played."))
        state = state_at(round, table)
        if state and entry.pk in state.staying:
            raise seats.has_a_table(entry)
        if state is None or not state.has_free_seat:
            raise seats.no_free_seat(table)
        set_status(entry, Entry.Status.PRESENT)
        if entry.pk not in still_in(tournament, results_of(tournament)):
            raise Declined("cut", _("%(player)s did not come through the cut.") % {"player": entry})
        line_up = LineUp.of(state.table)
        game = from_game or line_up.usual_game
        if game >= line_up.after_last:
            raise seats.no_free_seat(table)
        # One who returns has their own seat back, as the paper sheet has it. Failing that, a
        # team-mate's keeps the teams alternate.
        changes = state.table.changes
        vacated = changes.filter(newcomer=None, leaver__team=entry.team).exclude(leaver__team="")
        left = changes.filter(leaver=entry).last() or vacated.last()
        position = left.position if left else tournament.table_size
        change_seats(
            SeatChange(table=state.table, from_game=game, newcomer=entry, position=position), author
        )
        phrase = gettext_noop("Seated {player} at table {number} of {event}.")
        log(phrase, player=entry.player, number=table)


def line_up_with(entry: Entry) -> LineUp | None:
    """Of the player's table in the round in play, unless they have left it or are about to."""
    table = Table.objects.filter(seats__entry=entry, round__status=Round.Status.IN_PLAY).first()
    line_up = LineUp.of(table) if table else None
    return line_up if line_up and entry.player.spelling in line_up.in_the_end else None


def _hand_over(entry: Entry, stand_in: Entry, from_game: int | None, author: str) -> bool:
    """Whether there was a game left in this round for the substitute to take."""
    if (line_up := line_up_with(entry)) is None:
        return False
    game = from_game or line_up.usual_game
    seated = game < line_up.after_last
    if seated and stand_in.player.spelling in line_up.in_the_end:
        raise seats.has_a_table(stand_in)
    _leave(line_up, entry, stand_in if seated else None, game, author)
    return seated


def _hand_over_in_draft(draft: Round, entry: Entry, stand_in: Entry) -> bool:
    if not draft.seats.filter(entry=entry).exists():
        return False
    if draft.seats.filter(entry=stand_in, table__isnull=False).exists():
        raise seats.has_a_table(stand_in)
    draft.seats.filter(entry=stand_in).delete()
    draft.seats.filter(entry=entry).update(entry=stand_in)
    return True


def _leave(line_up: LineUp, entry: Entry, stand_in: Entry | None, game: int, author: str) -> None:
    position = line_up.in_the_end.index(entry.player.spelling) + 1
    change = SeatChange(
        table=line_up.table, from_game=game, leaver=entry, newcomer=stand_in, position=position
    )
    change_seats(change, author)
