"""What people do for themselves: signing up, withdrawing, and changing their minds.

Each joins the end of the waiting list, which moves up as the change ends.
"""

from typing import Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.errors import Declined, in_words
from tournaments.common.authors import SIGN_UP
from tournaments.common.limits import MAX_ENTRIES
from tournaments.common.versions import refresh_players
from tournaments.entries import lineups
from tournaments.entries.teams import read_team
from tournaments.models import Entry, Player, SignUp, SignUpPage
from tournaments.models.labels import split_label, tidy_label
from tournaments.rounds.changing import changing
from tournaments.sign_up.pages import takes_sign_ups
from tournaments.sign_up.states import State, doubts, standing_of
from tournaments.waiting_list.places import has_had_a_seat

MAX_SIGN_UPS: Final = 3 * MAX_ENTRIES


@transaction.atomic
def sign_up_by_name(
    *, page: SignUpPage, name: str, contact: str = "", team: str = "", author: str = SIGN_UP
) -> SignUp:
    """A name proves nothing, so one that may be somebody else's waits for the organiser."""
    with in_words():
        name = str(tidy_label(split_label(name)))
    with changing(page.tournament, author):
        _check_may_join(page)
        new = _add(page, team, name=name, contact=contact, in_doubt=page.confirms_everybody)
    new.refresh_from_db()
    # So that the organiser can settle it before a place comes free.
    if new.status == SignUp.Status.WAITING and any(doubts(page, [new])[new.pk]):
        new.in_doubt = True
        new.save(update_fields=["in_doubt"])
    return new


@transaction.atomic
def sign_up_member(
    *, page: SignUpPage, player: Player, contact: str = "", team: str = ""
) -> SignUp:
    """For somebody who holds the player's private link. A second tap changes nothing."""
    with changing(page.tournament, SIGN_UP):
        if own := own_sign_up(page, player):
            sign_up_again(sign_up=own, contact=contact)
        else:
            entry = page.tournament.entries.filter(player=player).first()
            if entry is None or entry.withdrawn:
                _check_may_join(page, entry)
            fields = {"player": player, "player_secret": player.secret, "contact": contact}
            own = _add(page, team, name=player.label, **fields)
    own.refresh_from_db()
    return own


def own_sign_up(page: SignUpPage, player: Player) -> SignUp | None:
    """The one that they made with the private link that they have now."""
    return page.sign_ups.filter(player=player, player_secret=player.secret).first()


def withdraw(*, sign_up: SignUp, author: str = SIGN_UP) -> None:
    """A name that is in doubt gives up only the place that was kept for it."""
    with changing(sign_up.page.tournament, author):
        entry = standing_of(reloaded(sign_up)).entry
        if entry and lineups.line_up_with(entry):
            message = _("You have a seat in the round that is being played. Tell the organiser.")
            raise Declined("seated", message)
        same = {"player": sign_up.player} if sign_up.player else {"pk": sign_up.pk}
        sign_up.page.sign_ups.filter(**same).update(status=SignUp.Status.WITHDRAWN)
        refresh_players(pk=sign_up.player_id)
        if entry:
            lineups.withdraw(entry=entry, author=author)


def sign_up_again(*, sign_up: SignUp, contact: str = "", author: str = SIGN_UP) -> None:
    """After withdrawing. Whoever has moved up meanwhile keeps the place."""
    with changing(sign_up.page.tournament, author):
        now = standing_of(reloaded(sign_up))
        if contact:
            sign_up.contact = contact
            sign_up.save(update_fields=["contact"])
        if now.state != State.WITHDRAWN:
            return
        _check_may_join(sign_up.page, now.entry)
        sign_up.status, sign_up.queued_at = SignUp.Status.WAITING, timezone.now()
        sign_up.save(update_fields=["status", "queued_at"])


def reloaded(sign_up: SignUp) -> SignUp:
    """Under the tournament's lock. It keeps its page, and so the tournament that was locked."""
    page = sign_up.page
    try:
        sign_up.refresh_from_db()
    except SignUp.DoesNotExist:
        raise Declined("gone", _("That sign-up has been removed.")) from None
    sign_up.page = page
    return sign_up


def _check_may_join(page: SignUpPage, entry: Entry | None = None) -> None:
    page.refresh_from_db(fields=["status", "asks_team", "confirms_everybody"])
    if not takes_sign_ups(page):
        raise Declined("closed", _("Sign-up is closed."))
    if entry and has_had_a_seat(entry):
        raise Declined("seated", _("You left after play began. Ask the organiser to return."))


def _add(page: SignUpPage, team: str, **fields: object) -> SignUp:
    if page.sign_ups.count() >= MAX_SIGN_UPS:
        raise Declined("too_large", _("The waiting list is full."))
    return page.sign_ups.create(team=read_team(team) if page.asks_team else "", **fields)
