"""Who is in which team. A team is only a name, which its members' entries spell alike."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.text import clean, excerpt
from engine.spelling import bare, tone_folded
from replays.errors import Declined, in_words
from tournaments.common.limits import MAX_TEAM_NAME
from tournaments.common.versions import refresh_players, refresh_sessions
from tournaments.models import Player, Tournament
from tournaments.rounds.changing import changing


def read_team(text: str) -> str:
    """A typed name as it is stored. Nothing means no team."""
    with in_words():
        name = " ".join(clean(text).split())
    if len(name) > MAX_TEAM_NAME:
        message = _("“%(text)s” is too long for a team, which has at most %(limit)d characters.")
        raise Declined("too_large", message % {"text": excerpt(name), "limit": MAX_TEAM_NAME})
    return name


def team_names(tournament: Tournament) -> list[str]:
    names = tournament.entries.exclude(team="").values_list("team", flat=True)
    return sorted(names.distinct(), key=lambda name: (bare(name), name))


def set_teams(*, tournament: Tournament, teams: Mapping[Player, str], author: str) -> None:
    """A name that differs from a team's only in case, spacing or Unicode form is that team."""
    wanted = {player.pk: read_team(text) for player, text in teams.items()}
    with changing(tournament, author, even_if_finished=True) as log:
        now = dict(tournament.entries.values_list("player", "team"))
        # Only those who are left as they are hold a spelling, so a whole team can mend its own.
        spellings = {tone_folded(name): name for pk, name in now.items() if pk not in wanted}
        moves = defaultdict(list)
        for pk, typed in wanted.items():
            name = spellings.setdefault(tone_folded(typed), typed)
            if now.get(pk, name) != name:
                moves[name].append(pk)
        for name, players in moves.items():
            tournament.entries.filter(player__in=players).update(team=name)
        if moved := [pk for players in moves.values() for pk in players]:
            refresh_players(pk__in=moved)
            refresh_sessions(table__round__tournament=tournament)
            log(gettext_noop("Changed players’ teams at {event}: {count}."), count=len(moved))
