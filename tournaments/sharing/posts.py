"""One page of a scoreboard, ready for a chat: what the picture shows, and the same as text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.translation import ngettext

from tournaments.accounts.club import the_club
from tournaments.common.views import public_url
from tournaments.models import Season, Session, Tournament
from tournaments.sharing.previews import is_public
from tournaments.sharing.scoreboards import Row, Scoreboard, composed

_MOST_TEAMS = 6


class Post(NamedTuple):
    club: str
    title: str
    facts: str
    final: bool
    honour: str
    leaders: str
    rows: list[Row]
    rest: str
    teams: list[Row]
    link: str

    @property
    def text(self) -> str:
        trophy = "🏆 " if self.final else ""
        paragraphs = [
            [self.title, self.facts],
            [self.leaders and f"{trophy}{self.honour}: {self.leaders}"],
            [*_lines(self.rows), self.rest],
            [*_lines(self.teams)],
            [self.club, self.link],
        ]
        return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines))


def post_for(
    request: HttpRequest,
    subject: Session | Tournament | Season,
    board: Scoreboard,
    page: "Page[Row]",
) -> Post:
    first, after = page.number == 1, len(board.rows) - page.end_index()
    rest = ngettext("and %(count)d more player", "and %(count)d more players", after)
    return Post(
        club=composed(str(the_club())),
        title=composed(board.title),
        facts=board.facts,
        final=board.final,
        honour=board.honour,
        leaders=composed(board.leader_names) if first else "",
        rows=_composed_rows(list(page)),
        rest=rest % {"count": after} if after else "",
        teams=_composed_rows(board.teams[:_MOST_TEAMS]) if first else [],
        link=public_url(request, subject.get_absolute_url()) if is_public(subject) else "",
    )


def _composed_rows(rows: Sequence[Row]) -> list[Row]:
    return [row._replace(name=composed(row.name)) for row in rows]


def _lines(rows: Sequence[Row]) -> Iterator[str]:
    group = ""
    for row in rows:
        if row.group != group:
            group = row.group
            yield f"[{group}]"
        yield f"{row.place}. {row.name}: {row.score}"
