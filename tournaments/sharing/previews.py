"""What a chat shows of a link. It is for everybody there, so it never depends on who asks."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from replays.formats import format_date
from tournaments.accounts.club import the_club
from tournaments.accounts.hidden_standings import may_see_ratings, may_see_standings
from tournaments.models import Season, Session, Tournament
from tournaments.sharing import results
from tournaments.sharing.scoreboards import Scoreboard, composed
from tournaments.tables.checks import table_of


class Preview(NamedTuple):
    title: str
    description: str


def is_public(subject: Session | Tournament | Season) -> bool:
    return subject.shared and not (isinstance(subject, Session) and subject.set_aside)


def preview_of(subject: Session | Tournament | Season) -> Preview | None:
    """None for what is private."""
    if not is_public(subject):
        return None
    if isinstance(subject, Season):
        return _naming_the_leader(results.of_season(subject))
    if isinstance(subject, Tournament):
        if may_see_standings(subject):
            return _naming_the_leader(results.of_tournament(subject, leaders_only=True))
    elif not (table := table_of(subject)) or may_see_standings(table.round.tournament):
        return _naming_the_leader(results.of_session(subject))
    return Preview(composed(str(subject)), format_date(subject.date))


def preview_of_sign_up(tournament: Tournament, place: str) -> Preview:
    """Its page is public, even where the tournament's results are not."""
    if tournament.shared and tournament.begun and (preview := preview_of(tournament)):
        return preview
    facts = filter(None, [_("Sign up"), format_date(tournament.date), place])
    return Preview(composed(tournament.name), composed(" · ".join(facts)))


def preview_of_ratings() -> Preview | None:
    is_shown = the_club().ratings_shared and may_see_ratings(None)
    return _naming_the_leader(results.of_ratings()) if is_shown else None


def _naming_the_leader(board: Scoreboard) -> Preview:
    headline = (
        f"{board.headline} ({board.rows[0].score})" if len(board.leaders) == 1 else board.headline
    )
    description = " · ".join(filter(None, [headline, board.facts]))
    return Preview(composed(board.title), composed(description))
