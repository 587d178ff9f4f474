"""Giving places to those who have signed up. All of it runs under the tournament's lock."""

from django.utils import timezone
from django.utils.translation import gettext_noop

from engine.spelling import bare, folded, tone_folded
from tournaments.common.actions import log_action
from tournaments.common.authors import SIGN_UP
from tournaments.common.versions import refresh_players
from tournaments.models import Entry, Player, SignUp, SignUpPage, Tournament
from tournaments.models.labels import split_label
from tournaments.models.tournaments import new_secret
from tournaments.players.adding import add_player
from tournaments.players.matching import Matcher
from tournaments.waiting_list.places import (
    entries_staying,
    has_had_a_seat,
    is_too_late,
    numbers_on_list,
    places_of,
    waiting,
)


def move_up(tournament: Tournament) -> None:
    """Fills every free place from the top of the list."""
    pages = SignUpPage.objects.filter(tournament=tournament, sign_ups__status=SignUp.Status.WAITING)
    if (page := pages.first()) is None:
        return
    page.tournament = tournament
    # Their own pages show their numbers.
    refresh_players(pk__in=waiting(page).values("player"))
    _take_off_those_entered(page)
    if is_too_late(tournament) or not (free := places_of(page).free):
        return
    members, numbers = Matcher(), numbers_on_list(page)
    for sign_up in waiting(page).select_related("player"):
        if numbers[sign_up.pk] <= free:
            give_place(sign_up, members)


def give_place(sign_up: SignUp, members: Matcher, *, author: str = SIGN_UP) -> None:
    """Whatever the cap. A name that may be a member's has the place kept, and no entry yet."""
    sign_up.status, sign_up.placed_at = SignUp.Status.PLACED, timezone.now()
    # Asked now, since somebody of this name may have joined the club while it waited.
    if sign_up.player is None and not sign_up.confirmed and any(members.match(sign_up.name)):
        sign_up.in_doubt = True
    if not sign_up.in_doubt:
        _enter(sign_up, sign_up.player or _add_to_club(sign_up, members), author)
    sign_up.save()


def _take_off_those_entered(page: SignUpPage) -> None:
    """They came in some other way, such as by the organiser's hand."""
    entered = entries_staying(page.tournament).values("player")
    waiting(page).filter(player__in=entered).update(status=SignUp.Status.PLACED)


def _add_to_club(sign_up: SignUp, members: Matcher) -> Player:
    name, nickname = split_label(sign_up.name)
    player = add_player(name=name, note=nickname)
    player.secret = sign_up.player_secret = new_secret()
    player.save(update_fields=["secret"])
    sign_up.player, sign_up.made_player = player, True
    members.add(player)
    return player


def _enter(sign_up: SignUp, player: Player, author: str) -> None:
    tournament = sign_up.page.tournament
    entry = tournament.entries.filter(player=player).first()
    entry = entry or Entry(tournament=tournament, player=player)
    if entry.pk is None or entry.withdrawn:
        sign_up.made_entry = True
        entry.status, entry.substitute, entry.substituted_in = _first_status(entry), None, None
        phrase = gettext_noop("Entered {player} in {event}.")
        log_action(
            author, phrase, path=tournament.get_absolute_url(), player=player, event=tournament
        )
    entry.team = entry.team or _as_team_mates_spell(sign_up.team, tournament)
    entry.save()
    refresh_players(pk=player.pk)


def _first_status(entry: Entry) -> Entry.Status:
    """They may still be at home, so once play has begun no draw takes them until they check in."""
    tournament = entry.tournament
    played = entry.pk and has_had_a_seat(entry)
    checks_in = tournament.needs_check_in or tournament.begun
    return Entry.Status.EXPECTED if checks_in and not played else Entry.Status.PRESENT


def _as_team_mates_spell(team: str, tournament: Tournament) -> str:
    """Whoever signs up cannot see the teams, and may have no accents to type."""
    teams = tournament.entries.values_list("team", flat=True).distinct() if team else []
    same = [each for each in teams if tone_folded(each) == tone_folded(team)]
    alike = [each for each in teams if folded(team) == bare(each) or bare(team) == folded(each)]
    found = same or alike
    return found[0] if len(found) == 1 else team
