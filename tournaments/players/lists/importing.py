"""Bringing a list of names into the club."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.models import Player
from tournaments.models.labels import Label, namesakes
from tournaments.players.lists.limits import Unreadable
from tournaments.players.lists.matching import Match, match_rows
from tournaments.players.lists.reader import PlayerList, Row, read_file, read_pasted
from tournaments.players.lists.wording import why_skipped, why_unreadable

Choice: TypeAlias = int | Literal["new", "skip"]
"""What to do with a row: use the player with this id, add a new player, or skip it."""


def read_list(source: str | bytes) -> PlayerList:
    """Reads pasted text, or the content of a file."""
    try:
        if isinstance(source, bytes):
            return read_file(source)
        return read_pasted(source, known=set(Player.objects.values_list("spelling", flat=True)))
    except Unreadable as refusal:
        raise Declined(refusal.obstacle.value, why_unreadable(refusal)) from None


def preview_list(rows: Iterable[Row]) -> list[Match]:
    club = Player.objects.values_list("pk", "name", "note")
    return match_rows(rows, {pk: Label(name, note) for pk, name, note in club})


@transaction.atomic
def import_list(
    *, rows: Sequence[Row], author: str, choices: Mapping[int, Choice] | None = None
) -> list[Player]:
    """Returns the player for each row, in order, and adds those who are new.

    `choices` overrules the preview, by a row's index in `rows`.
    """
    club = {player.pk: player for player in Player.objects.all()}
    taken = {player.spelling for player in club.values()}
    matches = [
        (match.row, (choices or {}).get(index, match.member.pk if match.member else "new"))
        for index, match in enumerate(preview_list(rows))
        if not match.row.skip
    ]
    newcomers = _newcomers([row.label for row, choice in matches if choice == "new"], taken)
    players, used = [], set()
    for row, choice in matches:
        if choice == "new":
            players.append(next(newcomers))
        elif choice != "skip":
            if choice not in club:
                raise _bad_row(row, _("The player chosen for it is no longer in the club."))
            if choice in used:
                raise _bad_row(row, _("The player chosen for it is on an earlier row too."))
            used.add(choice)
            players.append(club[choice])
    try:
        added = Player.objects.bulk_create(player for player in players if player.pk is None)
    except IntegrityError:
        message = _("Somebody else added players at the same moment. Please try again.")
        raise Declined("busy", message) from None
    if added:
        log_action(author, gettext_noop("Added players from a list: {count}."), count=len(added))
    return players


def players_named(text: str, *, author: str) -> list[Player]:
    """Imports pasted names with no preview, and so declines any row that is in doubt."""
    if not text.strip():
        return []
    player_list = read_list(text)
    for row in player_list.rows:
        if row.skip and row.skip.is_a_fault:
            raise _bad_row(row, why_skipped(row.skip))
        if player_list.doubtful and not row.skip:
            raise _bad_row(row, _("It is not clear which part is the name. Put one on each line."))
    return import_list(rows=player_list.rows, author=author)


def _newcomers(labels: Sequence[Label], taken: set[str]) -> Iterator[Player]:
    """Makes unsaved players. A namesake gets a number that no player or other row has."""
    asked_for = {label.spelling for label in labels}
    turns: dict[str, Iterator[Label]] = {}
    for label in labels:
        for free in turns.setdefault(label.spelling, namesakes(label)):
            if free.spelling not in taken and (free == label or free.spelling not in asked_for):
                taken.add(free.spelling)
                yield Player().called(free)
                break


def _bad_row(row: Row, reason: str) -> Declined:
    facts = {"line": row.line, "text": row.label, "reason": reason}
    return Declined("bad_row", _("Line %(line)d, “%(text)s”: %(reason)s") % facts)
