"""Asking for the fair-play report, and working it out from the club's games."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.endgame.positions import Hindsight
from engine.events import Player
from engine.scoring.report import Json
from replays.models import Game
from tournaments.analysis.chances import chances
from tournaments.analysis.games import digest_of, record_of
from tournaments.analysis.soft_play import Choice, Comparison, find_soft_play
from tournaments.common.actions import log_action
from tournaments.jobs.running import Run, queue_job
from tournaments.models import Attendance, Job, counted

KIND: Final = "fair_play"
MOST_GAMES: Final = 2000
"""Keeps the worker free for draws and imports. The latest games are the ones read."""
_POSITIONS_SHOWN: Final = 8
_CHUNK: Final = 200


@transaction.atomic
def request_report(*, author: str) -> Job:
    """Queues a report, unless one is under way."""
    if job := Job.objects.filter(kind=KIND, state__in=Job.UNFINISHED).first():
        return job
    log_action(author, gettext_noop("Asked for a fair-play report."), path=reverse("fair-play"))
    return queue_job(kind=KIND, title=_("Fair-play report"), author=author)


def run_fair_play(run: Run) -> None:
    finished = Game.objects.filter(
        counted("log__session__"), over=True, void=False, log__session__isnull=False
    )
    latest_first = finished.order_by("-log__session__date", "-log", "-number")
    keys = list(latest_first.values_list("pk", flat=True))
    choices: list[Choice] = []
    digests: dict[tuple[int, int], str] = {}
    for session, game, hindsight, players in islice(_open_games(keys), MOST_GAMES):
        digests[session, game.number] = digest_of(game)
        choices += [
            Choice(players[player], players[opponent], session, game.number, line, faced, passed)
            for line, player, opponent, faced, passed in chances(hindsight)
        ]
        run.progress(0.8 * len(digests) / min(len(keys), MOST_GAMES))
    report = find_soft_play(choices)
    flags = [_stored(flag, digests) for flag in report.flags]
    run.finish(games=len(digests), finished=len(keys), compared=report.compared, flags=flags)


def _open_games(keys: list[int]) -> Iterator[tuple[int, Game, Hindsight, dict[Player, int]]]:
    """The games whose hands are all known, each with its session and its players by label."""
    for first in range(0, len(keys), _CHUNK):
        chunk = keys[first : first + _CHUNK]
        games = Game.objects.in_bulk(chunk)
        sessions: dict[int, int] = {}
        players: dict[int, dict[Player, int]] = {}
        attendances = Attendance.objects.filter(session__log__in={g.log_id for g in games.values()})
        columns = "participant__log", "session", "participant__label", "player"
        for log, session, label, player in attendances.values_list(*columns):
            sessions[log] = session
            players.setdefault(log, {})[label] = player
        for game in filter(None, map(games.get, chunk)):
            hindsight = Hindsight(*record_of(game))
            if hindsight.game.plays and hindsight.hands_known:
                yield sessions[game.log_id], game, hindsight, players[game.log_id]


def _stored(flag: Comparison, digests: dict[tuple[int, int], str]) -> Json:
    """Players are kept by number, so that a new name, or none, shows here too."""
    kept = "player", "opponent", "games", "chances", "passes", "other_chances", "other_passes"
    # One pass from each game shows more than several that may have had a single reason.
    oddest: dict[tuple[int, int], int] = {}
    for choice in flag.oddest:
        oddest.setdefault((choice.session, choice.game), choice.line)
    positions = [
        {"session": session, "number": number, "line": line, "digest": digests[session, number]}
        for (session, number), line in islice(oddest.items(), _POSITIONS_SHOWN)
    ]
    return {field: getattr(flag, field) for field in kept} | {"positions": positions}
