"""What the organiser does about sign-ups: says who they are, lets them in, or removes them."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.spelling import bare
from replays.errors import Declined, in_words
from tournaments.common.limits import MAX_ENTRIES
from tournaments.common.versions import refresh_players
from tournaments.entries import lineups
from tournaments.models import Player, SignUp, SignUpPage, Tournament
from tournaments.models.labels import split_label, tidy_label
from tournaments.players.deleting import delete_player, why_kept
from tournaments.players.matching import Matcher
from tournaments.rounds.changing import changing
from tournaments.sign_up.signing_up import reloaded
from tournaments.sign_up.states import State, standing_of
from tournaments.waiting_list.moving_up import give_place


def confirm(*, sign_up: SignUp, player: Player | None, nickname: str = "", author: str) -> None:
    """It is `player`, or else somebody new, whom a nickname may tell from their namesake.

    It keeps its place, or its number on the list. It never gets a member's private link.
    """
    with changing(sign_up.page.tournament, author) as log:
        if reloaded(sign_up).player or sign_up.confirmed:
            if player == (None if sign_up.made_player else sign_up.player):
                return
            message = _("It has already been settled who “%(name)s” is.") % {"name": sign_up}
            raise Declined("settled", message)
        sign_up.player, sign_up.in_doubt, sign_up.confirmed = player, False, True
        if player:
            log(gettext_noop("Confirmed that {player} signed up for {event}."), player=player)
        else:
            with in_words():
                typed = split_label(sign_up.name)
                sign_up.name = str(tidy_label(split_label(typed.name, nickname or typed.nickname)))
            log(gettext_noop("Confirmed that somebody new signed up for {event}."))
        sign_up.save()
        if sign_up.status == SignUp.Status.PLACED:
            _give_place(sign_up, author)


def let_in(*, sign_up: SignUp, author: str) -> None:
    """Ahead of the waiting list, and whatever the cap."""
    with changing(sign_up.page.tournament, author):
        if standing_of(reloaded(sign_up)).state != State.ENTERED:
            _give_place(sign_up, author)


def remove(*, page: SignUpPage, sign_ups: Iterable[SignUp], author: str) -> int:
    """With the entries and members that they made. Returns how many were still there."""
    with changing(page.tournament, author, even_if_finished=True) as log:
        found = page.sign_ups.filter(pk__in=[each.pk for each in sign_ups])
        gone = list(found.select_related("player"))
        refresh_players(pk__in=found.values("player"))
        # All at once, or one of them could move up into the place of another.
        found.delete()
        for each in gone:
            if each.player and not page.sign_ups.filter(player=each.player).exists():
                _take_back(each, each.player, page, author)
        if gone:
            log(gettext_noop("Removed sign-ups from {event}: {count}."), count=len(gone))
    return len(gone)


def move_list_up(tournament: Tournament, author: str) -> None:
    """After a change to a player, which did not go through the tournament."""
    with changing(tournament, author, even_if_finished=True):
        pass


def forget_sign_ups(*, player: Player, name: str, author: str) -> None:
    """Theirs go, and any of their name that is still in doubt. Their entries stay."""
    doubtful = SignUp.objects.filter(in_doubt=True).values_list("pk", "name")
    alike = [pk for pk, typed in doubtful if bare(typed) == bare(name)]
    theirs = SignUp.objects.filter(Q(player=player) | Q(pk__in=alike))
    tournaments = list(Tournament.objects.filter(pk__in=theirs.values("page__tournament")))
    theirs.delete()
    for tournament in tournaments:
        move_list_up(tournament, author)


def _give_place(sign_up: SignUp, author: str) -> None:
    give_place(sign_up, Matcher(), author=author)
    if sign_up.page.tournament.entries.count() > MAX_ENTRIES:
        message = _("A tournament takes at most %(limit)d players.") % {"limit": MAX_ENTRIES}
        raise Declined("too_large", message)


def _take_back(sign_up: SignUp, player: Player, page: SignUpPage, author: str) -> None:
    tournament = page.tournament
    elsewhere = player.entries.exclude(tournament=tournament), player.sign_ups, player.attendances
    if sign_up.made_player and not any(r.exists() for r in elsewhere) and not why_kept(player):
        delete_player(player=player, author=None)
    elif sign_up.made_entry and not tournament.finished:
        for entry in tournament.entries.filter(player=player):
            lineups.withdraw(entry=entry, author=author)
