"""A tournament as files: its standings as rows, and all its games as one .tln."""

from collections.abc import Iterator, Sequence

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from replays.models import Game
from replays.reading.export_tags import with_tags
from replays.reading.games import written
from replays.store.roster import LogRoster
from tournaments.common.downloads import attachment
from tournaments.common.export_tags import OF_A_TOURNAMENT, describing_tags, identity_of
from tournaments.common.spreadsheets import Cell, Kind, spreadsheet
from tournaments.models import Round, Session, Table, Tournament
from tournaments.standings import reports
from tournaments.standings.results import results_of

_FRESH_START = '[Start "fresh"]'


def standings_rows(tournament: Tournament) -> list[list[Cell]]:
    """One row for each player. The first score and its tie-breaks are those before any cut."""
    results = results_of(tournament)
    first = {row.player: row for group in results.phases[0].groups for row in group}
    rounds = [each for phase in results.phases for each in phase.rounds]
    scores = {
        (row.player, number): score
        for phase in results.phases
        for group in phase.groups
        for row in group
        for number, score in row.rounds.items()
    }
    figures = ["score", "penalty", *tournament.tie_breaks]
    heads = [_("Score"), _("Penalty"), *reports.tie_break_names(tournament)]
    has_cut = len(results.phases) > 1
    if has_cut:
        heads = [f"{head} ({reports.title_of(results.phases[0])})" for head in heads]
    rows: list[list[Cell]] = [
        [_("Place"), _("Name"), *heads, *_round_heads(rounds), _("Prize"), _("Withdrawn")]
    ]
    rows[0] += [_("Last stage"), _("Score in the last stage")] if has_cut else []
    placings = reports.placings(tournament, results)
    has_teams = any(each.entry.team for each in placings)
    rows[0] += [_("Team")] if has_teams else []
    for place, entry, score, stage in placings:
        own = [getattr(first.get(entry.pk), figure, None) for figure in figures]
        by_round = [scores.get((entry.pk, each.number)) for each in rounds]
        rows.append(
            [
                place,
                entry.player.label,
                *own,
                *by_round,
                entry.prize,
                _("Withdrawn") if entry.withdrawn else None,
                *([stage, score] if has_cut else []),
                *([entry.team] if has_teams else []),
            ]
        )
    return rows


def _round_heads(rounds: Sequence[Round]) -> list[str]:
    """Each says its stage, if there is more than one. A final of one round is just the final."""
    if len({each.stage_id for each in rounds}) == 1:
        return [each.title for each in rounds]
    return [f"{each} ({each.stage})" if each.title == str(each) else each.title for each in rounds]


def all_games(tournament: Tournament) -> Iterator[str]:
    """Every finished game. Each table starts afresh, owing nothing to the one written above it."""
    tables = Table.objects.filter(round__tournament=tournament).order_by("round__number", "number")
    for table in tables.select_related("session__log", "round__stage"):
        if table.session is None:
            continue
        log = table.session.log
        roster = LogRoster(log)
        for game in (
            Game.objects.filter(log=log, over=True).order_by("number").only("text", "number")
        ):
            lines = written(game.text, roster)
            if game.number == 1:
                head = next((n for n, line in enumerate(lines) if line.startswith("Game")), -1)
                start = [_FRESH_START, f"# {table.round.stage} · {table.round} · {table}"]
                lines[head + 1 : head + 1] = start if head >= 0 else ["Game", *start]
            yield "".join(f"{line}\n" for line in lines) + "\n"


def standings_download(tournament: Tournament, kind: Kind) -> HttpResponse:
    return spreadsheet(standings_rows(tournament), title=_title(tournament), kind=kind)


def games_download(tournament: Tournament) -> HttpResponse:
    if not (text := "".join(all_games(tournament))):
        raise Http404
    played = Session.objects.filter(table__round__tournament=tournament, log__games__over=True)
    # A table that has a result is never deleted, so the first stands for the tournament.
    first = played.earliest("pk")
    own = {"Event": tournament.name, "Date": tournament.date.isoformat()}
    tags = describing_tags(first) | own | {"Id": OF_A_TOURNAMENT + identity_of(first)}
    text = with_tags(text.removesuffix("\n"), tags)
    return attachment(text, _title(tournament), "tln", "text/plain; charset=utf-8")


def _title(tournament: Tournament) -> str:
    return f"{tournament.date} {tournament.name}"
